//! Draws a page's Markdown.

mod table;

use eframe::egui::{
    Align, Align2, Color32, Rangef, Rect, Role, Stroke, TextFormat, Ui, pos2, vec2,
};
use fourfive_study::{Markdown, Part, Span};
use pulldown_cmark::{Tag, TagEnd};

use self::table::TableLayout;
use super::materials::Materials;
use crate::look::{
    palette, theme, typeset,
    widgets::{self, Styled, Text},
};

const SIZE: f32 = 19.0;
const GAP: f32 = 14.0;
const INDENT: f32 = 30.0;
const NARROWEST: f32 = 30.0;
const TALLEST_IMAGE: f32 = 400.0;

/// Draws `markdown` at the top of `area`, which then begins below it.
pub(super) fn show(ui: &Ui, area: &mut Rect, markdown: &str, materials: &Materials) {
    let mut renderer = Renderer {
        ui,
        area,
        materials,
        paragraph: Styled::default(),
        open: Vec::new(),
        leftward: false,
        table: None,
        align: None,
    };
    let parts = Markdown::page(markdown).parts;
    for (index, part) in parts.iter().enumerate() {
        match part {
            Part::Start(tag) => renderer.start(tag.clone(), block(&parts[index..])),
            Part::End(end) => renderer.end(*end),
            Part::Words(span) => renderer.write(span),
            Part::Rule => renderer.rule(),
        }
    }
}

/// The block with which `parts` begin.
fn block(parts: &[Part]) -> &[Part] {
    let mut depth = 0;
    let last = parts.iter().position(|part| {
        match part {
            Part::Start(_) => depth += 1,
            Part::End(_) => depth -= 1,
            _ => {}
        }
        depth == 0
    });
    &parts[..last.map_or(parts.len(), |last| last + 1)]
}

struct Renderer<'a> {
    ui: &'a Ui,
    area: &'a mut Rect,
    materials: &'a Materials,
    paragraph: Styled,
    /// What the text is inside of, each with the height at which it began.
    open: Vec<(Tag<'static>, f32)>,
    /// Whether the outermost block reads from right to left. All that is in it lies that way.
    leftward: bool,
    table: Option<TableLayout>,
    /// What a table's column asks for.
    align: Option<Align>,
}

