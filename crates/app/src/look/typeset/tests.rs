//! These have no system fonts, so each letter of another script is drawn as a box.

use eframe::egui::{Color32, Context, FontId, RawInput};

use super::*;

thread_local! {
    /// A new one would read the fonts again for each width that a test tries.
    static CONTEXT: Context = {
let ctx = Context::default();
crate::look::theme::install(&ctx);
ctx
};
}

fn laid_out(text: &str, width: f32) -> Arc<Galley> {
    let job = LayoutJob::simple(text.into(), FontId::default(), Color32::WHITE, width);
    let mut galley = None;
    let mut output = CONTEXT
        .with(Context::clone)
        .run_ui(RawInput::default(), |ui| {
            galley = Some(layout(ui, job.clone()));
        });
    output.textures_delta.clear();
    galley.unwrap()
}

/// The characters of each row from left to right.
fn seen(text: &str, width: f32) -> Vec<String> {
    let galley = laid_out(text, width);
    let rows = galley.rows.iter().map(|row| {
        let mut glyphs = row.glyphs.clone();
        glyphs.sort_by(|a, b| (a.pos.x + a.max_x()).total_cmp(&(b.pos.x + b.max_x())));
        let text: String = glyphs.iter().map(|glyph| glyph.chr).collect();
        text.trim().to_owned()
    });
    rows.collect()
}

fn reversed(text: &str) -> String {
    text.chars().rev().collect()
}

#[test]
fn hebrew_and_arabic_run_to_the_left_but_numbers_and_latin_words_do_not() {
    for (text, expected) in [
        ("אחת שתיים", reversed("אחת שתיים")),
        ("واحد اثنان", reversed("واحد اثنان")),
        ("אב 10 גד Page Down הו.", ".וה Page Down דג 10 בא".into()),
        ("Go אבג דהו", "והד גבא Go".into()),
        ("Please type אב גד.", "Please type דג בא.".into()),
        ("٢٥", "٢٥".into()),
        ("اب ۲۵", "۲۵ با".into()),
    ] {
        assert_eq!(seen(text, f32::INFINITY), [expected]);
    }
}

#[test]
fn rows_that_run_to_the_left_are_flush_right_and_in_the_order_of_reading() {
    let width = laid_out("אאא בבב", f32::INFINITY).size().x + 1.0;
    assert_eq!(seen("אאא בבב גג", width), ["בבב אאא", "גג"]);
    let galley = laid_out("אאא בבב גג", width);
    let [first, last] = [0, 8].map(|at| places(&galley, at..at + 1)[0]);
    assert_eq!(first.right(), last.right());
    assert_eq!(cursor_near(&galley, last.left_center()), CCursor::new(9));
}

#[test]
fn a_row_of_thai_ends_between_words() {
    let words = ["เพื่อ", "เลื่อน", "และ", "หมุน", "ตาม", "ความ", "จริง"];
    let ends: Vec<_> = (1..=7).map(|count| words[..count].concat()).collect();
    for width in 70..120 {
        let mut read = String::new();
        for row in &laid_out(&words.concat(), width as f32).rows {
            read += &row.text();
            assert!(ends.contains(&read), "{read}");
        }
    }
}

#[test]
fn no_row_of_japanese_ends_with_an_opening_bracket_or_begins_with_a_small_sign() {
    for width in 70..140 {
        let galley = laid_out("あああああ「ゲーム」をちょっと、始めます。", width as f32);
        assert!(galley.rows.len() > 1 && galley.size().x <= width as f32 + 0.5);
        for row in galley.rows.iter().map(|row| row.text()) {
            assert!(!row.ends_with('「'), "{row}");
            assert!(
                !row.starts_with(['ー', 'ょ', 'っ', '」', '、', '。']),
                "{row}"
            );
        }
    }
}

#[test]
fn a_syllable_that_no_font_has_is_drawn_once() {
    let corners = |text| laid_out(text, f32::INFINITY).num_vertices;
    assert_eq!(corners("न्दी"), corners("न"));
}

#[test]
fn every_character_keeps_its_place_for_the_cursor() {
    for text in [
        "\u{200f}",
        "א\n\nב\n",
        "لَا  لا\u{200d}ا \u{64e}",
        "葛\u{e0100}\t😀 אאאאאאאאאאאאאאאא",
    ] {
        for width in [1.0, 40.0, f32::INFINITY] {
            let end = CCursor::new(text.chars().count());
            assert_eq!(laid_out(text, width).end(), end, "{text}");
        }
    }
}
