//! The choice of rules, mode, dealer and level.

use fourfive_blocks::{DealerSpec, Mode, RuleSet};
use fourfive_player::{Bounded, PartialChoice, Preset};

use super::Content;
use crate::{
    look::row::{Control, Row},
    platform::Platform,
    screens::blocks::{
        Go, Profile,
        play::{self, Player},
        sidebar,
    },
};

pub(super) struct GameMenu;

fn ring<T: PartialEq>(all: &[T], chosen: &T) -> Control {
    let at = all.iter().position(|item| item == chosen).unwrap_or(0);
    Control::Ring {
        at: at as u32,
        count: all.len() as u32,
    }
}

impl Content for GameMenu {
    fn heading(&self) -> &'static str {
        "Choose game"
    }

    fn rows(&self, profile: &Profile, _: &dyn Platform) -> Vec<Row> {
        let choice = &profile.choice;
        let (rules, mode, dealer) = (choice.rules, choice.mode, &choice.dealer.0);
        let levels = Control::Slider {
            at: choice.level,
            range: choice.levels(),
            step: 1,
        };
        let best = profile
            .best()
            .map(|best| format!("best {}", sidebar::merit(best)));
        let compared = "Each choice of rules, mode, dealer and level has its own personal best.";
        vec![
            Row::new("Rules", rules, ring(RuleSet::ALL, &rules), rules.summary()),
            Row::new("Mode", mode, ring(Mode::ALL, &mode), mode.summary()),
            match &profile.script {
                Some(script) => Row::new(
                    "Dealer",
                    &script.name,
                    Control::Ring { at: 0, count: 1 },
                    "The script from the command line. Its games set no personal best.",
                ),
                None => Row::new(
                    "Dealer",
                    dealer,
                    ring(&DealerSpec::presets(), dealer),
                    dealer.summary(),
                ),
            },
            Row::new(
                "Starting level",
                choice.level,
                levels,
                "Pieces fall faster at higher levels.",
            ),
            Row::new(
                "This game",
                best.unwrap_or_default(),
                Control::Button("Play"),
                compared,
            ),
        ]
    }

    fn open(
        &mut self,
        _: usize,
        _: bool,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        play::start(Player::Human, profile, platform).map(Go::To)
    }

    fn set(&mut self, row: usize, to: u32, profile: &mut Profile, _: &mut dyn Platform) {
        let (mut wish, index) = (PartialChoice::default(), to as usize);
        match row {
            0 => wish.rules = Some(RuleSet::ALL[index]),
            1 => wish.mode = Some(Mode::ALL[index]),
            2 if profile.script.is_some() => return,
            2 => wish.dealer = Some(Preset(DealerSpec::presets().swap_remove(index))),
            _ => wish.level = Some(Bounded(to)),
        }
        profile.choose(wish);
    }
}
