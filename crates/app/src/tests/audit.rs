//! What must hold on every screen, in a small window: each control has a name, lies in the window
//! or in a column that scrolls, and can be worked by keys alone.

use std::{collections::BTreeSet, path::MAIN_SEPARATOR};

use eframe::egui::{
    Rect, Role, Vec2,
    accesskit::{Action, Toggled},
    vec2,
};
use egui_kittest::{Node, kittest::NodeT};

use super::bench::Bench;

const WINDOW: Vec2 = vec2(800.0, 600.0);

/// A node of the tree that screen readers get.
#[derive(Clone)]
struct Part {
    name: String,
    role: Role,
    /// In pixels.
    rect: Rect,
    is_control: bool,
    enabled: bool,
    scrolls: bool,
    /// Whether it has the keyboard, or is the chosen one of its kind.
    current: bool,
    shortcut: Option<String>,
}

impl Part {
    /// `None` for what only holds other nodes.
    fn of(node: Node<'_>, scale: f32) -> Option<Self> {
        let own = node.accesskit_node();
        let offers = |action| own.data().supports_action(action);
        let is_control = offers(Action::Click) || offers(Action::Focus);
        let name = match own.role() {
            Role::Label => own.value(),
            _ => own.label(),
        };
        let mut around = std::iter::successors(own.parent(), |outer| outer.parent());
        (is_control || name.is_some()).then(|| Self {
            name: name.unwrap_or_default(),
            role: own.role(),
            rect: node.rect() * scale,
            is_control,
            enabled: !own.is_disabled(),
            scrolls: around.any(|outer| outer.role() == Role::ScrollView),
            current: own.is_focused() || own.toggled() == Some(Toggled::True),
            shortcut: own.data().keyboard_shortcut().map(str::to_owned),
        })
    }
}

impl Bench {
    fn parts(&self) -> Vec<Part> {
        let scale = self.harness.ctx.pixels_per_point();
        let nodes = self.harness.root().children_recursive();
        nodes.filter_map(|node| Part::of(node, scale)).collect()
    }

    fn current(&self) -> BTreeSet<String> {
        let current = self.parts().into_iter().filter(|part| part.current);
        current.map(|part| part.name).collect()
    }

    /// Some screens act on a key after they have been drawn.
    fn press(&mut self, code: &str) {
        self.key(code, true);
        self.key(code, false);
        self.harness.step();
    }

    /// Presses the keys that a shortcut such as `Ctrl+Shift+Q` names.
    fn press_shortcut(&mut self, shortcut: &str) {
        let code = |label: &str| match label {
            "←" => "ArrowLeft".to_owned(),
            "→" => "ArrowRight".to_owned(),
            "Esc" => "Escape".to_owned(),
            "Del" => "Delete".to_owned(),
            "Ctrl" => "ControlLeft".to_owned(),
            "Shift" => "ShiftLeft".to_owned(),
            _ if label.parse::<u8>().is_ok() => format!("Digit{label}"),
            _ if label.len() == 1 => format!("Key{label}"),
            _ => label.to_owned(),
        };
        for down in [true, false] {
            for label in shortcut.split('+') {
                self.key(&code(label), down);
            }
        }
    }

    /// Turns to the row that holds `control`, if one does.
    fn tab_to_the_row_of(&mut self, control: &Part) {
        let parts = self.parts();
        let holds =
            |row: &&Part| row.is_control && row.rect.shrink(1.0).contains_rect(control.rect);
        if let Some(row) = parts.iter().find(holds) {
            for _ in &parts {
                if self.current().contains(&row.name) {
                    return;
                }
                self.press("Tab");
            }
        }
    }

    /// All that the screen says, but for the paths of temporary folders.
    fn words(&mut self) -> Vec<String> {
        self.harness.run_steps(3);
        let names = self.parts().into_iter().map(|part| part.name);
        let names = names.filter(|name| !name.contains(MAIN_SEPARATOR));
        names.chain([self.title()]).collect()
    }

    /// The controls that Tab leads to, the arrows among answers, and the page keys among moves.
    fn walk(&mut self, controls: &[Part]) -> BTreeSet<String> {
        let mut reached = self.current();
        let has_answers = controls.iter().any(|part| part.role == Role::RadioButton);
        let is_done = |reached: &BTreeSet<_>| controls.iter().all(|it| reached.contains(&it.name));
        for code in ["Tab", "PageDown", "PageUp"] {
            let mut seen = BTreeSet::new();
            while !is_done(&reached) && seen.insert(self.current()) {
                if has_answers {
                    self.press("Home");
                    let mut answers = BTreeSet::new();
                    while answers.insert(self.current()) {
                        self.press("ArrowRight");
                    }
                    reached.extend(answers.into_iter().flatten());
                }
                self.press(code);
                reached.extend(self.current());
            }
        }
        reached
    }
}

pub(super) fn in_a_small_window<T: AsMut<Bench>>(mut scene: T) -> T {
    let bench = scene.as_mut();
    let scale = bench.harness.ctx.pixels_per_point();
    bench.harness.set_size(WINDOW / scale);
    bench.harness.run_steps(4);
    let ctx = &bench.harness.ctx;
    let size = ctx.content_rect().size() * ctx.pixels_per_point();
    assert_eq!(size.round(), WINDOW);
    scene
}

/// Checks names and places on the screen that `scene` shows, which says `words`.
#[track_caller]
pub(super) fn audit_looks(words: &str, scene: impl AsMut<Bench>) {
    let mut scene = in_a_small_window(scene);
    let bench = scene.as_mut();
    assert!(bench.shows(words), "{words:?} is not shown");
    let window = Rect::from_min_size(Default::default(), WINDOW).expand(0.5);
    for Part {
        name,
        rect,
        scrolls,
        role,
        ..
    } in bench.parts()
    {
        assert!(!name.trim().is_empty(), "{words}: a {role:?} has no name");
        let across =
            window.x_range().contains(rect.left()) && window.x_range().contains(rect.right());
        let inside = window.contains_rect(rect) || scrolls && across;
        assert!(inside, "{words}: {name:?} is outside the window, at {rect}");
    }
}

/// The same, and that keys lead to each control, or else that its shortcut does what a click does.
#[track_caller]
pub(super) fn audit<T: AsMut<Bench>>(words: &str, open: impl Fn() -> T) {
    let mut scene = open();
    audit_looks(words, scene.as_mut());
    let mut controls = scene.as_mut().parts();
    controls.retain(|part| part.is_control && part.enabled);
    let reached = scene.as_mut().walk(&controls);
    let mut tried = BTreeSet::new();
    for control in controls.iter().filter(|it| !reached.contains(&it.name)) {
        let name = &control.name;
        let Some(shortcut) = &control.shortcut else {
            panic!("{words}: no key leads to {name:?}");
        };
        // The arrows of all the rows of a menu work alike.
        if !tried.insert(shortcut) {
            continue;
        }
        let [by_click, by_key] = [true, false].map(|by_click| {
            let mut scene = in_a_small_window(open());
            let bench = scene.as_mut();
            bench.tab_to_the_row_of(control);
            if by_click {
                bench.click_at(control.rect.center() / bench.harness.ctx.pixels_per_point());
            } else {
                bench.press_shortcut(shortcut);
            }
            bench.words()
        });
        assert_eq!(by_key, by_click, "{words}: {shortcut} is not {name:?}");
    }
}
