//! Keys are bound by position and shown by the label that the user's layout gives them.

use std::{collections::HashMap, time::Duration};

/// A press or release of a key. The system's auto-repeat makes none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KeyEvent {
    /// The key's position, as a W3C code such as `ArrowLeft` or `KeyZ`.
    pub(crate) code: String,
    /// Whether it was pressed, not released.
    pub(crate) down: bool,
    /// When it happened, on [`Platform::now`](super::Platform::now)'s clock.
    pub(crate) at: Duration,
    /// The name of what measured `at`, for logs.
    pub(crate) clock: &'static str,
    pub(crate) modifiers: Modifiers,
}

/// The modifiers that the system says are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Modifiers {
    pub(crate) ctrl: bool,
    pub(crate) alt: bool,
    /// Command, or the Windows key.
    pub(crate) meta: bool,
    pub(crate) shift: bool,
}

impl KeyEvent {
    /// Whether this press completes a shortcut, such as Ctrl+H, that is meant for the browser or
    /// the system. Shift+Esc opens a browser's task manager.
    pub(crate) fn is_shortcut(&self) -> bool {
        let (held, code) = (self.modifiers, &self.code);
        let commands = [
            (held.ctrl, "Control"),
            (held.alt, "Alt"),
            (held.meta, "Meta"),
        ];
        let is_another = |(down, name): (bool, &str)| down && !code.starts_with(name);
        self.down && (commands.into_iter().any(is_another) || held.shift && code == "Escape")
    }

    /// A player who steers with Ctrl holds it while pressing their other keys, as with Shift.
    pub(crate) fn steers_beside_ctrl(&self, steers: impl Fn(&str) -> bool) -> bool {
        let ctrl_steers = steers("ControlLeft") || steers("ControlRight");
        ctrl_steers && steers(&self.code) && !self.modifiers.alt && !self.modifiers.meta
    }

    /// The code of a press, with the number pad's Enter and digits as the main ones.
    pub(crate) fn pressed(&self) -> Option<&str> {
        const DIGITS: [&str; 10] = [
            "Digit0", "Digit1", "Digit2", "Digit3", "Digit4", "Digit5", "Digit6", "Digit7",
            "Digit8", "Digit9",
        ];
        let code = match self.code.strip_prefix("Numpad") {
            Some("Enter") => "Enter",
            Some(rest) => rest
                .parse()
                .ok()
                .and_then(|n: usize| DIGITS.get(n).copied())
                .unwrap_or(&self.code),
            None => &self.code,
        };
        self.down.then_some(code)
    }
}

/// What is known of the keyboard's layout.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    letters: HashMap<String, char>,
}

impl Layout {
    /// Notes the character that the key at `code` types without modifiers.
    pub(crate) fn learn(&mut self, code: &str, typed: char) {
        // Keyboards for other scripts carry the Latin letters too, where a US one has them.
        let latin = ('!'..='\u{17f}').contains(&typed) && !typed.is_control();
        if !code.starts_with("Digit") && !code.starts_with("Numpad") && latin {
            self.letters.insert(code.to_owned(), typed);
        }
    }

    /// What is printed on the key at `code`; a US keyboard's label where that is unknown.
    pub(crate) fn label(&self, code: &str) -> String {
        if let Some(label) = super::gamepad::label(code) {
            return label;
        }
        if let Some(letter) = self.letters.get(code) {
            return letter.to_uppercase().collect();
        }
        match code {
            "ArrowLeft" => "←",
            "ArrowRight" => "→",
            "ArrowUp" => "↑",
            "ArrowDown" => "↓",
            "Escape" => "Esc",
            "ControlLeft" | "ControlRight" => "Ctrl",
            "ShiftLeft" | "ShiftRight" => "Shift",
            "AltLeft" | "AltRight" => "Alt",
            "Comma" => ",",
            "Period" | "Decimal" => ".",
            "Slash" | "Divide" => "/",
            "Semicolon" => ";",
            "Quote" => "'",
            "Backquote" => "`",
            "Backslash" | "IntlBackslash" => "\\",
            "BracketLeft" => "[",
            "BracketRight" => "]",
            "Minus" | "Subtract" => "-",
            "Equal" => "=",
            "Add" => "+",
            "Multiply" => "*",
            _ => code.trim_start_matches("Key").trim_start_matches("Digit"),
        }
        .to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_german_layout_labels_the_z_position_y() {
        let mut layout = Layout::default();
        assert_eq!(layout.label("KeyZ"), "Z");
        layout.learn("KeyZ", 'y');
        assert_eq!(layout.label("KeyZ"), "Y");
    }

    #[test]
    fn other_scripts_and_named_keys_keep_their_usual_labels() {
        let mut layout = Layout::default();
        layout.learn("KeyZ", 'я');
        layout.learn("Digit1", '&');
        assert_eq!([layout.label("KeyZ"), layout.label("Digit1")], ["Z", "1"]);
    }
}
