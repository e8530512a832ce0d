//! Rebinding the keys or the gamepad's buttons of the chosen rule set, or the keys of two friends.

use fourfive_blocks::{Action, Bindings, RuleSet};
use fourfive_player::keymap;
use fourfive_study::{Device, Text, Texts, gamepad};

use super::Content;
use crate::{
    look::row::{Control, Row},
    platform::Platform,
    screens::{
        blocks::{Go, Profile, question::Question},
        words::Words,
    },
};

/// What a menu binds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Controls {
    Keys,
    Buttons,
    /// The keys of one side of a shared keyboard. A menu has both sides.
    Shared(usize),
}

pub(super) struct KeysMenu {
    controls: Controls,
    heading: String,
    /// The action that gets the next key, and whether it keeps those that it has.
    waiting: Option<((Controls, Action), bool)>,
    /// What came of the last key.
    remark: Option<String>,
}

impl KeysMenu {
    pub(super) fn new(controls: Controls, rules: RuleSet) -> Self {
        Self {
            controls,
            heading: match controls {
                Controls::Keys => format!("Keys for {rules}"),
                Controls::Buttons => format!("Gamepad for {rules}"),
                Controls::Shared(_) => "Keys for two".into(),
            },
            waiting: None,
            remark: None,
        }
    }
}

impl Controls {
    const fn noun(self) -> &'static str {
        match self {
            Self::Keys | Self::Shared(_) => "key",
            Self::Buttons => "button",
        }
    }

    const fn how_to_cancel(self) -> &'static str {
        match self {
            Self::Keys | Self::Shared(_) => "or Esc to cancel",
            Self::Buttons => "or Start or Esc to cancel",
        }
    }

    /// With those of a half turn that is switched off, which it needs when it is switched on again.
    fn bound(self, profile: &Profile) -> Bindings {
        match self {
            Self::Keys => profile.settings.keys.of(profile.choice.rules),
            Self::Buttons => profile.settings.buttons.of(profile.choice.rules),
            Self::Shared(side) => profile.settings.shared_keys.of(side),
        }
    }

    /// Why `code` cannot be bound, as the end of a sentence about it.
    fn refusal(self, code: &str, profile: &Profile) -> Option<String> {
        if let Self::Shared(side) = self
            && Self::Shared(1 - side).bound(profile).action(code).is_some()
        {
            return Some("is the other player's".into());
        }
        let (is_button, bindable) = (
            Device::of_key(code) == Device::Gamepad,
            match self {
                Self::Keys | Self::Shared(_) => keymap::is_bindable(code),
                Self::Buttons => gamepad::bindable().any(|known| known == code),
            },
        );
        match is_button == (self == Self::Buttons) {
            true => (!bindable).then(|| "is reserved".to_owned()),
            false => Some(format!("is not a {}", self.noun())),
        }
    }

    fn ask_to_reset(self, rules: RuleSet) -> Go {
        let (heading, no, on_yes): (_, _, fn(&mut Profile, &mut dyn Platform) -> _) = match self {
            Self::Keys => ("Reset the keys?", "Keep my keys", |profile, _| {
                let rules = profile.choice.rules;
                profile.edit(move |settings| settings.keys.reset(rules));
                None
            }),
            Self::Buttons => ("Reset the buttons?", "Keep my buttons", |profile, _| {
                let rules = profile.choice.rules;
                profile.edit(move |settings| settings.buttons.reset(rules));
                None
            }),
            Self::Shared(_) => ("Reset the keys?", "Keep our keys", |profile, _| {
                profile.edit(|settings| settings.shared_keys = Default::default());
                None
            }),
        };
        Go::Into(Box::new(Question {
            heading,
            loss: match self {
                Self::Shared(_) => "Both players get their usual keys again.".into(),
                _ => format!("Your own {}s for {rules} will be lost.", self.noun()),
            },
            yes: "Reset",
            no,
            on_yes: Box::new(on_yes),
            enter_agrees: true,
        }))
    }

    /// What each row of its menu binds.
    fn entries(self, profile: &Profile) -> Vec<(Self, Action)> {
        let (sides, listed) = match self {
            Self::Shared(_) => (vec![Self::Shared(0), Self::Shared(1)], self),
            _ => (vec![self], Self::Keys),
        };
        let mut actions = Vec::from_iter(listed.bound(profile).iter().map(|(_, action)| action));
        actions.sort_unstable();
        actions.dedup();
        let of_side = |side| actions.iter().map(move |action| (side, *action));
        sides.into_iter().flat_map(of_side).collect()
    }
}

