//! Opening and saving files, through the browser's own picker and its downloads.

use std::{cell::Cell, rc::Rc};

use eframe::egui::{Align2, Context, DroppedFileHandle, Ui};
use fourfive_gomoku::record::MOST_BYTES;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, File, HtmlAnchorElement, HtmlInputElement, Url};

use crate::{
    look::{
        list::{List, ListLayout},
        palette,
        row::{Control, Row},
        widgets::{Button, Text},
    },
    platform::{FileDialog, FileRequest, OpenedFile, Picked, dom},
};

/// A browser may read a download only once the user has said where it goes.
const DOWNLOAD_MILLIS: i32 = 600_000;

/// Hands `bytes` to the browser as a download called `name`.
pub(crate) fn download(name: &str, bytes: &[u8]) -> Result<(), String> {
    let offer = || {
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))?;
        let url = Url::create_object_url_with_blob(&blob)?;
        let link: HtmlAnchorElement = dom::create("a");
        link.set_href(&url);
        link.set_download(name);
        link.click();
        let revoke = Closure::once_into_js(move || _ = Url::revoke_object_url(&url));
        dom::window().set_timeout_with_callback_and_timeout_and_arguments_0(
            revoke.unchecked_ref(),
            DOWNLOAD_MILLIS,
        )
    };
    offer()
        .map(drop)
        .map_err(|error| format!("cannot save {name}: {}", dom::describe(&error)))
}

/// Reads no more of a file than shows that it is too long for a record.
async fn read(file: &File) -> Result<OpenedFile, String> {
    let name = file.name();
    let failed = |error: JsValue| format!("cannot read {name}: {}", dom::describe(&error));
    let start = file
        .slice_with_f64_and_f64(0.0, MOST_BYTES as f64 + 1.0)
        .map_err(failed)?;
    let buffer = dom::ask(&start, "arrayBuffer").await.map_err(failed)?;
    Ok(OpenedFile {
        name,
        bytes: Uint8Array::new(&buffer).to_vec(),
    })
}

/// The file last dropped on the page. A browser reads it later, so the screens hear of it later.
#[derive(Default)]
pub(super) struct Dropped {
    handle: Rc<Cell<Option<DroppedFileHandle>>>,
    content: Rc<Cell<Option<Result<OpenedFile, String>>>>,
}

impl Dropped {
    /// Takes the files that have just been dropped, and leaves one that has been read.
    pub(super) fn exchange(&self, ctx: &Context, files: &mut Vec<DroppedFileHandle>) {
        let fresh = std::mem::replace(files, Vec::from_iter(self.handle.take()));
        let Some(dropped) = fresh.into_iter().next() else {
            return;
        };
        let (handle, content, ctx) = (self.handle.clone(), self.content.clone(), ctx.clone());
        spawn_local(async move {
            if let Some(file) = dropped.web_file() {
                content.set(Some(read(file).await));
                handle.set(Some(dropped));
                ctx.request_repaint();
            }
        });
    }

    pub(super) fn take(&self) -> Result<OpenedFile, String> {
        self.content
            .take()
            .ok_or("The browser did not hand the file over.")?
    }
}

pub(super) fn dialog(request: FileRequest, ctx: &Context) -> Box<dyn FileDialog> {
    match request {
        FileRequest::Open(endings) => Box::new(Opening::new(endings, ctx)),
        FileRequest::Save { stem, formats } => Box::new(Saving {
            stem,
            formats,
            list: List::default(),
            answer: None,
            problem: None,
        }),
    }
}

