//! Finds the characters of a study that no font can draw.

use std::collections::BTreeSet;

use eframe::egui::{Color32, Context, FontId, epaint::FontsView};
use fourfive_study::{Markdown, Page, QuestionKind, Step, StepKind, Study, Text};
use unicode_segmentation::UnicodeSegmentation;

use crate::look::{theme, typeset};

/// The first few, by their Unicode numbers, since they cannot be shown; `None` if there are none.
pub(super) fn missing(ctx: &Context, study: &Study) -> Option<String> {
    let mut texts: Vec<&str> = Text::ALL
        .iter()
        .map(|&text| study.texts.get(text))
        .collect();
    gather(&study.steps, &mut texts);
    if let Some(debrief) = &study.debrief {
        texts.extend(words(&debrief.page));
        texts.push(&debrief.link_text);
    }
    let invisible = |c: &char| c.is_control() || c.is_whitespace() || typeset::is_ignorable(*c);
    // A mark is drawn from its letter's font, which is only looked for once the letter is met.
    let mut used = BTreeSet::new();
    for text in texts {
        for span in Markdown::page(text).spans() {
            for sign in span.text.graphemes(true) {
                let visible = sign.char_indices().filter(|(_, c)| !invisible(c));
                used.extend(visible.map(|(at, c)| (at > 0, c)));
            }
        }
    }
    let font = theme::regular(19.0);
    let missing: Vec<_> = ctx.fonts_mut(|fonts| {
        let missing = used.into_iter().filter(|&(is_mark, c)| {
            // A browser draws what our fonts lack, each letter together with its marks.
            let in_browser = cfg!(target_arch = "wasm32");
            !(fonts.has_glyph(&font, c) || in_browser && (is_mark || is_drawn(fonts, &font, c)))
        });
        missing
            .take(5)
            .map(|(_, c)| format!("U+{:04X}", u32::from(c)))
            .collect()
    });
    (!missing.is_empty()).then(|| missing.join(", "))
}

/// Whether `c` looks other than a character that does not exist.
fn is_drawn(fonts: &mut FontsView<'_>, font: &FontId, c: char) -> bool {
    const UNASSIGNED: char = '\u{378}';
    let [own, lacking] = [c, UNASSIGNED].map(|c| {
        let galley = fonts.layout_no_wrap(c.into(), font.clone(), Color32::WHITE);
        galley.rows[0].glyphs.first().map(|glyph| glyph.uv_rect)
    });
    own != lacking
}

fn words(page: &Page) -> [&str; 2] {
    [&page.title, &page.text]
}

fn gather<'a>(steps: &'a [Step], texts: &mut Vec<&'a str>) {
    for step in steps {
        match &step.kind {
            StepKind::Instructions(page) | StepKind::Break(page) => texts.extend(words(page)),
            StepKind::End(end) => texts.extend(words(&end.page)),
            StepKind::Media(media) => texts.extend(words(&media.page)),
            StepKind::Timed(timed) => texts.extend(words(&timed.page)),
            StepKind::Visit(visit) => texts.extend(words(&visit.page)),
            StepKind::Wait(wait) => texts.extend(words(&wait.page)),
            StepKind::Consent(consent) => {
                texts.extend(words(&consent.page));
                texts.extend([&*consent.accept, &*consent.decline]);
            }
            StepKind::Questionnaire(asked) => {
                texts.extend(words(&asked.page));
                for question in &asked.questions {
                    texts.push(&question.text);
                    texts.extend(question.grid.as_deref());
                    match &question.kind {
                        QuestionKind::Likert {
                            low, high, labels, ..
                        } => {
                            texts.extend([low, high].into_iter().chain(labels).map(String::as_str))
                        }
                        QuestionKind::Slider { low, high, .. } => texts.extend([&**low, &**high]),
                        QuestionKind::Choice { options } | QuestionKind::Checkboxes { options } => {
                            texts.extend(options.iter().map(String::as_str))
                        }
                        QuestionKind::Number { .. } | QuestionKind::Text => {}
                    }
                }
            }
            StepKind::Games(games) => {
                for steps in [&games.before_each, &games.after_each, &games.between] {
                    gather(steps, texts);
                }
            }
        }
    }
}