fn name(action: Action) -> String {
    Texts::default().get(Text::of_action(action)).to_owned()
}

fn label(code: &str, platform: &dyn Platform) -> String {
    let texts = &Texts::default();
    Words { texts, platform }.key(code)
}

impl Content for KeysMenu {
    fn heading(&self) -> &str {
        &self.heading
    }

    fn rows(&self, profile: &Profile, platform: &dyn Platform) -> Vec<Row> {
        let (about, about_reset) = match self.controls {
            Controls::Keys => (
                "You may take another action's key. No action is left without one.",
                "Other rule sets keep their keys.",
            ),
            Controls::Buttons => (
                "A, B, X and Y lie as on an Xbox pad. If a button does nothing in a game, bind it here.",
                "Other rule sets keep their buttons.",
            ),
            Controls::Shared(_) => (
                "If your keyboard drops some combinations of keys, try others here.",
                "Your keys for other games stay as they are.",
            ),
        };
        let row = |entry @ (controls, action): (Controls, Action)| {
            let keys = controls.bound(profile);
            let mut labels: Vec<_> = keys
                .keys(action)
                .map(|code| label(code, platform))
                .collect();
            labels.dedup();
            let value = match self.waiting {
                Some((waiting, _)) if waiting == entry => {
                    format!("press a {}", self.controls.noun())
                }
                _ => labels.join(" or "),
            };
            let whose = match controls {
                Controls::Shared(side) => ["Left player: ", "Right player: "][side],
                _ => "",
            };
            let name = format!("{whose}{}", name(action));
            Row::new(&name, value, Control::Keys, about)
        };
        let reset = Row::new(
            "Reset to defaults",
            "",
            Control::Button("Reset"),
            about_reset,
        );
        (self.controls.entries(profile))
            .into_iter()
            .map(row)
            .chain([reset])
            .collect()
    }

    fn open(
        &mut self,
        row: usize,
        adding: bool,
        profile: &mut Profile,
        _: &mut dyn Platform,
    ) -> Option<Go> {
        self.waiting = (self.controls.entries(profile).get(row)).map(|entry| (*entry, adding));
        let (noun, cancel) = (self.controls.noun(), self.controls.how_to_cancel());
        let prompt = |((_, action), _)| format!("Press a {noun} for “{}”, {cancel}.", name(action));
        self.remark = self.waiting.map(prompt);
        let resets = self.waiting.is_none();
        resets.then(|| self.controls.ask_to_reset(profile.choice.rules))
    }

    fn capture(&mut self, code: &str, profile: &mut Profile, platform: &dyn Platform) -> bool {
        self.remark = None;
        let Some(((controls, action), beside)) = self.waiting.take() else {
            return false;
        };
        if code == "Escape" || code == gamepad::START {
            return true;
        }
        let noun = controls.noun();
        let (keys, key) = (controls.bound(profile), label(code, platform));
        let refusal = match keymap::rebind(&keys, action, code, beside) {
            _ if let Some(why) = controls.refusal(code, profile) => format!("{key} {why}."),
            Err(other) => format!("{key} is the only {noun} for “{}”.", name(other)),
            Ok(new) => {
                self.remark = keys
                    .action(code)
                    .filter(|other| *other != action)
                    .map(|other| {
                        let left: Vec<_> =
                            new.keys(other).map(|code| label(code, platform)).collect();
                        format!(
                            "{key} was for “{}”, which now has {}.",
                            name(other),
                            left.join(" or ")
                        )
                    });
                let (rules, code) = (profile.choice.rules, code.to_owned());
                profile.edit(move |settings| match controls {
                    Controls::Keys => settings.keys.bind(rules, action, &code, beside),
                    Controls::Buttons => settings.buttons.bind(rules, action, &code, beside),
                    Controls::Shared(side) => {
                        settings.shared_keys.bind(side, action, &code, beside)
                    }
                });
                return true;
            }
        };
        self.waiting = Some(((controls, action), beside));
        let cancel = controls.how_to_cancel();
        self.remark = Some(format!("{refusal} Press another {noun}, {cancel}."));
        true
    }

    fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    fn remark(&self, _: &Profile) -> Option<String> {
        self.remark.clone()
    }
}
