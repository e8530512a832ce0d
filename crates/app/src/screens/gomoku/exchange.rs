//! What comes and goes by the clipboard, is dropped on the window, or is saved as a file.

use eframe::egui::{self, Ui, ViewportCommand};
use fourfive_gomoku::record;

use super::{
    Gomoku, Page,
    command::Command,
    game_list::GameList,
    menu::{Content, Menu},
    records::{Record, RecordFile},
    scene::Scene,
};
use crate::platform::{FileRequest, OpenedFile, Platform};
use crate::screens::rooms::RoomRequest;

impl Gomoku {
    /// Shows the only game, or lets the player choose among several.
    pub(super) fn offer(&mut self, file: RecordFile) {
        self.page = Page::Board;
        self.notices.clear();
        self.scene.remark = None;
        match file.only_game() {
            Some(Ok(record)) => self.show_record(record),
            Some(Err(error)) => self.notices.push(error),
            None => self.page = Page::Menu(Menu::new(Content::Games(GameList::file(file)))),
        }
    }

    pub(super) fn show_record(&mut self, record: Record) {
        self.notices.extend(record.unreadable_letters());
        self.scene.look_at(Some(record));
    }

    pub(super) fn open(&mut self, file: OpenedFile) {
        self.offer(RecordFile::read(file, &self.setup()));
    }

    /// Serves the clipboard, and takes what was pasted or dropped on the window.
    pub(super) fn exchange(&mut self, ui: &Ui, platform: &mut dyn Platform) {
        let (pasted, dropped) = ui.input(|input| {
            let pasted = input.events.iter().find_map(|event| match event {
                egui::Event::Paste(text) => Some(text.clone()),
                _ => None,
            });
            (pasted, input.raw.dropped_files.first().cloned())
        });
        match self.clipboard.take() {
            Some(command @ (Command::Copy | Command::CopyLink)) if !platform.can_copy() => {
                let instead = match command {
                    Command::Copy => "Save the game instead.",
                    _ => "Take the link from the address bar.",
                };
                self.scene.remark = Some(format!("Copying needs an https address. {instead}"));
            }
            Some(Command::Copy) => {
                // A move list cannot hold set-up stones.
                let game = self.scene.game();
                ui.ctx()
                    .copy_text(record::to_move_list(game).unwrap_or_else(|_| record::to_sgf(game)));
                self.scene.remark = Some("The moves are on the clipboard.".into());
            }
            Some(Command::CopyLink) => {
                if let Some(link) = self.scene.online.as_ref().and_then(|online| online.link()) {
                    ui.ctx().copy_text(link.to_string());
                    self.scene.remark = Some("The link is on the clipboard.".into());
                }
            }
            Some(_) if pasted.is_none() => {
                ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
                self.scene.remark =
                    Some("Nothing was pasted yet. Copy a list of moves first.".into());
            }
            _ => {}
        }
        if self.scene.online.is_some() || matches!(self.page, Page::Form(_)) {
            return;
        }
        let is_typing = matches!(self.page, Page::Files(_))
            || matches!(&self.page, Page::Menu(menu) if menu.takes_text());
        if let Some(file) = dropped {
            match platform.read_dropped(&file) {
                Ok(file) => self.open(file),
                Err(error) => self.notices = vec![error],
            }
        } else if let Some(text) = pasted.filter(|_| !is_typing) {
            if let Ok(link) = text.parse() {
                return self.enter(RoomRequest::Join(link), platform);
            }
            self.open(OpenedFile {
                name: "Pasted moves".into(),
                bytes: text.into_bytes(),
            });
        }
    }
}

pub(super) fn save_request(scene: &Scene, stem: String, psq_first: bool) -> FileRequest {
    let game = scene.game();
    let sgf = match &scene.record {
        Some(record) => record.tree().0.to_sgf_file(),
        None => record::contest_to_sgf(scene.contest()),
    };
    let mut formats = vec![
        ("sgf", Ok(sgf)),
        (
            "psq",
            record::to_psq(game).map_err(|error| error.to_string()),
        ),
    ];
    formats.rotate_left(psq_first.into());
    FileRequest::Save { stem, formats }
}
