//! The header of a log that belongs to no study.

use fourfive_blocks::{Bindings, RuleSet, Rules};
use fourfive_player::Settings;
use fourfive_study::{BlocksOpponent, BlocksSetup, TouchControl, log::Header};

use super::Player;
use crate::{
    platform::Platform,
    screens::blocks::{
        Profile,
        versus::{Rival, shared_keyboard},
    },
};

pub(super) fn of(player: Player, profile: &Profile, platform: &mut dyn Platform) -> Header {
    let choice = &profile.choice;
    let (name, keys, rules) = match player {
        Player::Versus(rival) => {
            let rules = profile.settings.versus_rules();
            let keys = match (rival, shared_keyboard(profile)) {
                (Rival::Friend, [left, _]) => left,
                _ => TouchControl::bind(&profile.keys_for(RuleSet::Modern, &rules), &rules),
            };
            return versus(rules, keys, rival.opponent(profile), profile, platform);
        }
        Player::Human => (
            "human",
            TouchControl::bind(&profile.keys(), &profile.rules()),
            profile.rules(),
        ),
        Player::Bot => (
            "bot:bcts",
            choice.rules.bindings(),
            Settings::default().rules(choice),
        ),
    };
    let setup = BlocksSetup {
        keys,
        rules,
        dealer: profile.dealer(),
        steerable: false,
        opponent: None,
    };
    header(
        setup,
        name,
        format!("{} {}", choice.rules, choice.mode),
        profile,
        platform,
    )
}

pub(in crate::screens::blocks) fn versus(
    rules: Rules,
    keys: Bindings,
    opponent: BlocksOpponent,
    profile: &Profile,
    platform: &mut dyn Platform,
) -> Header {
    let setup = BlocksSetup {
        keys,
        rules,
        dealer: RuleSet::Modern.dealer().into(),
        steerable: false,
        opponent: Some(opponent),
    };
    header(setup, "human", "versus".into(), profile, platform)
}

fn header(
    setup: BlocksSetup,
    name: &str,
    condition: String,
    profile: &Profile,
    platform: &mut dyn Platform,
) -> Header {
    let audible = !profile.muted && platform.sound_problem().is_none();
    let seed = profile.seed.unwrap_or_else(|| platform.random_seed());
    Header {
        music: audible && profile.settings.music_percent.0 > 0,
        ..Header::outside_a_study(setup, name, condition, seed, &platform.wall_clock())
    }
}
