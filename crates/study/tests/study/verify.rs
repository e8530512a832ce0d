use fourfive_study::log::{Checked, Fault, read_game};
use serde_json::{Value, json};

use crate::driver::SessionDriver;

fn check(log: &[u8]) -> Result<Checked, Fault> {
    read_game(log, |_, _| {})
}

fn short_game() -> SessionDriver {
    let mut driver = SessionDriver::in_first_game();
    for key in ["ArrowLeft", "Space", "ArrowUp", "Space"] {
        driver.wait(450);
        driver.tap(key);
    }
    driver.wait(300_000);
    driver
}

fn records() -> Vec<Value> {
    short_game().records("game-01.jsonl", "")
}

fn join(records: &[Value]) -> Vec<u8> {
    records
        .iter()
        .flat_map(|record| format!("{record}\n").into_bytes())
        .collect()
}

fn is_derived(record: &Value) -> bool {
    ["speed", "piece", "lock", "end"]
        .iter()
        .any(|kind| record["type"] == *kind)
}

#[test]
fn one_altered_cell_is_caught_at_its_line() {
    let mut records = records();
    let index = records
        .iter()
        .position(|record| record["type"] == "piece")
        .unwrap();
    records[index]["grid"][19] = json!("T.........");
    let fault = check(&join(&records)).unwrap_err();
    let cause =
        r#"row 20 of the grid (from the top) is "T.........", but the replay gives "..........""#;
    assert_eq!(
        (fault.line, fault.cause.as_str()),
        (index as u64 + 1, cause)
    );
}

#[test]
fn every_field_of_every_derived_record_is_compared() {
    let records = records();
    for (index, record) in records
        .iter()
        .enumerate()
        .filter(|(_, record)| is_derived(record))
    {
        for (field, value) in record
            .as_object()
            .unwrap()
            .iter()
            .filter(|(field, _)| *field != "type")
        {
            let mut altered = records.clone();
            altered[index][field] = match value {
                Value::Number(number) => json!(number.as_u64().unwrap() + 1),
                Value::Bool(flag) => json!(!flag),
                Value::Array(items) => json!(items.iter().chain([&json!(1)]).collect::<Vec<_>>()),
                _ => json!(if value == "O" { "I" } else { "O" }),
            };
            assert_eq!(
                check(&join(&altered)).unwrap_err().line,
                index as u64 + 1,
                "{field}"
            );
        }
    }
}

#[test]
fn a_missing_or_doubled_record_is_caught() {
    let records = records();
    for index in (0..records.len() - 1).filter(|index| is_derived(&records[*index])) {
        let (mut fewer, mut more) = (records.clone(), records.clone());
        more.insert(index, fewer.remove(index));
        assert_eq!(check(&join(&fewer)).unwrap_err().line, index as u64 + 1);
        assert_eq!(check(&join(&more)).unwrap_err().line, index as u64 + 2);
    }
}

#[test]
fn a_log_cut_at_any_byte_is_interrupted_not_wrong() {
    let log = short_game().text("game-01.jsonl");
    for length in (0..3500).chain(log.len() - 120..log.len() - 1) {
        let cut = &log.as_bytes()[..length];
        let checked = check(cut).unwrap_or_else(|fault| panic!("at {length}: {fault}"));
        let whole_lines = length == 0 || log.as_bytes()[length - 1..=length].contains(&b'\n');
        assert_eq!(
            (checked.complete, checked.torn_lines.is_empty()),
            (false, whole_lines)
        );
    }
    let zeroed = [&log.as_bytes()[..2000], &[0; 300]].concat();
    assert!(check(&zeroed).unwrap().torn_lines.len() == 1);
}

#[test]
fn unknown_fields_and_types_and_other_line_ends_are_passed_over() {
    let mut records = records();
    records
        .iter_mut()
        .for_each(|record| record["gaze"] = json!([1, 2]));
    records.insert(1, json!({"type": "blink", "t_us": 0}));
    let text = String::from_utf8(join(&records)).unwrap();
    let resaved = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    assert!(check(resaved.as_bytes()).unwrap().complete);
}

#[test]
fn what_is_not_a_log_is_refused_with_its_cause() {
    let header = |field: &str, value: Value| {
        let mut records = records();
        *records[0].pointer_mut(field).unwrap() = value;
        join(&records)
    };
    for (log, cause) in [
        (b"hello".to_vec(), "not a valid record"),
        (b"\xff\xfe\n".to_vec(), "not UTF-8"),
        (join(&records()[1..]), "begins with a header"),
        (header("/format", json!(2)), "format 2"),
        (
            header("/rules/width", json!(99)),
            "width must be from 4 to 16",
        ),
        (header("/dealer", json!("other")), "dealer is \"other\""),
    ] {
        let fault = check(&log).unwrap_err();
        assert!(fault.line == 1 && fault.cause.contains(cause), "{fault}");
    }
}