/// Draws the remark and the buttons, and returns the key that a click stands for.
fn show_footer(
    ui: &mut Ui,
    layout: &ListLayout,
    verb: &str,
    (problem, advice): (Option<&str>, &str),
) -> Option<&'static str> {
    match problem {
        Some(problem) => Text::body(problem, 16.0).colour(palette::alert()),
        None => Text::body(advice, 16.0),
    }
    .fit(layout.remark.size())
    .show(ui, Align2::LEFT_TOP, layout.remark.min);
    let accepted = Button::new(verb, "Enter")
        .primary()
        .show(ui, layout.buttons[0]);
    let cancelled = Button::new("Cancel", "Esc").show(ui, layout.buttons[1]);
    accepted
        .then_some("Enter")
        .or(cancelled.then_some("Escape"))
}

/// What lies behind the browser's picker.
struct Opening {
    picker: HtmlInputElement,
    answer: Rc<Cell<Option<Result<Picked, String>>>>,
    problem: Option<String>,
}

impl Opening {
    fn new(endings: &[&str], ctx: &Context) -> Self {
        let picker: HtmlInputElement = dom::create("input");
        picker.set_type("file");
        picker.set_accept(&format!(".{}", endings.join(",.")));
        let answer = Rc::new(Cell::new(None));
        for name in ["change", "cancel"] {
            let (input, answer, ctx) = (picker.clone(), Rc::clone(&answer), ctx.clone());
            dom::listen(&picker, name, move |_: web_sys::Event| {
                let file = input.files().and_then(|files| files.get(0));
                input.set_value("");
                let (answer, ctx) = (Rc::clone(&answer), ctx.clone());
                spawn_local(async move {
                    answer.set(Some(match file {
                        Some(file) => read(&file).await.map(Picked::Opened),
                        None => Ok(Picked::Cancelled),
                    }));
                    ctx.request_repaint();
                });
            });
        }
        picker.click();
        Self {
            picker,
            answer,
            problem: None,
        }
    }
}

impl FileDialog for Opening {
    fn key(&mut self, code: &str) {
        match code {
            "Enter" => self.picker.click(),
            "Escape" => self.answer.set(Some(Ok(Picked::Cancelled))),
            _ => {}
        }
    }

    fn ui(&mut self, ui: &mut Ui) -> Option<Picked> {
        let layout = ListLayout::show(ui, "Open a game");
        let remark = (
            self.problem.as_deref(),
            "Choose a file in the browser's dialog.",
        );
        if let Some(key) = show_footer(ui, &layout, "Choose", remark) {
            self.key(key);
        }
        let answer = self.answer.take()?;
        ui.ctx().request_repaint();
        answer.map_err(|problem| self.problem = Some(problem)).ok()
    }
}

/// The choice of a format for a download.
struct Saving {
    stem: String,
    formats: Vec<(&'static str, Result<String, String>)>,
    list: List,
    answer: Option<Picked>,
    problem: Option<String>,
}

impl FileDialog for Saving {
    fn key(&mut self, code: &str) {
        match code {
            "Enter" if self.answer.is_none() => {
                let (ending, text) = &self.formats[self.list.selected];
                let name = format!("{}.{ending}", self.stem);
                match text
                    .clone()
                    .and_then(|text| download(&name, text.as_bytes()))
                {
                    Ok(()) => self.answer = Some(Picked::Saved(name)),
                    Err(problem) => self.problem = Some(problem),
                }
            }
            "Escape" => self.answer = Some(Picked::Cancelled),
            _ if self.list.key(code, self.formats.len()) => self.problem = None,
            _ => {}
        }
    }

    fn ui(&mut self, ui: &mut Ui) -> Option<Picked> {
        let layout = ListLayout::show(ui, "Save the game");
        let row = |index: usize| {
            let name = format!("{}.{}", self.stem, self.formats[index].0);
            Row::new(&name, "", Control::Button("Save"), "")
        };
        let clicked = self
            .list
            .show(ui, layout.rows, (self.formats.len(), true), row);
        let remark = (
            self.problem.as_deref(),
            "The file goes to the browser's downloads.",
        );
        if let Some(key) = show_footer(ui, &layout, "Save", remark).or(clicked.map(|_| "Enter")) {
            self.key(key);
        }
        self.answer.take()
    }
}
