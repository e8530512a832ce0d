use crate::data::{Data, STUDY, grouped, one_person, person, rows};

#[test]
fn intervals_are_over_participants_and_not_over_games() {
    let data = Data::new();
    data.sit(STUDY, person("P1"), [1, 7, 3, 7]);
    data.sit(STUDY, person("P2"), [3, 7, 3, 7]);
    data.sit(STUDY, person("P3"), [1, 7, 7, 7]);
    // The means 2, 3 and 4 give 3 ± 4.303 / √3. Within participants, it is 1 / √2 as wide.
    let expected = [
        "slow|3|3.00|1.00|[0.52, 5.48]|[1.24, 4.76]",
        "fast|3|7.00|0.00|[7.00, 7.00]|[5.24, 8.76]",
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
fn a_game_with_a_goal_has_a_time_to_goal_and_no_survival_time() {
    // Each I fills a row of this board, after falling for 19 steps.
    let with_goal = "sequence = \"I\"\nwidth = 4\nrotation = \"srs\"\nline_goal = 3";
    let page = one_person(&STUDY.replace("sequence = \"O\"", with_goal));
    assert_eq!(
        rows(&page, "goal-reached"),
        ["slow|1|0.00|–|–|0|0|2", "fast|1|100.00|–|–|2|0|0"]
    );
    assert_eq!(
        rows(&page, "time-to-goal"),
        ["slow|0|–|–|–", "fast|1|5.70|–|–"]
    );
    assert!(!page.contains("Survival"));

    let page = one_person(&STUDY.replace("name = \"fast\"", "name = \"fast\"\nline_goal = 3"));
    assert_eq!(rows(&page, "survival"), ["slow|1|20.00|–|–|2|2"]);
    assert_eq!(rows(&page, "goal-reached"), ["fast|1|0.00|–|–|0|2|0"]);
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
    let study = grouped();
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
fn a_question_that_names_its_game_is_still_one_question() {
    let page = one_person(&STUDY.replace("Fun?", "Was game {played} fun?"));
    assert_eq!(
        rows(&page, "answer-fun"),
        ["slow|1|2.00|–|–", "fast|1|3.00|–|–"]
    );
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

#[test]
fn a_goal_that_all_or_none_of_three_reached_leaves_doubt() {
    let with_goal = "sequence = \"I\"\nwidth = 4\nrotation = \"srs\"\nline_goal = 3";
    let (study, data) = (STUDY.replace("sequence = \"O\"", with_goal), Data::new());
    for id in ["P1", "P2", "P3"] {
        data.sit(&study, person(id), [1, 2, 1, 2]);
    }
    // Wilson's interval of 0 in 3 ends at z² / (3 + z²).
    let expected = [
        "slow|3|0.00|0.00|[0.00, 56.15]|0|0|6",
        "fast|3|100.00|0.00|[43.85, 100.00]|6|0|0",
    ];
    assert_eq!(rows(&data.page(), "goal-reached"), expected);
}
