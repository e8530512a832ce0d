//! The planned analysis in a study file.

use crate::driver::{load, study};

const FILE: &str = "name = 's'
    condition = [{ name = 'kind', time_limit_s = 2 }, { name = 'cruel', time_limit_s = 3 }]
    step = [{ type = 'games' }]
    [analysis]
    primary = 'lines'
    [[analysis.contrast]]
    name = 'c'
    weights = { kind = 1, cruel = -1 }";

#[test]
fn a_plan_is_in_the_hash_and_no_plan_leaves_no_trace() {
    let (planned, plain) = (study(FILE), study(FILE.split_once("[analysis]").unwrap().0));
    assert_ne!(planned.hash(), plain.hash());
    assert!(!serde_json::to_string(&plain).unwrap().contains("analysis"));
    assert_eq!(planned.analysis.unwrap().contrasts[0].measure, "lines");
}

#[test]
fn a_plan_that_cannot_be_tested_is_refused_with_its_line() {
    for (from, to, line, says) in [
        ("'lines'", "'linse'", 5, r#"did you mean "lines""#),
        ("'lines'", "'wins'", 5, "unknown measure"),
        ("cruel = -1", "crule = -1", 8, r#"did you mean "cruel""#),
        ("cruel = -1", "cruel = -2", 8, "sum to 0"),
        (
            "name = 'c'",
            "name = 'c'\nfactor = 'group'",
            9,
            "no two groups",
        ),
    ] {
        let mistake = load(FILE.replace(from, to)).unwrap_err();
        assert!(
            mistake.line == line && mistake.cause.contains(says),
            "{mistake}"
        );
    }
}
