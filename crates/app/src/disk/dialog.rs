//! A file dialog inside the window, which needs nothing of the desktop.

use std::{
    cell::RefCell,
    fs,
    path::{Path, PathBuf},
    rc::Rc,
};

use eframe::egui::{Align2, Event, Id, Ui};
use fourfive_gomoku::record::MOST_BYTES;

use crate::{
    look::{
        field::Field,
        list::{List, ListLayout, elide},
        palette,
        row::{Control, PITCH, Row},
        widgets::{Button, Text},
    },
    platform::{FileDialog, FileRequest, OpenedFile, Picked},
};

const PARENT: &str = "..";

/// The working folder, or else the home: a program that was started by its icon may have the root.
pub(crate) fn first_folder() -> PathBuf {
    let working = std::env::current_dir()
        .ok()
        .filter(|folder| folder.parent().is_some());
    working
        .or_else(std::env::home_dir)
        .unwrap_or_else(|| ".".into())
}

/// Reads no more of a file than shows that it is too long for a record.
pub(crate) fn read(path: &Path) -> Result<OpenedFile, String> {
    Ok(OpenedFile {
        name: path.file_name().unwrap_or_default().display().to_string(),
        bytes: fourfive_store::read_record(path, MOST_BYTES).map_err(|error| error.to_string())?,
    })
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    is_file: bool,
    folded: String,
    name: PathBuf,
}

pub(crate) struct DiskDialog {
    request: FileRequest,
    /// Shared, so that the next dialog opens where this one ends.
    folder: Rc<RefCell<PathBuf>>,
    entries: Vec<Entry>,
    list: List,
    /// Whether Enter means the selected entry, not the typed name.
    in_list: bool,
    typed: String,
    problem: Option<String>,
    /// The file that the player has been told exists.
    to_replace: Option<PathBuf>,
    /// Keys wait for the frame, so that what was typed before them has arrived.
    keys: Vec<String>,
}

impl DiskDialog {
    pub(crate) fn new(request: FileRequest, folder: Rc<RefCell<PathBuf>>) -> Self {
        let start = folder.borrow().clone();
        let mut dialog = Self {
            request,
            folder,
            entries: Vec::new(),
            list: List::default(),
            in_list: false,
            typed: String::new(),
            problem: None,
            to_replace: None,
            keys: Vec::new(),
        };
        dialog.problem = dialog.enter(&start).err();
        dialog
    }

    fn offers(&self, path: &Path) -> bool {
        match &self.request {
            FileRequest::Open(endings) => endings.iter().any(|ending| ends_in(path, ending)),
            FileRequest::Save { formats, .. } => {
                formats.iter().any(|format| ends_in(path, format.0))
            }
        }
    }

    fn enter(&mut self, folder: &Path) -> Result<(), String> {
        let failed = |error| format!("cannot read {}: {error}", folder.display());
        // On Windows, the path that `std` gives begins with `\\?\`.
        let folder = dunce::canonicalize(folder).map_err(failed)?;
        let mut entries: Vec<_> = fs::read_dir(&folder)
            .map_err(failed)?
            .flatten()
            .map(|entry| Entry {
                is_file: !entry.path().is_dir(),
                folded: entry.file_name().display().to_string().to_lowercase(),
                name: entry.file_name().into(),
            })
            .filter(|entry| !entry.folded.starts_with('.'))
            .filter(|entry| !entry.is_file || self.offers(&entry.name))
            .collect();
        entries.extend(folder.parent().map(|_| Entry {
            is_file: false,
            folded: String::new(),
            name: PARENT.into(),
        }));
        entries.sort();
        (self.entries, self.list, self.in_list) = (entries, List::default(), false);
        self.folder.replace(folder);
        Ok(())
    }

    fn target(&self) -> Option<PathBuf> {
        // File managers put quotes around a path that they copy.
        let typed = self.typed.trim().trim_matches('"');
        let name = match (&self.request, typed) {
            _ if self.in_list => self.entries.get(self.list.selected)?.name.clone(),
            (FileRequest::Open(_), "") => return None,
            (FileRequest::Save { stem, .. }, "") => stem.into(),
            _ => match Path::new(typed).strip_prefix("~") {
                Ok(rest) => std::env::home_dir()?.join(rest),
                Err(_) => typed.into(),
            },
        };
        Some(self.folder.borrow().join(name))
    }

    fn accept(&mut self) -> Result<Option<Picked>, String> {
        let mut path = self.target().ok_or("Choose a file, or type its name.")?;
        if path.is_dir() {
            if !self.in_list {
                self.typed.clear();
            }
            return self.enter(&path).map(|()| None);
        }
        let FileRequest::Save { formats, .. } = &self.request else {
            let file = read(&path)?;
            self.folder.replace(path.with_file_name(""));
            return Ok(Some(Picked::Opened(file)));
        };
        let named = formats.iter().find(|format| ends_in(&path, format.0));
        let (ending, text) = named.unwrap_or(&formats[0]);
        if named.is_none() {
            path.add_extension(ending);
        }
        let text = text.as_ref()?;
        let written = if self.to_replace.take().as_ref() == Some(&path) {
            fourfive_store::replace_record(&path, text)
        } else if path.exists() {
            let warning = format!(
                "{} exists. Replace it, or give another name.",
                path.display()
            );
            self.to_replace = Some(path);
            return Err(warning);
        } else {
            fourfive_store::create_record(&path, text)
        };
        written.map_err(|error| error.to_string())?;
        self.folder.replace(path.with_file_name(""));
        Ok(Some(Picked::Saved(path.display().to_string())))
    }

