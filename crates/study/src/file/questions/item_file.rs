//! Items in a CSV file, as a spreadsheet saves it.

use super::Item;

/// Any other column is the researcher's own.
const COLUMNS: [&str; 4] = ["id", "text", "required", "expected"];

/// A row's number in the spreadsheet, from 1, and its cells.
type Row = (usize, Vec<String>);
/// A row's number, and what is wrong with it.
pub(super) type RowFault = (usize, String);

pub(super) struct ItemFile {
    pub(super) items: Vec<(usize, Item)>,
    /// The columns that were not read.
    pub(super) unread: Vec<String>,
}

pub(super) fn read(text: &str) -> Result<ItemFile, RowFault> {
    for delimiter in *b",;\t" {
        let (rows, open_quote) = rows(text, delimiter)?;
        let has = |cells: &[String], name| cells.iter().any(|it| it.eq_ignore_ascii_case(name));
        // A title may stand above the header.
        let is_header = |(_, cells): &Row| has(cells, "id") && has(cells, "text");
        let Some(at) = rows.iter().position(is_header) else {
            continue;
        };
        if let Some(row) = open_quote {
            return Err((row, "a quotation mark opens a cell and never closes".into()));
        }
        return table(&rows[at], &rows[at + 1..]);
    }
    Err((1, "no row names the columns id and text; add one".into()))
}

fn table((number, header): &Row, rows: &[Row]) -> Result<ItemFile, RowFault> {
    let names: Vec<_> = header.iter().map(|name| name.to_lowercase()).collect();
    let is_doubled = |name: &&str| names.iter().filter(|other| other == name).count() > 1;
    if let Some(name) = COLUMNS.into_iter().find(is_doubled) {
        return Err((*number, format!("two columns are called {name}")));
    }
    let mut items = Vec::new();
    for (number, cells) in rows {
        let item = item(&names, cells).map_err(|cause| (*number, cause))?;
        items.push((*number, item));
    }
    if items.is_empty() {
        return Err((*number, "no item follows the columns' names".into()));
    }
    let unread = names.into_iter();
    let unread = unread.filter(|name| !name.is_empty() && !COLUMNS.contains(&name.as_str()));
    Ok(ItemFile {
        items,
        unread: unread.collect(),
    })
}

fn item(names: &[String], cells: &[String]) -> Result<Item, String> {
    // A column without a name before the id is the row number that R and pandas write.
    let named = names.iter().rposition(|name| !name.is_empty()).unwrap_or(0);
    if let Some(extra) = cells.iter().skip(named + 1).find(|cell| !cell.is_empty()) {
        return Err(format!(
            "{extra:?} is in no column; put quotation marks around a text with a comma or semicolon"
        ));
    }
    let [id, text, required, expected] = COLUMNS.map(|column| {
        let cell = cells.get(names.iter().position(|name| name == column)?)?;
        (!cell.is_empty()).then(|| cell.clone())
    });
    let flag = |word: String| match word.to_lowercase().as_str() {
        "true" | "yes" | "1" => Ok(true),
        "false" | "no" | "0" => Ok(false),
        _ => Err(format!("required must be yes or no, not {word:?}")),
    };
    Ok(Item {
        id: id.ok_or("the id is empty")?,
        text: text.ok_or("the text is empty")?,
        required: required.map(flag).transpose()?,
        expected: expected.map(|word| vec![word]),
    })
}

/// The rows that are not blank, and the number of one whose quotation mark never closes.
#[cfg(not(target_arch = "wasm32"))]
fn rows(text: &str, delimiter: u8) -> Result<(Vec<Row>, Option<usize>), RowFault> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut rows, mut number, mut open_quote) = (Vec::new(), 0, None);
    let (mut record, mut start) = (csv::StringRecord::new(), 0);
    while (reader.read_record(&mut record)).map_err(|error| (number + 1, error.to_string()))? {
        let end = reader.position().byte() as usize;
        let raw = &text.as_bytes()[std::mem::replace(&mut start, end)..end];
        // The reader passes over empty lines, which a spreadsheet counts.
        number += 1 + raw.iter().take_while(|byte| **byte == b'\n').count();
        let quotes = raw.iter().filter(|byte| **byte == b'"').count();
        if quotes % 2 == 1 && record.iter().any(|cell| cell.contains('\n')) {
            open_quote = open_quote.or(Some(number));
        }
        let cells: Vec<_> = record.iter().map(|cell| cell.trim().to_owned()).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            rows.push((number, cells));
        }
    }
    Ok((rows, open_quote))
}

/// A page gets its study with the items in it, and is spared the reader's weight.
#[cfg(target_arch = "wasm32")]
fn rows(_: &str, _: u8) -> Result<(Vec<Row>, Option<usize>), RowFault> {
    Err((1, "a browser cannot read a file of items".into()))
}
