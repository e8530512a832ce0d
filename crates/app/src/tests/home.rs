use super::bench::Bench;
use crate::Start;

const DESTINATIONS: [(&str, &str); 2] = [("Blocks", "Blocks"), ("Gomoku", "Gomoku: Black to move")];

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
