use std::fs;

use crate::program::fourfive;

/// Deals I, O, T in turn, and notes what it dealt.
const SCRIPT: &str = r#"fn deal(game) {
    let piece = ["I", "O", "T"][game.count % 3];
    game.note("dealt", piece);
    game.note("sum", "=1+1");
    game.note("turn", game.count % 3);
    piece
}"#;

#[test]
fn the_page_counts_what_was_dealt_alike_on_any_number_of_threads() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("turns.rhai"), SCRIPT).unwrap();
    let page = |threads: u8| {
        let args = format!(
            "blocks simulate --dealer turns.rhai,sequence:O,bust-head --games 20 --max-pieces 30 \
             --height 20 --threads {threads} --report page.html"
        );
        fourfive(dir.path(), &args).expect(0, "Wrote page.html");
        fs::read_to_string(dir.path().join("page.html")).unwrap()
    };
    let one = page(1);
    assert!(one == page(3));
    let cells = one.replace(r#"</td><td class="number">"#, "|");
    assert!(cells.contains("turns.rhai|33.3|0.0|0.0|33.3|0.0|33.3|0.0<"));
    assert!(cells.contains("sequence:O|600|0.0|100.0|"));
    assert!(cells.contains("|100.0|60.0|30<"));
}

#[test]
fn a_dealer_that_mostly_falls_back_is_named_on_the_terminal() {
    let dir = tempfile::tempdir().unwrap();
    let args = "blocks simulate --dealer bust-head --games 5 --max-pieces 200 --report page.html";
    fourfive(dir.path(), args).expect(0, "note: The dealer bust-head fell back on");
}

#[test]
fn the_page_replaces_no_other_file() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("mine.rhai"), SCRIPT).unwrap();
    fourfive(dir.path(), "blocks simulate --report mine.rhai").expect(1, "never overwritten");
}

#[test]
fn notes_stand_on_their_own_pieces_rows_and_are_summed_up_in_the_report() {
    let dir = tempfile::tempdir().unwrap();
    let study = r#"name = "notes"
        condition = [{ name = "only", dealer = "turns.rhai", previews = 3, time_limit_s = 20 }]
        step = [{ type = "games" }]"#;
    fs::write(dir.path().join("turns.rhai"), SCRIPT).unwrap();
    fs::write(dir.path().join("s.toml"), study).unwrap();
    fourfive(dir.path(), "study run s.toml --bot dellacherie --data data").expect(0, "");
    fourfive(dir.path(), "study export data --out t").expect(0, "summary");
    let mut reader = csv::Reader::from_path(dir.path().join("t/pieces.csv")).unwrap();
    let rows = reader.deserialize().map(Result::unwrap);
    let rows: Vec<std::collections::HashMap<String, String>> = rows.collect();
    assert!(rows.len() > 3);
    for row in rows {
        assert_eq!(
            (&row["note_dealt"], &*row["note_sum"]),
            (&row["piece"], "'=1+1")
        );
    }
    fourfive(dir.path(), "study report data").expect(0, "");
    let page = fs::read_to_string(dir.path().join("report.html")).unwrap();
    assert!(page.contains("“=1+1” (100.0%)") && page.contains(", from 0 to 2"));
}