impl Renderer<'_> {
    fn start(&mut self, tag: Tag<'static>, block: &[Part]) {
        self.flush(6.0);
        if self.open.is_empty() {
            let words = block.iter().filter_map(|part| match part {
                Part::Words(span) => Some(span.text.as_str()),
                _ => None,
            });
            self.leftward = typeset::is_right_to_left(&words.collect::<String>());
        }
        match (&tag, self.open.last_mut()) {
            (Tag::Item, Some((Tag::List(number), _))) => {
                let marker = number.map_or("•".into(), |number| format!("{number}."));
                *number = number.map(|number| number + 1);
                self.marker(&marker);
            }
            (Tag::List(_) | Tag::BlockQuote(_), _) => self.indent(INDENT),
            (Tag::Table(alignments), _) => {
                let table = TableLayout::new(self.ui, *self.area, alignments, block, self.leftward);
                self.table = Some(table);
            }
            (Tag::TableCell, _) if let Some(table) = &self.table => {
                self.align = table.begin_cell(self.area);
            }
            _ => {}
        }
        self.open.push((tag, self.area.top()));
    }

    fn end(&mut self, end: TagEnd) {
        match end {
            TagEnd::Image => {}
            TagEnd::Item => self.flush(6.0),
            TagEnd::TableCell => {
                self.flush(0.0);
                if let Some(table) = &mut self.table {
                    table.end_cell(self.ui, self.area);
                }
            }
            TagEnd::Table => {
                (self.table, self.align) = (None, None);
                self.area.min.y += GAP + 8.0;
            }
            _ => self.flush(GAP),
        }
        match self.open.pop() {
            Some((Tag::Image { dest_url, .. }, _)) => self.image(&dest_url),
            Some((Tag::List(_), _)) => {
                self.indent(-INDENT);
                self.area.min.y += if self.open.is_empty() { 8.0 } else { 0.0 };
            }
            Some((Tag::BlockQuote(_), top)) => {
                self.indent(-INDENT);
                let bar = Stroke::new(3.0, palette::outline());
                self.ui
                    .painter()
                    .vline(self.inside(8.0), top..=self.area.top() - GAP, bar);
            }
            _ => {}
        }
    }

    /// The x that lies `depth` inside the edge at which lines begin.
    fn inside(&self, depth: f32) -> f32 {
        if self.leftward {
            self.area.right() - depth
        } else {
            self.area.left() + depth
        }
    }

    fn indent(&mut self, depth: f32) {
        if self.leftward {
            self.area.max.x -= depth;
        } else {
            self.area.min.x += depth;
        }
    }

    fn marker(&self, marker: &str) {
        let (direction, anchor) = if self.leftward {
            ("\u{200f}", Align2::LEFT_TOP)
        } else {
            ("", Align2::RIGHT_TOP)
        };
        let at = pos2(self.inside(-8.0), self.area.top());
        Text::muted(&format!("{direction}{marker}"), SIZE)
            .wrap(200.0)
            .anchored()
            .paint(self.ui, anchor, at);
    }

    fn write(&mut self, span: &Span) {
        let mut format = TextFormat::simple(theme::regular(SIZE), palette::text());
        for (tag, _) in &self.open {
            let size = match tag {
                Tag::Heading { level, .. } => (31.0 - 3.0 * f32::from(*level as u8)).max(SIZE),
                Tag::TableHead => SIZE,
                _ => continue,
            };
            format = TextFormat::simple(theme::bold(size), palette::strong());
        }
        format.line_height = Some((format.font_id.size * 1.4).round());
        self.paragraph.push(span, format);
    }

    fn side(&self) -> Align {
        let start = if self.leftward {
            Align::Max
        } else {
            Align::Min
        };
        self.align.unwrap_or(start)
    }

    fn flush(&mut self, gap: f32) {
        let mut paragraph = std::mem::take(&mut self.paragraph);
        let job = &mut paragraph.job;
        if job.text.is_empty() {
            return;
        }
        let gap = if job.text.ends_with('\n') {
            gap - SIZE * 1.4
        } else {
            gap
        };
        (job.wrap.max_width, job.halign) = (self.area.width().max(NARROWEST), self.side());
        let x = self.area.left() + self.side().to_factor() * self.area.width();
        let (paragraph, at) = (paragraph.lay_out(self.ui), pos2(x, self.area.top()));
        let rect = paragraph.paint(self.ui, at);
        widgets::describe(self.ui, rect, Role::Label, paragraph.galley.text());
        paragraph.offer_links(self.ui, at);
        self.area.min.y = rect.bottom() + gap;
    }

    /// The text that was gathered since the image began is its description.
    fn image(&mut self, name: &str) {
        let description = std::mem::take(&mut self.paragraph).job.text;
        let Some(texture) = self.materials.image(name) else {
            return;
        };
        let room = vec2(self.area.width().max(NARROWEST), TALLEST_IMAGE);
        let size =
            texture.resolution_vec2() * (room / texture.resolution_vec2()).min_elem().min(1.0);
        let sides = self
            .side()
            .align_size_within_range(size.x, self.area.x_range());
        let top = self.area.top();
        let rect = Rect::from_x_y_ranges(sides, Rangef::new(top, top + size.y));
        // Pictures with transparent parts are mostly drawn for white paper.
        self.ui
            .painter()
            .rect_filled(rect.shrink(0.5), 0.0, Color32::WHITE);
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        self.ui
            .painter()
            .image(texture.id(), rect, whole, Color32::WHITE);
        widgets::describe(self.ui, rect, Role::Image, &description);
        self.area.min.y = rect.bottom() + GAP;
    }

    fn rule(&mut self) {
        self.flush(GAP);
        let line = Stroke::new(1.0, palette::outline());
        self.ui
            .painter()
            .hline(self.area.x_range(), self.area.top() + 4.0, line);
        self.area.min.y += GAP + 8.0;
    }
}
