//! Draws a page's Markdown.

mod table;

use eframe::egui::{
    Align, Align2, Color32, FontId, Rect, Role, Stroke, TextFormat, Ui, pos2, text::LayoutJob, vec2,
};
use fourfive_study::read_markdown;
use pulldown_cmark::{Event, Tag, TagEnd};

use self::table::Table;
use super::materials::Materials;
use crate::look::{
    palette, theme,
    widgets::{self, Text},
};

const SIZE: f32 = 19.0;
const GAP: f32 = 14.0;
const INDENT: f32 = 30.0;
const NARROWEST: f32 = 30.0;
const TALLEST_IMAGE: f32 = 400.0;

/// Draws `markdown` at the top of `area`, which then begins below it.
pub(super) fn show(ui: &Ui, area: &mut Rect, markdown: &str, materials: &Materials) {
    let mut pen = Pen {
        ui,
        area,
        materials,
        job: LayoutJob::default(),
        open: Vec::new(),
        space: false,
        table: None,
        align: Align::Min,
    };
    let events: Vec<_> = read_markdown(markdown).collect();
    for (index, event) in events.iter().enumerate() {
        match event {
            Event::Start(tag) => pen.start(tag.clone(), &events[index..]),
            Event::End(end) => pen.end(*end),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                pen.write(text, false)
            }
            Event::Code(text) => pen.write(text, true),
            Event::SoftBreak => pen.space = true,
            Event::HardBreak => pen.write("\n", false),
            Event::Rule => pen.rule(),
            _ => {}
        }
    }
}

struct Pen<'a> {
    ui: &'a Ui,
    area: &'a mut Rect,
    materials: &'a Materials,
    /// The paragraph so far.
    job: LayoutJob,
    /// What the text is inside of, each with the height at which it began.
    open: Vec<(Tag<'a>, f32)>,
    /// Whether a line of the source has just ended.
    space: bool,
    table: Option<Table>,
    align: Align,
}

impl<'a> Pen<'a> {
    /// `rest` is the page from `tag` on.
    fn start(&mut self, tag: Tag<'a>, rest: &[Event<'_>]) {
        if !matches!(tag, Tag::Emphasis | Tag::Strong | Tag::Link { .. }) {
            self.flush(6.0);
        }
        match (&tag, self.open.last_mut()) {
            (Tag::Item, Some((Tag::List(number), _))) => {
                let marker = number.map_or("•".into(), |number| format!("{number}."));
                *number = number.map(|number| number + 1);
                let at = self.area.min - vec2(8.0, 0.0);
                Text::muted(&marker, SIZE)
                    .wrap(200.0)
                    .paint(self.ui, Align2::RIGHT_TOP, at);
            }
            (Tag::List(_) | Tag::BlockQuote(_), _) => self.area.min.x += INDENT,
            (Tag::Table(alignments), _) => {
                self.table = Some(Table::new(self.ui, *self.area, alignments, rest));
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
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image => {}
            TagEnd::Item => self.flush(6.0),
            TagEnd::TableCell => {
                self.flush(0.0);
                if let Some(table) = &mut self.table {
                    table.end_cell(self.ui, self.area);
                }
            }
            TagEnd::Table => {
                (self.table, self.align) = (None, Align::Min);
                self.area.min.y += GAP + 8.0;
            }
            _ => self.flush(GAP),
        }
        match self.open.pop() {
            Some((Tag::Link { dest_url, .. }, _)) if !self.job.text.ends_with(&*dest_url) => {
                self.write(&format!(" ({dest_url})"), false);
            }
            Some((Tag::Image { dest_url, .. }, _)) => self.image(&dest_url),
            Some((Tag::List(_), _)) => {
                self.area.min.x -= INDENT;
                self.area.min.y += if self.open.is_empty() { 8.0 } else { 0.0 };
            }
            Some((Tag::BlockQuote(_), top)) => {
                self.area.min.x -= INDENT;
                let bar = Stroke::new(3.0, palette::OUTLINE);
                self.ui
                    .painter()
                    .vline(self.area.left() + 8.0, top..=self.area.top() - GAP, bar);
            }
            _ => {}
        }
    }

    fn write(&mut self, text: &str, mut code: bool) {
        let (mut size, mut bold, mut format) = (SIZE, false, TextFormat::default());
        for (tag, _) in &self.open {
            match tag {
                Tag::Heading { level, .. } => {
                    (size, bold) = ((31.0 - 3.0 * f32::from(*level as u8)).max(SIZE), true)
                }
                Tag::Strong | Tag::TableHead => bold = true,
                Tag::Emphasis => format.italics = true,
                Tag::CodeBlock(_) => code = true,
                _ => {}
            }
        }
        // The system's fonts for other scripts come in one weight, so colour marks bold as well.
        format.color = if bold {
            Color32::from_rgb(255, 232, 184)
        } else {
            palette::TEXT
        };
        format.line_height = Some((size * 1.4).round());
        format.font_id = match (code, bold) {
            (true, _) => FontId::monospace(size - 1.0),
            (false, true) => theme::bold(size),
            (false, false) => theme::regular(size),
        };
        // Chinese and Japanese put no space between words.
        let unspaced = |c| matches!(c, '\u{3000}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}');
        let joined = self.job.text.is_empty()
            || self.job.text.ends_with(unspaced) && text.starts_with(unspaced);
        if std::mem::take(&mut self.space) && !joined {
            self.job.append(" ", 0.0, format.clone());
        }
        self.job.append(text, 0.0, format);
    }

    fn flush(&mut self, gap: f32) {
        let mut job = std::mem::take(&mut self.job);
        if job.text.is_empty() {
            return;
        }
        let gap = if job.text.ends_with('\n') {
            gap - SIZE * 1.4
        } else {
            gap
        };
        (job.wrap.max_width, job.halign) = (self.area.width().max(NARROWEST), self.align);
        let galley = self.ui.painter().layout_job(job);
        let x = self.area.left() + self.align.to_factor() * self.area.width();
        let at = pos2(x, self.area.top());
        let rect = galley.rect.translate(at.to_vec2());
        widgets::describe(self.ui, rect, Role::Label, galley.text());
        self.ui.painter().galley(at, galley, palette::TEXT);
        self.area.min.y = rect.bottom() + gap;
    }

    /// The text that was gathered since the image began is its description.
    fn image(&mut self, name: &str) {
        let description = std::mem::take(&mut self.job).text;
        let Some(texture) = self.materials.image(name) else {
            return;
        };
        let room = vec2(self.area.width().max(NARROWEST), TALLEST_IMAGE);
        let size =
            texture.resolution_vec2() * (room / texture.resolution_vec2()).min_elem().min(1.0);
        let rect = Rect::from_min_size(self.area.min, size);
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
        let line = Stroke::new(1.0, palette::OUTLINE);
        self.ui
            .painter()
            .hline(self.area.x_range(), self.area.top() + 4.0, line);
        self.area.min.y += GAP + 8.0;
    }
}
