//! Scales and attention checks in the tables and the report.

use fourfive_analysis::Options;
use fourfive_study::{Answer, Input};

use crate::data::{Data, count, person, rows};

const STUDY: &str = "name = 's'
    scale = [{ name = 'joy', items = ['fun', 'dull'], reversed = ['dull'] }]
    attention = { allowed_failures = 0 }
    analysis = { primary = 'joy' }
    [[step]]
    type = 'questionnaire'
    [[step.question]]
    type = 'grid'
    items = [{ id = 'fun', text = 'Fun' }, { id = 'dull', text = 'Dull' }, { id = 'read', text = '2', expected = 2 }]
    [[step.question]]
    id = 'on'
    type = 'checkboxes'
    text = 'On what?'
    options = ['Phone', 'Desk']";

/// The last of four fails the check.
fn data() -> Data {
    let data = Data::new();
    for (id, ratings) in [
        ("A", [1, 6, 2]),
        ("B", [4, 5, 2]),
        ("C", [7, 1, 2]),
        ("D", [7, 7, 7]),
    ] {
        let mut answers = Vec::from(ratings.map(|it: u8| Answer::Number(it.into())));
        answers.push(Answer::Ticked(vec!["Desk".into()]));
        data.sit_with(
            STUDY,
            person(id),
            [0; 4],
            vec![(1, Input::Answers(answers))],
        );
    }
    data
}

fn columns(data: &Data, table: &str, names: [&str; 2], options: Options) -> Vec<String> {
    let rows = data.table(table, options).into_iter();
    rows.map(|row| names.map(|name| row[name].clone()).join("|"))
        .collect()
}

#[test]
fn a_scale_is_scored_and_its_alpha_leaves_out_whoever_failed_a_check() {
    let (data, options) = (data(), Options::default());
    assert_eq!(
        columns(&data, "scores", ["score", "exclusion_reason"], options),
        ["1.5|", "3.5|", "7|", "4|inattentive"]
    );
    assert_eq!(
        columns(&data, "summary", ["subject", "joy"], options),
        ["sub-A|1.5", "sub-B|3.5", "sub-C|7"]
    );
    assert_eq!(
        columns(&data, "answers", ["option", "value"], options)[3..5],
        ["Phone|0", "Desk|1"]
    );
    // The items' variances are 9 and 7, and that of their sum is 31.
    let page = data.page();
    assert!(rows(&page, "reliability")[0].starts_with("joy|time 1|2|3|0.97|"));
    assert_eq!(count(&page, "Failed attention checks"), 1);
    assert!(page.contains("1 failed an attention check; whoever did was left out."));
    let lenient = Options {
        allowed_failures: Some(1),
        ..options
    };
    assert_eq!(
        columns(
            &data,
            "participants",
            ["failed_checks", "included"],
            lenient
        )[3],
        "1|TRUE"
    );
}
