//! Grids, check-boxes, files of items, shuffling, attention checks and scales.

use std::collections::{BTreeMap, BTreeSet};

use fourfive_study::{Answer, Fact, Input, Loaded, Mistake, Screen, Study, log::SessionCheck};
use serde_json::json;

use crate::{
    driver::{SessionDriver, load, study},
    resume::resume,
};

const GRID: &str = "name = 's'
[[step]]
type = 'questionnaire'
[[step.question]]
type = 'grid'
labels = ['Never', 'Seldom', 'Often', 'Always']
";

fn with_items(csv: &[u8]) -> Result<Loaded, Mistake> {
    Study::parse(format!("{GRID}file = 'items.csv'").as_bytes(), &|_| {
        Ok(csv.into())
    })
}

fn shown(driver: &SessionDriver) -> Vec<String> {
    let Screen::Questions(form) = driver.session.screen() else {
        panic!("no questions are shown");
    };
    form.questions.iter().map(|it| it.id.clone()).collect()
}

#[test]
fn items_are_read_as_spreadsheets_save_them() {
    let inline =
        "items = [{ id = 'a', text = 'Süß, \"nett\"' }, { id = 'b', text = 'B', expected = 2 }]";
    let expected = study(&format!("{GRID}{inline}"));
    let tabs = "\u{feff}id\ttext\texpected\r\na\t\"Süß, \"\"nett\"\"\"\r\nb\tB\t2\r\n";
    for csv in [
        "id,text,expected\na,\"Süß, \"\"nett\"\"\",\nb,B,2".into(),
        "\u{feff}My items;;\r\n\r\nText;ID;Expected;\r\nSüß, \"nett\"; a ;;\r\n;;;\r\nB;b;Seldom;\r\n".into(),
        tabs.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    ] {
        assert_eq!(with_items(&csv).unwrap().study, expected);
    }
}

#[test]
fn a_mistake_in_a_file_of_items_names_the_file_and_the_row() {
    for (csv, cause) in [
        (
            "id,text\n\n\na,\"Two\nlines\"\nA,Again",
            "row 5: the id \"A\" is already used",
        ),
        (
            "id,text\na,Fun, mostly",
            "row 2: \"mostly\" is in no column",
        ),
        ("id,text\na,\"Fun\nb,Dull\n", "row 2: a quotation mark"),
        ("id,text,expected\na,A,5", "row 2: expected must be"),
        ("id,text\r\n\r\na,", "row 3: the text is empty"),
        ("a,Fun", "row 1: no row names the columns"),
    ] {
        let mistake = with_items(csv.as_bytes()).unwrap_err().to_string();
        assert!(
            mistake.starts_with(&format!("7: items.csv, {cause}")),
            "{mistake}"
        );
    }
}

#[test]
fn a_scale_that_cannot_be_scored_is_refused_at_its_line() {
    let questions = "name = 's'
        step = [{ type = 'questionnaire', question = [{ id = 'a', type = 'likert', text = '?' }, \
        { id = 'n', type = 'number', text = '?' }, { id = 't', type = 'text', text = '?' }] }]
        [[scale]]";
    for (scale, line, cause) in [
        ("name = 'x'\nitems = ['a',\n'zz']", 6, "unknown question"),
        ("name = 'x'\nitems = ['a', 'a']", 5, "listed twice"),
        (
            "name = 'x'\nitems = ['a', 't']",
            5,
            "not answered with a number",
        ),
        (
            "name = 'x'\nitems = ['a']\nreversed = ['n']",
            6,
            "not among",
        ),
        ("name = 'x'\nitems = ['n']\nreversed = ['n']", 6, "no range"),
        ("name = 'A'\nitems = ['a']", 4, "already used"),
    ] {
        let mistake = load(format!("{questions}\n{scale}")).unwrap_err();
        assert!(
            mistake.line == line && mistake.cause.contains(cause),
            "{mistake}"
        );
    }
}

