//! Screening, games that are left out, and settings from results, in the tables and the report.

use fourfive_analysis::Options;

use crate::data::{Data, count, person};

const STUDY: &str = r#"name = "s"
defaults = { time_limit_s = 2 }
condition = [{ name = "a", speed = { model = "fixed", ms_per_row = "answers.skill * 100" } }]
[[step]]
type = "questionnaire"
question = [{ id = "skill", type = "likert", text = "Skill?" }]
[[step]]
type = "end"
when = "answers.skill == 1"
outcome = "screened-out"
[[step]]
type = "games"
when = "answers.skill < 4"
[[step]]
type = "games"
[[step.after_each]]
type = "questionnaire"
question = [{ id = "fun", type = "likert", text = "Was game {played} fun at {ms_per_row}?" }]
"#;

#[test]
fn the_screened_out_are_counted_but_not_included_and_a_skipped_game_is_not_missing() {
    let data = Data::new();
    for skill in [1, 2, 5] {
        data.sit(STUDY, person(&format!("P{skill}")), [skill; 4]);
    }
    let cells = |table: &str, columns: &[&str]| -> Vec<String> {
        let rows = data.table(table, Options::default()).into_iter();
        rows.map(|row| Vec::from_iter(columns.iter().map(|it| &*row[*it])).join(" "))
            .collect()
    };
    assert_eq!(
        cells(
            "participants",
            &["outcome", "exclusion_reason", "games_skipped"]
        ),
        [
            "screened-out screened-out 0",
            "completed  0",
            "completed  1"
        ]
    );
    assert_eq!(
        cells(
            "games",
            &["game", "included", "computed_settings", "start_ms_per_row"]
        ),
        [
            "1 TRUE ms_per_row=200 200",
            "2 TRUE ms_per_row=200 200",
            "2 TRUE ms_per_row=500 500"
        ]
    );
    assert_eq!(
        cells("answers", &["question_text"])[4],
        "Was game 1 fun at 500?"
    );
    let page = data.page();
    assert!(page.contains("1 screened out") && page.contains("(answers.skill * 100) ms per row"));
    assert_eq!(count(&page, "Expressions that failed"), 0);
}
