//! Rows as the bytes of a file, so that they can be made on any thread and then merely appended.

use std::io::Write;

use crate::column::{Column, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// RFC 4180, with line feeds.
    Csv,
    /// The same with an apostrophe before every text, which a program can therefore take off again.
    Marked,
    /// As BIDS wants it.
    Tsv,
    /// The XML of a worksheet, a row to a line.
    Sheet,
}

#[derive(Clone)]
pub(crate) struct Rows {
    dialect: Dialect,
    bytes: Vec<u8>,
    count: usize,
}

/// The cells that stand before and after its own in every row about one game.
pub(crate) struct SharedCells {
    pub(crate) before: Rows,
    pub(crate) after: Rows,
}

impl SharedCells {
    pub(crate) fn around(&self, row: &mut Rows, own: impl FnOnce(&mut Rows)) {
        row.append(&self.before);
        own(row);
        row.append(&self.after);
    }
}

impl Rows {
    pub(crate) const fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            bytes: Vec::new(),
            count: 0,
        }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) const fn count(&self) -> usize {
        self.count
    }

    /// Adds a row, whose cells `fill` gives.
    pub(crate) fn row(&mut self, fill: impl FnOnce(&mut Self)) {
        if self.dialect == Dialect::Sheet {
            self.bytes.extend(b"<row>");
            fill(self);
            self.bytes.extend(b"</row>");
        } else {
            fill(self);
            // Every cell ends with a separator.
            self.bytes.pop();
        }
        self.bytes.push(b'\n');
        self.count += 1;
    }

    /// Adds whole rows, or cells that many rows share.
    pub(crate) fn append(&mut self, other: &Self) {
        self.bytes.extend_from_slice(&other.bytes);
        self.count += other.count;
    }

    pub(crate) fn cells<Row>(&mut self, columns: &[Column<Row>], row: &Row) {
        for column in columns {
            let value = (column.value)(row);
            debug_assert!(column.heading.kind.admits(value), "{}", column.heading.name);
            self.cell(value);
        }
    }

    /// As [`Self::cells`], for columns that only a BIDS data set has.
    pub(crate) fn bids_cells<Row>(&mut self, columns: &[Column<Row>], row: &Row) {
        if self.dialect == Dialect::Tsv {
            self.cells(columns, row);
        }
    }

    pub(crate) fn cell(&mut self, value: Value<'_>) {
        let out = &mut self.bytes;
        let separator = match self.dialect {
            Dialect::Csv | Dialect::Marked => b',',
            Dialect::Tsv => b'\t',
            Dialect::Sheet => return sheet_cell(out, value),
        };
        match (value, self.dialect) {
            (Value::Missing, Dialect::Tsv) => out.extend(b"n/a"),
            (Value::Missing, _) => {}
            // R takes only this spelling for a logical value, and pandas takes it too.
            (Value::Boolean(true), _) => out.extend(b"TRUE"),
            (Value::Boolean(false), _) => out.extend(b"FALSE"),
            (Value::Integer(value), _) => integer(out, value),
            (Value::Number(value), _) => number(out, value),
            // BIDS tools split at every tab and line break, quoted or not.
            (Value::Text(text), Dialect::Tsv)
                if has(text, |b| matches!(b, b'\t' | b'\n' | b'\r')) =>
            {
                delimited_text(out, &text.replace(['\t', '\n', '\r'], " "), separator);
            }
            (Value::Text(text), Dialect::Marked) if !text.is_empty() => {
                delimited_text(out, &format!("'{text}"), separator);
            }
            (Value::Text(text), _) => delimited_text(out, text, separator),
        }
        out.push(separator);
    }
}

/// Like `any`, but with no early exit, which lets it look at many bytes at once.
fn has(text: &str, is_special: impl Fn(u8) -> bool) -> bool {
    text.bytes()
        .fold(false, |found, byte| found | is_special(byte))
}

fn integer(out: &mut Vec<u8>, value: i64) {
    match u8::try_from(value) {
        Ok(digit @ 0..10) => out.push(b'0' + digit),
        _ => out.extend(itoa::Buffer::new().format(value).as_bytes()),
    }
}

fn number(out: &mut Vec<u8>, value: f64) {
    write!(out, "{value}").expect("writing to memory cannot fail");
}

/// Whether a spreadsheet would run `text` as a formula. Some skip white space before one, and East
/// Asian ones take the wide forms of the signs.
fn is_formula(text: &str) -> bool {
    let text = text.trim();
    let is_number = || {
        !text.contains(|c: char| c.is_alphabetic() && !matches!(c, 'e' | 'E'))
            && text.parse::<f64>().is_ok()
    };
    text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && !is_number()
}

