//! The header of a log that belongs to no study.

use fourfive_blocks::{Bindings, RuleSet, Rules};
use fourfive_player::Settings;
use fourfive_study::{
    BlocksOpponent, BlocksSetup, Setup, Show, TouchControl,
    log::{Header, Kind},
};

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
    let kind: Kind = Setup::Blocks(Box::new(setup)).into();
    Header {
        probes: None,
        t_us: 0,
        format: kind.format(),
        participant: "player".parse().expect("it has only letters"),
        game: 1,
        attempt: 1,
        kind,
        condition,
        group: None,
        practice: false,
        pilot: false,
        study_hash: String::new(),

        music: audible && profile.settings.music_percent.0 > 0,
        started: platform
            .wall_clock()
            .strftime("%Y-%m-%dT%H:%M:%S%.3f%:z")
            .to_string(),
        player: name.into(),
        seed: profile.seed.unwrap_or_else(|| platform.random_seed()),
        version: env!("CARGO_PKG_VERSION").into(),

        show: Show {
            score: true,
            lines: true,
            level: true,
            timer: true,
            grid: true,
        },
    }
}
