use eframe::egui::{Event, Pos2, Role, TouchDeviceId, TouchId, TouchPhase, Vec2, vec2};
use egui_kittest::kittest::Queryable;

use super::{Bench, start};
use crate::Start;

fn phone(start: Start, size: Vec2) -> Bench {
    let mut bench = Bench::open(start);
    bench.harness.set_size(size);
    bench.harness.run_steps(3);
    bench
}

impl Bench {
    /// A tap, as a browser reports it.
    fn touch(&mut self, pos: Pos2) {
        for (phase, pressed) in [(TouchPhase::Start, true), (TouchPhase::End, false)] {
            self.harness.input_mut().events.extend([
                Event::PointerButton {
                    pos,
                    button: eframe::egui::PointerButton::Primary,
                    pressed,
                    modifiers: Default::default(),
                },
                Event::Touch {
                    device_id: TouchDeviceId(0),
                    id: TouchId(0),
                    phase,
                    pos,
                    force: None,
                },
            ]);
            self.harness.step();
        }
        self.harness.step();
    }
}

/// The scale is 1 at these sizes, so points are the phone's own.
const UPRIGHT: Vec2 = vec2(380.0, 600.0);
const SIDEWAYS: Vec2 = vec2(650.0, 335.0);

#[test]
fn a_finger_aims_before_it_places() {
    let mut bench = phone(start(), UPRIGHT);
    let board = bench.place_of("Board");
    let right = board.center() + vec2(board.width() / 16.3, 0.0);
    bench.touch(board.center());
    bench.touch(right);
    assert!(bench.shows("Black to move. Tap i8 again"));
    bench.touch(right);
    bench.touch(board.center());
    bench.touch(bench.place_of("Place the stone").center());
    assert_eq!(bench.moves(), "i8 h8");
}

#[test]
fn a_phone_gets_the_largest_board_and_large_buttons_without_key_caps() {
    for size in [UPRIGHT, SIDEWAYS] {
        let mut bench = phone(start(), size);
        assert!(bench.place_of("Board").width() > 0.92 * size.min_elem());
        for keys in ["", "KeyN", "Escape KeyI", "Escape KeyM"] {
            bench.tap(keys);
            assert_eq!(bench.paints("Z") + bench.paints("Esc"), 0);
            for button in bench.harness.get_all_by_role(Role::Button) {
                let rect = button.rect();
                assert!(
                    rect.size().min_elem() >= 42.0 && rect.right() <= size.x,
                    "{button:?}"
                );
            }
        }
    }
}

#[test]
fn a_phone_is_told_what_needs_a_keyboard() {
    let mut bench = phone(Start::Home, UPRIGHT);
    let blocks = bench.place_of("Blocks");
    let mut warnings = bench.harness.get_all_by_label("Needs a keyboard.");
    assert!(warnings.any(|warning| blocks.contains_rect(warning.rect())));
    drop(warnings);
    bench.touch(bench.place_of("Gomoku").center());
    assert!(bench.shows("Tap to aim"));
}