fn delimited_text(out: &mut Vec<u8>, text: &str, separator: u8) {
    if is_formula(text) {
        return delimited_text(out, &format!("'{text}"), separator);
    }
    if has(text, |byte| {
        byte == separator || matches!(byte, b'"' | b'\n' | b'\r')
    }) {
        out.extend(format!("\"{}\"", text.replace('"', "\"\"")).as_bytes());
    } else {
        out.extend(text.as_bytes());
    }
}

fn sheet_cell(out: &mut Vec<u8>, value: Value<'_>) {
    match value {
        Value::Missing => out.extend(b"<c/>"),
        Value::Boolean(true) => out.extend(br#"<c t="b"><v>1</v></c>"#),
        Value::Boolean(false) => out.extend(br#"<c t="b"><v>0</v></c>"#),
        Value::Integer(value) => {
            out.extend(b"<c><v>");
            integer(out, value);
            out.extend(b"</v></c>");
        }
        Value::Number(value) => {
            out.extend(b"<c><v>");
            number(out, value);
            out.extend(b"</v></c>");
        }
        Value::Text(text) => {
            // Style 1 is the text format, under which `=1+1` stays text even when it is edited.
            out.extend(br#"<c s="1" t="inlineStr"><is><t"#);
            if text.trim().len() < text.len() {
                out.extend(br#" xml:space="preserve""#);
            }
            out.push(b'>');
            sheet_text(out, text);
            out.extend(b"</t></is></c>");
        }
    }
}

/// Besides XML's escapes, a workbook writes `_x0007_` for a character that XML cannot hold.
fn sheet_text(out: &mut Vec<u8>, text: &str) {
    if !has(text, |byte| {
        matches!(byte, ..b' ' | b'&' | b'<' | b'>' | b'_' | 0xef)
    }) {
        return out.extend(text.as_bytes());
    }
    let reads_as_escape = |at: usize| match text.as_bytes().get(at..at + 7) {
        Some([b'_', b'x', digits @ .., b'_']) => digits.iter().all(u8::is_ascii_hexdigit),
        _ => false,
    };
    for (at, c) in text.char_indices() {
        let code = u32::from(c);
        match c {
            '&' | '<' | '>' | '\t' | '\n' | '\r' => out.extend(format!("&#{code};").as_bytes()),
            '_' if reads_as_escape(at) => out.extend(b"_x005F_"),
            ..' ' | '\u{fffe}' | '\u{ffff}' => out.extend(format!("_x{code:04X}_").as_bytes()),
            _ => out.extend(c.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(dialect: Dialect, values: &[Value<'_>]) -> String {
        let mut rows = Rows::new(dialect);
        rows.row(|row| values.iter().for_each(|value| row.cell(*value)));
        String::from_utf8(rows.bytes).unwrap()
    }

    #[test]
    fn text_cannot_break_out_of_its_field() {
        let values = [
            "=a,\"b\"\n\tc".into(),
            Value::Missing,
            0.5.into(),
            (-3i64).into(),
        ];
        assert_eq!(
            row(Dialect::Csv, &values),
            "\"'=a,\"\"b\"\"\n\tc\",,0.5,-3\n"
        );
        assert_eq!(
            row(Dialect::Tsv, &values),
            "\"'=a,\"\"b\"\"  c\"\tn/a\t0.5\t-3\n"
        );
    }

    #[test]
    fn a_formula_gets_an_apostrophe_and_a_number_never_does() {
        for dialect in [Dialect::Csv, Dialect::Tsv] {
            for text in [
                "=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "＝1", "- a list", "-inf",
            ] {
                assert_eq!(row(dialect, &[text.into()]), format!("'{text}\n"));
            }
            for text in ["-3", "+1.5", "-1e3", "a=b", "'tis", "1-2"] {
                assert_eq!(row(dialect, &[text.into()]), format!("{text}\n"));
            }
        }
        assert!(row(Dialect::Sheet, &["=1+1".into()]).contains("<t>=1+1</t>"));
    }

    #[test]
    fn a_worksheet_holds_any_character_and_keeps_a_row_on_one_line() {
        let xml = row(Dialect::Sheet, &[" <好>\n\u{7}_x0041_ a_b".into()]);
        let text = r#"<t xml:space="preserve"> &#60;好&#62;&#10;_x0007__x005F_x0041_ a_b</t>"#;
        assert!(xml.contains(text), "{xml}");
    }
}
