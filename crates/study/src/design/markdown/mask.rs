//! Keeps a participant's words from being read as marks, wherever in a text they are put.
//!
//! A backslash would show inside code, and would not stop an address from becoming a link.

/// ASCII punctuation is moved this far, into a private-use plane, while the text is parsed.
const SHIFT: u32 = 0xf_0000;

/// `text` on one line, with nothing that Markdown obeys.
pub(crate) fn masked(text: &str) -> String {
    let mask = |c: char| {
        let moved = char::from_u32(u32::from(c) + SHIFT);
        moved.filter(|_| c.is_ascii_punctuation()).unwrap_or(c)
    };
    let words: Vec<_> = text.split_whitespace().collect();
    words.join(" ").chars().map(mask).collect()
}

fn original(c: char) -> Option<char> {
    char::from_u32(u32::from(c).checked_sub(SHIFT)?).filter(char::is_ascii_punctuation)
}

pub(crate) fn unmasked(text: &str) -> String {
    text.chars().map(|c| original(c).unwrap_or(c)).collect()
}

/// An address, in which masked characters can be no part of its structure.
pub(super) fn encoded(address: &str) -> String {
    let encode = |c| original(c).map_or(String::from(c), |c| format!("%{:02X}", u32::from(c)));
    address.chars().map(encode).collect()
}
