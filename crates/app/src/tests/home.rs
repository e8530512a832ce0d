use eframe::egui;
use egui_kittest::kittest::NodeT;

use super::{audit::audit, bench::Bench};
use crate::Start;

const DESTINATIONS: [(&str, &str); 3] = [
    ("Blocks", "Blocks"),
    ("Gomoku", "Gomoku: Black to move"),
    ("Study", "Study: set-up"),
];

#[test]
fn each_card_opens_by_click_by_digit_and_by_arrows() {
    for (index, (card, title)) in DESTINATIONS.into_iter().enumerate() {
        let mut bench = Bench::open(Start::Home);
        bench.click(card);
        assert_eq!(bench.title(), title);

        let arrows = format!("{} Enter", "ArrowRight ".repeat(index));
        for keys in [format!("Numpad{}", index + 1), arrows] {
            let mut bench = Bench::open(Start::Home);
            bench.tap(&keys);
            assert_eq!(bench.title(), title, "after {keys}");
        }
    }
}

#[test]
fn the_menu_asks_for_no_frames() {
    assert!(Bench::open(Start::Home).rests());
}

#[test]
fn the_digit_that_opens_set_up_is_not_typed_into_it_and_escape_goes_back() {
    let mut bench = Bench::open(Start::Home);
    bench.key("Digit3", true);
    bench.harness.event(egui::Event::Text("3".into()));
    bench.harness.run_steps(2);
    bench.tap("Enter");
    assert!(bench.shows("An ID has 1 to 64"));
    bench.tap("Escape");
    assert_eq!(bench.title(), "Home");
}

#[test]
fn the_menu_suits_a_small_window_keys_and_a_screen_reader() {
    audit("Four cells", || Bench::open(Start::Home));
}

#[test]
fn a_screen_reader_has_a_name_for_the_window() {
    let bench = Bench::open(Start::Home);
    let window = bench.harness.root();
    assert_eq!(window.accesskit_node().label().as_deref(), Some("fourfive"));
}
