//! Keys, taken from the browser before egui sees them, with the time that the browser gave them.

use std::time::Duration;

use wasm_bindgen::{JsCast, JsValue};
use web_sys::{HtmlInputElement, KeyboardEvent};

use crate::platform::{Event, KeyEvent, Modifiers, dom, keys::Layout};

const SCROLLING: [&str; 9] = [
    "ArrowLeft",
    "ArrowRight",
    "ArrowUp",
    "ArrowDown",
    "Space",
    "PageUp",
    "PageDown",
    "Home",
    "End",
];

#[derive(Default)]
pub(super) struct Keyboard {
    pub(super) layout: Layout,
    /// The codes of the keys that are down.
    held: Vec<String>,
}

impl Keyboard {
    pub(super) fn press(&mut self, key: &KeyboardEvent) -> Vec<Event> {
        let code = code_of(key);
        let in_field = key
            .target()
            .is_some_and(|it| it.has_type::<HtmlInputElement>());
        if !in_field && SCROLLING.contains(&code.as_str()) {
            key.prevent_default();
        }
        // While a word is being composed, Enter and the arrows belong to the input method.
        if key.repeat() || key.is_composing() || code.is_empty() {
            return Vec::new();
        }
        let altered = key.shift_key() || key.alt_key() || key.get_modifier_state("AltGraph");
        if !altered {
            self.learn(&code, &key.key());
        }
        let at = dom::time_of(key);
        // If it seems to be down already, its release went to a menu of the browser's.
        let mut events = self.release_where(|held| *held == code, at, "window-event");
        self.held.push(code.clone());
        events.push(Event::Key(KeyEvent {
            code,
            down: true,
            at,
            clock: "browser-event",
            modifiers: Modifiers {
                ctrl: key.ctrl_key(),
                alt: key.alt_key(),
                meta: key.meta_key(),
                shift: key.shift_key(),
            },
        }));
        events
    }

    pub(super) fn release(&mut self, key: &KeyboardEvent) -> Vec<Event> {
        let (code, at) = (code_of(key), dom::time_of(key));
        let mut events = self.release_where(|held| *held == code, at, "browser-event");
        // macOS keeps back the releases that happen while Command is down.
        if code.starts_with("Meta") {
            events.extend(self.release_all(at));
        }
        events
    }

    /// The releases that the page will not be told of, as when it loses the keyboard.
    pub(super) fn release_all(&mut self, at: Duration) -> Vec<Event> {
        self.release_where(|_| true, at, "window-event")
    }

    fn release_where(
        &mut self,
        released: impl FnMut(&mut String) -> bool,
        at: Duration,
        clock: &'static str,
    ) -> Vec<Event> {
        let release = |code| {
            Event::Key(KeyEvent {
                code,
                down: false,
                at,
                clock,
                modifiers: Modifiers::default(),
            })
        };
        self.held.extract_if(.., released).map(release).collect()
    }

    /// `typed` may also be a key's name, such as `Enter`.
    pub(super) fn learn(&mut self, code: &str, typed: &str) {
        if let Ok(letter) = typed.parse() {
            self.layout.learn(code, letter);
        }
    }
}

fn code_of(key: &KeyboardEvent) -> String {
    // A browser that fills in a form sends key events with no fields.
    let field = |name| dom::property(key, name).as_string().unwrap_or_default();
    match (field("code"), field("key")) {
        // The keys of a phone's keyboard have no positions.
        (code, name) if code.is_empty() && name == "Enter" => name,
        (code, _) => code,
    }
}

/// Each key's code and what it types, where the browser tells that before the key is pressed.
pub(super) async fn read_layout() -> Result<Vec<(String, String)>, JsValue> {
    let keyboard = dom::property(&dom::window().navigator(), "keyboard");
    let map = dom::ask(&keyboard, "getLayoutMap").await?;
    let pair = |entry: JsValue| {
        let part = |index| dom::property(&entry, index).as_string();
        part("0").zip(part("1"))
    };
    Ok(js_sys::Array::from(&map).iter().filter_map(pair).collect())
}
