use fourfive_analysis::Options;

use crate::data::{Data, STUDY, one_person, person, rows};

#[test]
fn a_fixed_sequence_and_speed_do_just_what_they_promise() {
    let page = one_person(STUDY);
    assert_eq!(
        rows(&page, "dealt-shares")[0],
        "slow|0.0 (0.0)|0.0 (0.0)|0.0 (0.0)|100.0 (100.0)|0.0 (0.0)|0.0 (0.0)|0.0 (0.0)"
    );
    assert_eq!(
        rows(&page, "speeds")[1],
        "fast|100.0|100.0|100.0|0 of 2|–|–"
    );
    assert!(!page.contains("fell back on") && !page.contains("never changed"));
}

#[test]
fn a_speed_is_weighted_by_how_long_it_lasted() {
    let ramp = r#""ramp", start_ms = 800, step_ms = 400, every_s = 5, min_ms = 400"#;
    let page = one_person(&STUDY.replace(r#""fixed", ms_per_row = 400"#, ramp));
    assert_eq!(
        rows(&page, "speeds")[0],
        "slow|500.0|400.0|800.0|2 of 2|75.0|–"
    );
}

#[test]
fn an_adaptive_speed_that_never_moves_is_named() {
    let stuck = r#""adaptive", start_ms = 400, step_ms = 50, every_pieces = 1, faster_below = 3, slower_above = 6, min_ms = 400, max_ms = 400"#;
    let page = one_person(&STUDY.replace(r#""fixed", ms_per_row = 400"#, stuck));
    assert!(page.contains("The adaptive speed never changed during a game in slow."));
}

#[test]
fn the_wide_table_has_each_included_participants_means() {
    let data = Data::new();
    data.sit(STUDY, person("007"), [1, 2, 4, 6]);
    data.sit(STUDY, person("P2"), [1, 2, 3, 4]);
    data.withdraw("P2", 3);
    let table = data.table("summary", Options::default());
    assert_eq!(table.len(), 1);
    let cells = ["participant", "fun_slow", "fun_fast", "lines_slow"].map(|name| &table[0][name]);
    assert_eq!(cells, ["007", "2.5", "4", "0"]);
}