#[test]
fn a_score_spans_screens_reverses_each_item_on_its_range_and_prorates_a_sum() {
    let screens = "
        [[step]]
        type = 'questionnaire'
        question = [{ type = 'grid', required = false, items = [{ id = 'a', text = '?' }, { id = 'b', text = '?' }] }]
        [[step]]
        type = 'questionnaire'
        question = [{ id = 'c', type = 'slider', text = '?', min = -3, max = 9 }]";
    let scale =
        "scale = [{ name = 'x', items = ['a', 'b', 'c'], reversed = ['b', 'c'], score = 'sum' }]";
    let text = format!("name = 's'\n{scale}{}", screens.repeat(3));
    let mut driver = SessionDriver::new(study(&text), "P1");
    for (first, c, score) in [
        ([Some(2.0), Some(1.0)], 5.0, Fact::Number(2.0 + 7.0 + 1.0)),
        ([None, Some(5.0)], 0.0, Fact::Number((3.0 + 6.0) * 1.5)),
        ([None, None], 0.0, Fact::Nothing),
    ] {
        let first = first.map(|it| it.map_or(Answer::Skipped, Answer::Number));
        driver.send(Input::Answers(first.into()));
        driver.send(Input::Answers(vec![Answer::Number(c)]));
        assert_eq!(driver.session.facts().get("scales.x"), Some(&score));
    }
}

#[test]
fn a_shuffled_order_is_logged_outlasts_a_crash_and_cannot_be_forged() {
    let items = ["a", "b", "c", "d"].map(|id| format!("{{ id = '{id}', text = '?' }}"));
    let last = "[[step.question]]\nid = 'z'\ntype = 'text'\ntext = '?'";
    let study = study(&format!(
        "{GRID}shuffle = true\nitems = [{}]\n{last}",
        items.join(",")
    ));
    let mut orders = BTreeSet::new();
    for number in 1..=12 {
        let mut driver = SessionDriver::new(study.clone(), &format!("P{number}"));
        let (order, log) = (shown(&driver), driver.text("session.jsonl"));
        assert_eq!(
            driver.records("session.jsonl", "order")[0]["questions"],
            json!(order)
        );
        assert_eq!(order[4], "z");
        let files = BTreeMap::from([("session.jsonl".to_owned(), log.clone())]);
        assert_eq!(shown(&resume(study.clone(), files)), order);
        let passes = |log: &str| SessionCheck::read(log.as_bytes(), |_, _| {}).is_ok();
        assert!(passes(&log) && !passes(&log.replace(r#","z"]"#, "]")));
        orders.insert(order);
    }
    assert!(orders.len() > 5);
}

#[test]
fn check_boxes_take_each_option_once_and_in_order() {
    let study = study(
        "name = 's'
        step = [{ type = 'questionnaire', question = [{ id = 'q', type = 'checkboxes', text = '?', options = ['a', 'b'], expected = ['b', 'a'] }] }]",
    );
    let ticked = |list: &str| Answer::Ticked(list.chars().map(String::from).collect());
    let question = study.questions()[0];
    let lists = ["a", "ab", "", "ba", "aa", "c"];
    assert_eq!(
        lists.map(|it| question.accepts(&ticked(it))),
        [true, true, false, false, false, false]
    );
    assert_eq!(
        ["a", "ab"].map(|it| question.passes(&ticked(it))),
        [Some(false), Some(true)]
    );
}

#[test]
fn the_text_of_an_other_is_asked_only_of_those_who_choose_it() {
    let study = study(
        r#"name = 's'
        [[step]]
        type = 'questionnaire'
        question = [
            { id = 'a-1', type = 'checkboxes', text = '?', options = ['x'], other = 'A "new" one', required = false },
            { id = 'b', type = 'choice', text = '?', options = ['x'], other = "It's new" },
        ]"#,
    );
    let session = SessionDriver::new(study, "P1").session;
    let shown = |a, b| session.shown(&[a, Answer::Skipped, b, Answer::Skipped]);
    let (ticked, chosen) = (vec![r#"A "new" one"#.into()], "It's new".into());
    assert_eq!(
        shown(Answer::Ticked(ticked), Answer::Text(chosen)),
        [true; 4]
    );
    for none in [Answer::Skipped, Answer::Ticked(Vec::new())] {
        assert_eq!(shown(none, Answer::Skipped), [true, false, true, false]);
    }
}