    fn press(&mut self, code: &str) -> Option<Picked> {
        let count = self.entries.len();
        match code {
            "Escape" => return Some(Picked::Cancelled),
            "Enter" => {
                let accepted = self.accept();
                self.problem = accepted.as_ref().err().cloned();
                return accepted.ok().flatten();
            }
            // The field stands between the list's two ends.
            "ArrowDown" | "Tab" | "ArrowUp" => {
                let (last, selected) = (count.checked_sub(1)?, self.list.selected);
                let (first, last) = if code == "ArrowUp" {
                    (last, 0)
                } else {
                    (0, last)
                };
                match self.in_list {
                    true if selected == last => self.in_list = false,
                    true => _ = self.list.key(code, count),
                    false => {
                        self.in_list = true;
                        self.list.select(first);
                    }
                }
            }
            _ if self.list.key(code, count) => self.in_list = true,
            _ => return None,
        }
        (self.to_replace, self.problem) = (None, None);
        None
    }

    fn advice(&self) -> String {
        match &self.request {
            FileRequest::Open(_) => "Choose a file with ↑ ↓ or a click, or type its path.".into(),
            FileRequest::Save { stem, formats } => {
                let endings: Vec<_> = formats.iter().map(|format| format.0).collect();
                let (usual, any) = (endings[0], endings.join(" or ."));
                format!("Type a name that ends in .{any}, or none for {stem}.{usual}.")
            }
        }
    }

    fn show_entries(&mut self, ui: &mut Ui, layout: &ListLayout) {
        let mut area = layout.rows;
        let folder = elide(&self.folder.borrow().display().to_string(), 80);
        Text::muted(&folder, 15.0).show(ui, Align2::LEFT_TOP, area.min);
        area.min.y += PITCH - 16.0;
        // Typing takes the keyboard back from the list.
        self.in_list &= !ui.input(|input| {
            input
                .events
                .iter()
                .any(|event| matches!(event, Event::Text(_) | Event::Paste(_)))
        });
        let field = Field {
            id: Id::unique("file name"),
            name: "File name",
            focused: !self.in_list,
            grows: false,
            limit: 4096,
        };
        let response = field.show(ui, &mut area, &mut self.typed);
        if response.changed() || response.is_pointer_button_down_on() || response.clicked() {
            self.in_list = false;
            (self.to_replace, self.problem) = (None, None);
        }
        area.min.y += 12.0;
        let row = |index: usize| {
            let Entry { name, is_file, .. } = &self.entries[index];
            let (label, verb) = match name.display().to_string() {
                name if name == PARENT => ("The folder above".into(), "Up"),
                name => (elide(&name, 56), if *is_file { "Choose" } else { "Folder" }),
            };
            Row::new(&label, "", Control::Button(verb), "")
        };
        let clicked = self
            .list
            .show(ui, area, (self.entries.len(), self.in_list), row);
        if clicked.is_some() {
            // The second click of a double one must not agree to replace the file.
            (self.in_list, self.to_replace) = (true, None);
            self.keys.push("Enter".into());
        }
    }
}

fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

impl FileDialog for DiskDialog {
    fn key(&mut self, code: &str) {
        self.keys.push(code.to_owned());
    }

    fn ui(&mut self, ui: &mut Ui) -> Option<Picked> {
        let (heading, verb) = match self.request {
            FileRequest::Open(_) => ("Open a game", "Open"),
            FileRequest::Save { .. } if self.to_replace.is_some() => ("Save the game", "Replace"),
            FileRequest::Save { .. } => ("Save the game", "Save"),
        };
        let layout = ListLayout::show(ui, heading);
        self.show_entries(ui, &layout);
        let advice = self.advice();
        match &self.problem {
            Some(problem) => Text::body(problem, 16.0).colour(palette::alert()),
            None => Text::body(&advice, 16.0),
        }
        .fit(layout.remark.size())
        .announce(ui, Align2::LEFT_TOP, layout.remark.min);
        if Button::new(verb, "Enter")
            .primary()
            .show(ui, layout.buttons[0])
        {
            self.keys.push("Enter".into());
        }
        if Button::new("Cancel", "Esc").show(ui, layout.buttons[1]) {
            return Some(Picked::Cancelled);
        }
        let keys = std::mem::take(&mut self.keys);
        if !keys.is_empty() {
            ui.ctx().request_repaint();
        }
        keys.iter().find_map(|code| self.press(code))
    }
}
