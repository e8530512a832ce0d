use std::{collections::BTreeSet, fs};

use crate::script::Script;

#[test]
fn the_manual_lists_the_columns_of_the_codebook_and_no_others() {
    let codebook = Script::new("").table("codebook");
    // The columns of the summary are named after a study's conditions and questions.
    let fixed = codebook.0.iter().filter(|row| row["table"] != "summary");
    let described = fixed.map(|row| {
        let name = match row["column"].rsplit_once('_') {
            Some((series, x)) if x.parse::<u8>().is_ok() => format!("{series}_N"),
            _ => row["column"].clone(),
        };
        format!(
            "| `{name}` | {} | {} | {} |",
            row["type"], row["unit"], row["description"]
        )
    });
    let described: BTreeSet<String> = described.collect();
    let manual = fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../docs/researchers/tables.md"
    ))
    .unwrap();
    let lines = manual.lines().skip_while(|line| *line != "## Columns");
    let listed: BTreeSet<String> = lines
        .filter(|line| line.starts_with("| `"))
        .map(Into::into)
        .collect();
    let differences: Vec<_> = described.symmetric_difference(&listed).collect();
    assert!(
        differences.is_empty(),
        "only in one of docs/researchers/tables.md and the codebook: {differences:#?}"
    );
}

#[test]
fn the_codebook_names_each_column_of_each_table_once() {
    let mut script = Script::new("");
    script.taps("Space");
    let codebook = script.table("codebook");
    for table in ["participants", "games", "pieces", "keys"] {
        let described = codebook.0.iter().filter(|row| row["table"] == table);
        let mut described: Vec<_> = described.map(|row| row["column"].clone()).collect();
        let mut present: Vec<_> = script.table(table).0.swap_remove(0).into_keys().collect();
        described.sort();
        present.sort();
        assert_eq!(described, present);
    }
}
