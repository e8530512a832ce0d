//! Words in the styles that their Markdown gives them, and the links among them.

use std::{ops::Range, sync::Arc};

use eframe::egui::{
    Event, FontId, Galley, Id, OpenUrl, Pos2, Rect, Role, Stroke, StrokeKind, TextFormat, Ui,
    WidgetInfo, text::LayoutJob,
};
use fourfive_study::Span;

use super::control;
use crate::look::{palette, tab_ring, theme, typeset};

/// A paragraph that is being put together.
#[derive(Default)]
pub(crate) struct Styled {
    pub(crate) job: LayoutJob,
    links: Vec<Link>,
    characters: usize,
}

struct Link {
    characters: Range<usize>,
    address: Arc<str>,
}

/// A [`Styled`] paragraph in rows.
pub(crate) struct Paragraph {
    pub(crate) galley: Arc<Galley>,
    links: Vec<Link>,
}

impl Styled {
    /// Adds `span`, with its style laid over `format`.
    pub(crate) fn push(&mut self, Span { text, style }: &Span, mut format: TextFormat) {
        let size = format.font_id.size;
        if style.bold {
            format.font_id = theme::bold(size);
            if palette::suits_the_page(format.color) {
                format.color = palette::strong();
            }
        }
        if style.code {
            format.font_id = FontId::monospace(size - 1.0);
        }
        let characters = self.characters..self.characters + text.chars().count();
        self.characters = characters.end;
        if let Some(address) = style.link.clone() {
            if palette::suits_the_page(format.color) {
                format.color = palette::accent();
            }
            self.links.push(Link {
                characters,
                address,
            });
        }
        if style.underlined || style.link.is_some() {
            format.underline = Stroke::new(1.0, format.color);
        }
        format.italics = style.italic;
        self.job.append(text, 0.0, format);
    }

    pub(crate) fn lay_out(self, ui: &Ui) -> Paragraph {
        Paragraph {
            galley: typeset::layout(ui, self.job),
            links: self.links,
        }
    }
}

impl Paragraph {
    /// Paints it with its origin at `at`, and returns the space that it took.
    pub(crate) fn paint(&self, ui: &Ui, at: Pos2) -> Rect {
        let galley = Arc::clone(&self.galley);
        ui.painter().galley(at, galley, palette::text());
        self.galley.rect.translate(at.to_vec2())
    }

    /// Lets the links of the paragraph that was painted at `at` be opened and copied.
    pub(crate) fn offer_links(&self, ui: &Ui, at: Pos2) {
        for link in &self.links {
            for place in typeset::places(&self.galley, link.characters.clone()) {
                offer(ui, place.translate(at.to_vec2()), &link.address);
            }
        }
    }
}

/// A click opens `address`. A right click copies it, and so does Ctrl+C while the link is under
/// the pointer, has the keyboard, or was dragged over.
fn offer(ui: &Ui, rect: Rect, address: &Arc<str>) {
    let stop = tab_ring::stop(ui, rect, ui.is_rect_visible(rect));
    let info = WidgetInfo::labeled(Role::Link, true, &**address);
    let response = control(ui, rect, stop.focused, info);
    let selected = is_selected(ui, rect, address);
    if selected || stop.focused {
        let ring = Stroke::new(2.0, palette::text());
        ui.painter()
            .rect_stroke(rect, 4.0, ring, StrokeKind::Outside);
    }
    let copies = ui.input(|input| input.events.contains(&Event::Copy));
    if response.secondary_clicked() || copies && (selected || stop.focused || response.hovered()) {
        let text = address.trim_start_matches("mailto:");
        ui.ctx().copy_text(text.to_owned());
    }
    if response.clicked() || stop.pressed {
        ui.ctx().open_url(OpenUrl::new_tab(address));
    }
}

/// Whether the mouse was last dragged over a link to `address`, such as the one at `rect`.
fn is_selected(ui: &Ui, rect: Rect, address: &Arc<str>) -> bool {
    let (pressed, swept) = ui.input(|input| {
        let pointer = &input.pointer;
        let ends = pointer.press_origin().zip(pointer.latest_pos());
        let ends = ends.filter(|_| pointer.is_decidedly_dragging() && !input.any_touches());
        let swept = ends.is_some_and(|(from, to)| Rect::from_two_pos(from, to).intersects(rect));
        (pointer.primary_pressed(), swept)
    });
    ui.data_mut(|data| {
        let selected: &mut Option<Arc<str>> = data.get_temp_mut_or_default(Id::unique("link"));
        if pressed || swept {
            *selected = swept.then(|| Arc::clone(address));
        }
        selected.as_ref() == Some(address)
    })
}
