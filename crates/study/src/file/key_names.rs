//! Keys as people write them.

use super::{Mistake, reader::Field};

const NAMED: &str = "ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Tab Backspace Escape \
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight Insert Delete Home End PageUp \
    PageDown Comma Period Slash Semicolon Quote Backquote Backslash BracketLeft BracketRight Minus \
    Equal IntlBackslash NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter";

/// The W3C codes that a name, or a list of names, stands for. A digit means both of its keys.
pub(super) fn codes(field: &Field<'_>) -> Result<Vec<String>, Mistake> {
    let mut names: Vec<(String, Vec<String>)> = Vec::new();
    for letter in 'A'..='Z' {
        names.push((letter.into(), vec![format!("Key{letter}")]));
    }
    for digit in 0..=9 {
        names.push((
            digit.to_string(),
            vec![format!("Digit{digit}"), format!("Numpad{digit}")],
        ));
    }
    for side in ["Left", "Right", "Up", "Down"] {
        names.push((side.into(), vec![format!("Arrow{side}")]));
    }
    let mut codes: Vec<_> = names.iter().flat_map(|(_, codes)| codes.clone()).collect();
    codes.extend(
        NAMED
            .split(' ')
            .map(str::to_owned)
            .chain((1..=24).map(|n| format!("F{n}"))),
    );
    names.extend(codes.into_iter().map(|code| (code.clone(), vec![code])));
    let names: Vec<_> = names
        .iter()
        .map(|(name, codes)| (name.as_str(), codes))
        .collect();
    let mut found = Vec::new();
    for item in field.list() {
        found.extend_from_slice(item.one_of("key", &names)?);
    }
    Ok(found)
}
