//! Handling and volumes.

use fourfive_player::{Bounded, Settings};
use fourfive_sound::Effect;

use super::{
    Content,
    keys::{Controls, KeysMenu},
};
use crate::{
    look::row::{Control, Row},
    platform::Platform,
    screens::blocks::{Go, Profile},
};

const DAS: usize = 1;
const DAS_STEP: u32 = 5;
const MUSIC: usize = 6;
const EFFECTS: usize = 7;
const GAMEPAD: usize = 8;

pub(super) struct SettingsMenu;

fn slider<const MOST: u32>(
    label: &str,
    Bounded(at): Bounded<MOST>,
    step: u32,
    unit: &str,
    about: &'static str,
) -> Row {
    let value = match (at, unit) {
        (0, "%" | "×") => "off".to_owned(),
        _ => format!("{at}{unit}"),
    };
    Row::new(
        label,
        value,
        Control::Slider {
            at,
            range: 0..=MOST,
            step,
        },
        about,
    )
}

fn switch(label: &str, on: bool, about: &'static str) -> Row {
    let control = Control::Ring {
        at: on.into(),
        count: 2,
    };
    Row::new(label, if on { "on" } else { "off" }, control, about)
}

/// The default lies between two steps of the slider, so a step across it stops there.
fn das_after_step(from: u32, to: u32) -> u32 {
    let usual = Settings::default().das_ms.0;
    let crosses = from.min(to) < usual && usual < from.max(to);
    match crosses && from.abs_diff(to) <= DAS_STEP {
        true => usual,
        false => to,
    }
}

/// `row` counts as in [`SettingsMenu::rows`]. A value that no game can be played with is left out.
fn set(settings: &mut Settings, row: usize, to: u32) {
    let before = settings.clone();
    match row {
        DAS => settings.das_ms.0 = to,
        2 => settings.arr_ms.0 = to,
        3 => settings.soft_drop_ms.0 = to,
        4 => settings.half_turn = to == 1,
        5 => settings.classic_key_repeat = to == 1,
        MUSIC => settings.music_percent.0 = to,
        EFFECTS => settings.effects_percent.0 = to,
        9 => settings.motion_percent = Some(Bounded(to)),
        10 => settings.das_cut_ms.0 = to,
        11 => settings.soft_drop_factor.0 = to,
        12 => settings.initial_hold = to == 1,
        13 => settings.initial_rotation = to == 1,
        _ => settings.hide_finesse = to == 0,
    }
    if settings.check().is_err() {
        *settings = before;
    }
}

fn finer_rows(settings: &Settings) -> [Row; 6] {
    [
        slider(
            "Motion",
            settings.motion(),
            10,
            "%",
            "How strongly clears and garbage flash, spark and shake the well.",
        ),
        slider(
            "Modern: DAS cut",
            settings.das_cut_ms,
            5,
            " ms",
            "How long a held Left or Right waits after a new piece or a turn.",
        ),
        slider(
            "Modern: soft-drop factor",
            settings.soft_drop_factor,
            1,
            "×",
            "Makes a soft drop this many times as fast as gravity, in place of its own time per row.",
        ),
        switch(
            "Modern: initial hold",
            settings.initial_hold,
            "A new piece goes straight to hold while that key is down.",
        ),
        switch(
            "Modern: initial rotation",
            settings.initial_rotation,
            "A new piece appears turned while a key that turns is down.",
        ),
        switch(
            "Modern: finesse",
            !settings.hide_finesse,
            "Counts the pieces that took more presses than they needed, and shows the shorter way.",
        ),
    ]
}

impl Content for SettingsMenu {
    fn heading(&self) -> &'static str {
        "Settings"
    }

    fn rows(&self, profile: &Profile, platform: &dyn Platform) -> Vec<Row> {
        let if_audible = |about| match platform.sound_problem() {
            Some(_) => "Nothing can be heard, since no sound device is working.",
            None => about,
        };
        let settings = &profile.settings;
        let keys = format!("Keys for {}", profile.choice.rules);
        let usual = [
            Row::new(
                &keys,
                "",
                Control::Button("Open"),
                "Each rule set has its own keys.",
            ),
            slider(
                "Modern: DAS",
                settings.das_ms,
                DAS_STEP,
                " ms",
                "How long Left or Right is held before it repeats. DAS and ARR cannot both be 0.",
            ),
            slider(
                "Modern: ARR",
                settings.arr_ms,
                1,
                " ms",
                "The time between repeats. At 0 the piece goes to the wall at once. DAS and ARR cannot both be 0.",
            ),
            slider(
                "Modern: soft drop",
                settings.soft_drop_ms,
                1,
                " ms",
                "The time per row while Move down is held. At 0 the piece lands at once, without locking.",
            ),
            switch(
                "Modern: half turn",
                settings.half_turn,
                "A key that turns the piece by 180°.",
            ),
            switch(
                "Classic: key repeat",
                settings.classic_key_repeat,
                "Whether Left and Right repeat while held. The nes rules keep the console's timing.",
            ),
            slider(
                "Music",
                settings.music_percent,
                5,
                "%",
                if_audible("The volume of the music."),
            ),
            slider(
                "Effects",
                settings.effects_percent,
                5,
                "%",
                if_audible("The volume of moves, locks and cleared rows."),
            ),
            Row::new(
                &format!("Gamepad for {}", profile.choice.rules),
                "",
                Control::Button("Open"),
                "Each rule set has its own buttons. Start pauses a game, and Select leaves it.",
            ),
        ];
        usual.into_iter().chain(finer_rows(settings)).collect()
    }

    fn set(&mut self, row: usize, to: u32, profile: &mut Profile, platform: &mut dyn Platform) {
        let to = match row {
            DAS => das_after_step(profile.settings.das_ms.0, to),
            _ => to,
        };
        profile.edit(move |settings| set(settings, row, to));
        if row == EFFECTS {
            platform.play_effect(Effect::HardDrop);
        }
    }

    fn open(
        &mut self,
        row: usize,
        _: bool,
        profile: &mut Profile,
        _: &mut dyn Platform,
    ) -> Option<Go> {
        let controls = match row {
            GAMEPAD => Controls::Buttons,
            _ => Controls::Keys,
        };
        Some(Go::Into(super::page(KeysMenu::new(
            controls,
            profile.choice.rules,
        ))))
    }

    fn wants_music(&self, row: usize) -> bool {
        row == MUSIC
    }
}
