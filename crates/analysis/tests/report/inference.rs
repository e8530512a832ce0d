//! The tests that a design calls for. Their values are worked out by hand.

use crate::data::{Data, STUDY, grouped, person, rows};

const PLAN: &str = "
[analysis]
primary = 'fun'
[[analysis.contrast]]
name = 'speed <b>'
weights = { fast = 1, slow = -1 }
";

/// Fast games are rated 1, 2 and 3 higher.
fn three_people(study: &str) -> Data {
    let data = Data::new();
    data.sit(study, person("P1"), [1, 2, 1, 2]);
    data.sit(study, person("P2"), [3, 5, 3, 5]);
    data.sit(study, person("P3"), [2, 5, 2, 5]);
    data
}

/// The test and term of each row about `measure`.
fn tests(data: &Data, measure: &str) -> Vec<String> {
    let csv = data.statistics();
    let rows = csv.lines().map(|line| Vec::from_iter(line.split(',')));
    let own = rows.filter(|row| row[0] == measure);
    own.map(|row| row[1..3].join(" ")).collect()
}

#[test]
fn two_conditions_get_a_paired_test_and_the_plan_comes_first() {
    let data = three_people(&format!("{STUDY}{PLAN}"));
    let csv = data.statistics();
    let columns =
        "measure,test,term,statistic,df1,df2,p,p_adjusted,effect,effect_low,effect_high,n";
    // t = -2 / (1 / √3).
    assert!(
        csv.starts_with(&format!("{columns}\nfun,paired-t,slow - fast,-3.4641")),
        "{csv}"
    );
    assert!(csv.contains("fun,wilcoxon,slow - fast,0,"));
    assert!(csv.contains("fun,within-contrast,planned: speed <b>,3.4641"));
    assert!(csv.contains("fun,rm-correlation,pile_height,"));
    let page = data.page().replace('\u{a0}', " ");
    let sentence = "slow (M = 2.00, SD = 1.00) and fast (M = 4.00, SD = 1.73) did not differ \
        significantly, <i>t</i>(2) = -3.46, <i>p</i> = .074, <i>d</i><sub>z</sub> = -2.00";
    assert!(page.find(sentence).unwrap() < page.find("Exploratory").unwrap());
    assert!(page.contains("named fun as the primary measure") && !page.contains("<b>"));
}

#[test]
fn values_that_do_not_vary_get_a_sentence_and_no_row() {
    let data = three_people(STUDY);
    assert!(rows(&data.page(), "overview")[0].starts_with("lines|slow - fast|The values, or"));
    assert!(tests(&data, "lines").is_empty());
}

#[test]
fn whoever_lacks_a_condition_is_left_out_and_counted() {
    let data = three_people(STUDY);
    data.sit(STUDY, person("P4"), [7; 4]);
    data.drop_out("P4", 3);
    let page = data.page();
    let overview = rows(&page, "overview");
    let fun = overview.last().unwrap();
    assert!(fun.contains("-3.46") && fun.ends_with("|3 of 4"), "{fun}");
    assert!(page.contains("This leaves out 1 participant"));
}

#[test]
fn groups_and_conditions_get_a_mixed_anova() {
    let data = Data::new();
    for (index, fast) in [2, 3, 5, 4, 7, 7].into_iter().enumerate() {
        let slow = 1 + index as u8 / 3;
        data.sit(
            &grouped(),
            person(&format!("P{}", index + 1)),
            [slow, fast, slow, fast],
        );
    }
    let mut found = tests(&data, "fun");
    found.retain(|test| test.starts_with("mixed-anova"));
    found.sort();
    let terms = ["condition", "group", "group:condition"];
    assert_eq!(found, terms.map(|term| format!("mixed-anova {term}")));
}

#[test]
fn a_question_asked_before_and_after_has_a_change() {
    let ask = "[[step]]\ntype = 'questionnaire'\nquestion = [{ id = 'mood', type = 'likert', text = 'Mood' }]\n";
    let (conditions, _) = STUDY.split_once("[[step]]").unwrap();
    let study = format!("{conditions}{ask}[[step]]\ntype = 'games'\n{ask}");
    let data = Data::new();
    for (id, after) in [("P1", 2), ("P2", 3), ("P3", 4)] {
        data.sit(&study, person(id), [1, after, 0, 0]);
    }
    assert!(
        data.statistics()
            .contains("mood_change,paired-t,later - first,3.4641")
    );
    assert!(data.page().contains("mood_time_1</td>"));
}

#[test]
fn a_plan_that_is_added_later_splits_no_sample_and_is_marked() {
    let data = three_people(STUDY);
    data.sit(&format!("{STUDY}{PLAN}"), person("P4"), [1; 4]);
    let page = data.page();
    assert!(page.contains("after data collection had begun") && !page.contains("part-2"));
}
