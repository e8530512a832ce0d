//! Where a line may end.

use std::collections::BTreeSet;

use unicode_linebreak::{BreakClass, break_property, linebreaks};

/// The offsets in `text` at which a line may begin. The rules are Unicode's strict ones, so
/// neither `ー` nor a small kana begins a line.
pub(super) fn breaks(text: &str) -> BTreeSet<usize> {
    let mut breaks: BTreeSet<_> = linebreaks(text).map(|(at, _)| at).collect();
    // Thai, Lao, Khmer and Burmese have no spaces between words, so they need a dictionary.
    let is_unspaced = |c| break_property(u32::from(c)) == BreakClass::ComplexContext;
    let mut from = 0;
    while let Some(start) = text[from..].find(is_unspaced).map(|at| from + at) {
        let length = text[start..].find(|c| !is_unspaced(c));
        from = length.map_or(text.len(), |length| start + length);
        let run = &text[start..from];
        let inner = word_starts(run).into_iter();
        breaks.extend(
            inner
                .filter(|at| (1..run.len()).contains(at))
                .map(|at| start + at),
        );
    }
    breaks
}

#[cfg(not(target_arch = "wasm32"))]
fn word_starts(run: &str) -> Vec<usize> {
    let segmenter = icu_segmenter::LineSegmenter::new_dictionary(Default::default());
    segmenter.segment_str(run).collect()
}

/// The browser's dictionaries, since ours would make the page half as large again.
#[cfg(target_arch = "wasm32")]
fn word_starts(run: &str) -> Vec<usize> {
    let words = crate::platform::dom::words(run).unwrap_or_default();
    let ends = words.iter().scan(0, |end, word| {
        *end += word.len();
        Some(*end)
    });
    ends.collect()
}
