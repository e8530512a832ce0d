use crate::data::{Data, STUDY, person, rows};

fn one_person(study: &str) -> String {
    let data = Data::new();
    data.sit(study, person("P1"), [1, 2, 3, 4]);
    data.page()
}

#[test]
fn intervals_are_over_participants_and_not_over_games() {
    let data = Data::new();
    data.sit(STUDY, person("P1"), [1, 7, 3, 7]);
    data.sit(STUDY, person("P2"), [3, 7, 3, 7]);
    data.sit(STUDY, person("P3"), [1, 7, 7, 7]);
    // The means 2, 3 and 4 give 3 ± 4.303 / √3.
    let expected = [
        "slow|3|3.00|1.00|[0.52, 5.48]",
        "fast|3|7.00|0.00|[7.00, 7.00]",
    ];
    assert_eq!(rows(&data.page(), "answer-fun"), expected);
}

#[test]
fn survival_ends_at_the_first_top_out_or_at_the_limit() {
    // Ten pieces take 19, 17 ... 1 steps, which is 100 in all.
    let expected = ["slow|1|20.00|–|–|2|2", "fast|1|10.00|–|–|2|0"];
    assert_eq!(rows(&one_person(STUDY), "survival"), expected);
    let page = one_person(&STUDY.replace(
        "time_limit_s = 20",
        "time_limit_s = 21\nrestart_on_top_out = true",
    ));
    assert_eq!(rows(&page, "survival")[1], expected[1]);
    assert_eq!(
        rows(&page, "top-outs"),
        ["slow|1|0.00|–|–", "fast|1|2.00|–|–"]
    );
}

#[test]
fn the_board_is_averaged_over_the_pieces_of_each_stretch() {
    let page = one_person(STUDY);
    // Fast pieces appear at 0, 1.9, 3.6 | 5.1, 6.4, 7.5, 8.4, 9.1, 9.6, 9.9 | 10 s.
    let fast = [
        "fast|0–5|1|2.00|–|–",
        "fast|5–10|1|12.00|–|–",
        "fast|10–15|1|20.00|–|–",
    ];
    assert_eq!(rows(&page, "pile-height")[3..], fast);
    assert_eq!(rows(&page, "bumpiness")[4], "fast|5–10|1|24.00|–|–");
    assert_eq!(
        rows(&page, "pieces"),
        ["slow|1|3.00|–|–", "fast|1|11.00|–|–"]
    );
    assert_eq!(rows(&page, "piece-shares")[3], "slow|O|1|100.00|–|–");
}

#[test]
fn groups_have_rows_of_their_own() {
    let study = format!("{STUDY}\n[[group]]\nname = \"a\"\n[[group]]\nname = \"b\"\n");
    let data = Data::new();
    data.sit(&study, person("P1"), [1, 2, 1, 2]);
    data.sit(&study, person("P2"), [5, 6, 5, 6]);
    let page = data.page();
    let expected = [
        "a|slow|1|1.00|–|–",
        "a|fast|1|2.00|–|–",
        "b|slow|1|5.00|–|–",
        "b|fast|1|6.00|–|–",
    ];
    assert_eq!(rows(&page, "answer-fun"), expected);
    assert!(page.contains("the groups a (n = 1) and b (n = 1)"));
}

#[test]
fn the_methods_name_the_reconstructed_dealers_that_were_used() {
    let page = one_person(&STUDY.replace("\"sequence\"\nsequence = \"O\"", "\"bust-head\""));
    assert!(
        page.contains("reconstructed and may differ from the original: the details of bust-head")
    );
    assert!(page.contains("In slow: 400 ms per row.") && !page.contains("skewed-random"));
    assert!(!one_person(STUDY).contains("may differ from the original"));
}

#[test]
fn the_methods_do_not_claim_music_that_never_played() {
    let page = one_person(&STUDY.replace("[defaults]", "[defaults]\nmusic = \"korobeiniki\""));
    assert!(page.contains("Music played in 0 of the"));
}

#[test]
fn a_researchers_words_stay_text() {
    let words = r#"text = "</svg><script>x</script>"
low = "<script>\u0007&""#;
    let page = one_person(&STUDY.replace(r#"text = "Fun?""#, words));
    assert!(!page.contains("<script"));
    assert!(
        page.contains("(&lt;script&gt; &amp;)"),
        "the axis has the words"
    );
}
