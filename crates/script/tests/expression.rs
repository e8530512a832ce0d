//! Logs are checked by working their expressions out again, so no value here may ever change.

use fourfive_script::{Expression, Fact};

fn value(text: &str) -> Result<Fact, String> {
    Expression::new(text)?.evaluate(|name| match name {
        "answers.hours" => Fact::Number(2.5),
        "answers.left-handed" => Fact::Text("No".into()),
        "answers.devices" => Fact::List(vec!["Phone".into(), "Tablet".into()]),
        _ => Fact::Nothing,
    })
}

fn assert_true(texts: &[&str]) {
    for text in texts {
        assert_eq!(value(text), Ok(Fact::Bool(true)), "{text}");
    }
}

#[test]
fn decimals_are_exact() {
    assert_true(&[
        "answers.hours > 2 && answers.hours < 3 && answers.hours != 2",
        "answers.hours == 2.5 && answers.hours >= 2.50 && answers.hours <= 5 / 2",
        "0.1 + 0.2 == 0.3 && 1 / 3 * 3 == 1 && 1 / -2 == -0.5",
        "7 % 2 == 1 && -1 % 3 == 2",
        "round(2.5) == 3 && round(2.49) == 2 && floor(-2.5) == -3 && ceiling(2.1) == 3",
        "min(2, answers.hours) == 2 && max(2, answers.hours) == 2.5 && abs(-3) == 3",
    ]);
    assert_eq!(value("415 * 80 / 100 + 0.5"), Ok(Fact::Number(332.5)));
}

#[test]
fn operators_keep_their_precedence() {
    assert_true(&[
        "2 + 3 * 4 == 14 && 10 - 3 - 2 == 5 && 8 / 4 / 2 == 1 && -2 + 3 == 1",
        "true || false && false",
        "!false && 1 < 2 == true",
        "(missing ?? 4 + 1) == 5 && (2 ?? 4 + 1) == 2 && missing ?? 4 > 3",
        "1 + 1 in [2] && 3 !in [1, 2]",
        "(if 1 > 2 { 10 } else if 1 > 0 { 20 } else { 30 }) == 20",
        "true || 1 / 0 > 0",
    ]);
}

#[test]
fn texts_and_lists_can_be_compared_and_searched() {
    assert_true(&[
        r#"answers["left-handed"] == 'No' && answers['left-handed'] != "no""#,
        "answers['left-handed'] in ['No', 'Both'] && 'o' in answers['left-handed']",
        "'Phone' in answers.devices && 'Pho' !in answers.devices",
    ]);
}

#[test]
fn nothing_is_neither_less_nor_more_than_a_number() {
    assert_true(&[
        "!(missing < 18) && !(missing >= 18) && missing != 18 && missing != 'No'",
        "missing == () && answers.hours != () && missing * 2 == ()",
        "'Phone' !in missing && missing !in [1, 2]",
    ]);
}

#[test]
fn a_mistake_is_an_error_with_its_cause() {
    let (deep, huge) = (
        "(".repeat(90) + "1" + ")".repeat(90).as_str(),
        ["1e15"; 4].join("*"),
    );
    for (text, cause) in [
        ("", "1 to 200"),
        ("age = 18", "write =="),
        ("age > 18 and age < 65", "write &&"),
        ("age >", "missing or out of place"),
        ("age == 'x", "closing quote"),
        ("sleep(5)", "no function sleep"),
        ("1 / (answers.hours - 2.5)", "divides by zero"),
        ("answers.hours == '2.5'", "compares a number with text"),
        ("'a' < 'b'", "< takes numbers, not text"),
        ("18 < answers.hours < 65", "< takes numbers"),
        ("answers.hours == 1 || 2", "whole comparison"),
        ("min(1)", "too many or too few"),
        (&deep, "too deeply"),
        (&huge, "too many digits"),
    ] {
        let error = value(text).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
}
