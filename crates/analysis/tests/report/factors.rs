//! Factors in the tables and the tests.

use fourfive_analysis::Options;
use fourfive_study::Study;

use crate::data::{Data, person};

const STUDY: &str = "name = 's'
    defaults = { time_limit_s = 1 }
    step = [{ type = 'games', after_each = { type = 'questionnaire', question = { id = 'fun', type = 'likert', text = 'Fun?' } } }]
    factor = [
        { name = 'pace', levels = ['slow', 'fast'] },
        { name = 'view', levels = ['near', 'far'] },
        { name = 'room', levels = ['a', 'b'], between = true },
    ]
    [analysis]
    primary = 'fun'
    contrast = { name = 'c', factor = 'pace', weights = { fast = 1, slow = -1 } }";

#[test]
fn each_factor_is_a_column_and_a_term_with_its_interactions() {
    let data = Data::new();
    // Fast games are rated 1, 2, 3, 2, 2 and 2 higher.
    data.sit(STUDY, person("P1"), [1, 2, 3, 2]);
    data.sit(STUDY, person("P2"), [2, 2, 3, 5]);
    data.sit(STUDY, person("P3"), [1, 1, 5, 3]);
    data.sit(STUDY, person("P4"), [3, 1, 4, 4]);
    data.sit(STUDY, person("P5"), [2, 3, 4, 5]);
    data.sit(STUDY, person("P6"), [1, 3, 4, 4]);
    let games = data.table("games", Options::default());
    assert_eq!(
        ["pace", "view", "room"].map(|name| &games[5][name]),
        ["slow", "far", "b"]
    );
    let summary = data.table("summary", Options::default());
    assert_eq!(
        [&summary[1]["room"], &summary[1]["fun_fast_far"]],
        ["b", "5"]
    );

    let csv = data.statistics();
    let rows = Vec::from_iter(csv.lines().map(|line| Vec::from_iter(line.split(','))));
    let statistic = |term: &str| {
        let row = rows.iter().find(|row| row[0] == "fun" && row[2] == term);
        row.expect(term)[3].parse::<f64>().unwrap()
    };
    // The mean difference is 2, with a sum of squares of 2 within the groups.
    assert!((statistic("pace") - 48.0).abs() < 1e-3, "{csv}");
    assert!((statistic("planned: c") - 60f64.sqrt()).abs() < 1e-3);
    for term in ["room", "view", "pace:view", "room:pace:view"] {
        assert!(statistic(term) >= 0.0);
    }
    assert!(data.page().contains("crossed the factors pace (within"));
}

#[test]
fn no_factor_can_have_the_name_of_a_column() {
    let data = Data::new();
    data.sit(crate::data::STUDY, person("P1"), [1; 4]);
    let codebook = data.table("codebook", Options::default());
    for row in codebook.iter().filter(|row| row["table"] != "summary") {
        let file = STUDY.replace("view", &row["column"]);
        let mistake = Study::parse(file.as_bytes(), &|_| Ok(Vec::new())).err();
        assert!(
            mistake.is_some_and(|it| it.cause.contains("is taken")),
            "add {} to crates/study/src/file/column_names.txt",
            row["column"]
        );
    }
}
