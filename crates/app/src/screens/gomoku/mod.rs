//! Gomoku for two people at one screen, against the computer, or over the network.

mod advice;
mod board;
mod buttons;
mod command;
mod entries;
mod exchange;
mod graph;
mod grid;
mod lobby;
mod menu;
mod moves;
mod online;
mod panel;
mod records;
mod scene;
mod set_up;
mod status;
mod table;

use std::{path::Path, time::Duration};

use eframe::egui::{self, Align2, Id, Rect, Stroke, StrokeKind, Ui, vec2};

pub(super) use self::{
    board::{BoardWidget, Cursor},
    grid::stone,
};
use self::{
    command::Command,
    menu::{Chosen, Content, Menu, Purpose},
    online::Form,
    panel::{Layout, Panel},
    records::Record,
    scene::Scene,
    table::Table,
};
use super::Screen;
use crate::{
    GomokuOptions, Start,
    look::{
        palette, stage,
        widgets::{self, Text},
    },
    platform::{Errand, Event, FileDialog, Picked, Platform},
    player::Setup,
};

const REPEAT_DELAY: Duration = Duration::from_millis(350);
const REPEAT_EVERY: Duration = Duration::from_millis(70);

/// What has the window.
enum Page {
    Board,
    Menu(Menu),
    Form(Form),
    Files(Box<dyn FileDialog>),
}

pub(crate) struct Gomoku {
    scene: Scene,
    page: Page,
    panel: Panel,
    cursor: Cursor,
    /// A key that is held to move through something, and when it next repeats.
    repeat: Option<(String, Duration)>,
    /// What went wrong with files. It lies over the page until the next command.
    notices: Vec<String>,
    /// Copying or pasting, which waits for a frame, since egui has the clipboard.
    clipboard: Option<Command>,
    /// Whether the last frame was on the compact stage.
    compact: bool,
}

impl Gomoku {
    pub(crate) fn new(mut options: GomokuOptions, platform: &mut dyn Platform) -> Self {
        let (online, unasked) = (options.online.take(), GomokuOptions::default());
        // The options of a room leave the game at this screen alone.
        let local = if online.is_some() { &unasked } else { &options };
        let mut screen = Self {
            scene: Scene::new(Table::open(local, platform)),
            page: Page::Board,
            panel: Panel::default(),
            cursor: Cursor::default(),
            repeat: None,
            notices: Vec::new(),
            clipboard: None,
            compact: false,
        };
        let setup = screen.setup().with(&options);
        screen.arrive(online, setup, !options.asks_for_nothing(), platform);
        if let Some((path, games)) = options.record {
            let name = Path::new(&path)
                .file_name()
                .unwrap_or(path.as_ref())
                .to_string_lossy();
            screen.offer(&name, records::list(&name, games));
        }
        screen
    }

    fn setup(&self) -> Setup {
        self.scene.table.desk().setup
    }

    /// Whether the game in hand is shown. Its clocks stand while it is not.
    fn is_in_sight(&self) -> bool {
        matches!(self.page, Page::Board)
            && self.scene.record.is_none()
            && self.scene.visit.is_none()
    }

    fn tick(&mut self, platform: &mut dyn Platform) {
        self.scene.table.tick(self.is_in_sight(), platform);
    }

    fn press(&mut self, code: &str, platform: &mut dyn Platform) -> Option<Start> {
        let label = platform.key_label(code);
        let command = match &mut self.page {
            Page::Files(dialog) => {
                dialog.key(code);
                return None;
            }
            Page::Form(form) => {
                let left = form.key(code)?;
                self.leave_form(left, platform);
                return None;
            }
            Page::Menu(menu) => {
                let chosen = menu.key(code, &label, self.scene.table.desk())?;
                return self.leave_menu(chosen, platform);
            }
            Page::Board => match (code, self.scene.is_over() || !self.scene.is_present()) {
                // Any command dismisses both, and this one does nothing else.
                ("Escape", _) if !self.notices.is_empty() || self.scene.resigning => {
                    Command::Show(self.scene.turn())
                }
                ("ArrowLeft", true) => Command::Previous,
                ("ArrowRight", true) => Command::Next,
                (_, false) if let Some(point) = self.cursor.key(code, self.scene.game()) => {
                    Command::Place(point)
                }
                _ => Command::of_key(&label).find(|&command| self.scene.allows(command))?,
            },
        };
        self.obey(command, platform)
    }

    fn leave_menu(&mut self, chosen: Chosen, platform: &mut dyn Platform) -> Option<Start> {
        if !matches!(chosen, Chosen::Command(Command::Numbers | Command::Sound)) {
            self.page = Page::Board;
        }
        self.notices.clear();
        match chosen {
            Chosen::Nothing => {}
            Chosen::Start(setup, Purpose::Table) => {
                self.scene.table.start(setup, setup.contest());
                self.scene.look_at(None);
            }
            Chosen::Start(setup, purpose) => self.make_room(setup, purpose, platform),
            Chosen::Command(command) => return self.obey(command, platform),
            Chosen::Record(record) => self.scene.look_at(Some(record)),
        }
        None
    }

    fn obey(&mut self, command: Command, platform: &mut dyn Platform) -> Option<Start> {
        if !self.scene.allows(command) {
            return None;
        }
        self.notices.clear();
        self.scene.obey(command, platform);
        let menu = |content| Page::Menu(Menu::new(content));
        self.page = match command {
            Command::Home => return Some(Start::Home),
            Command::SetUp => menu(Content::SetUp(self.setup(), Purpose::Table)),
            Command::Computer => menu(Content::SetUp(
                self.setup().against_the_computer(),
                Purpose::Table,
            )),
            Command::More => menu(Content::Commands(
                "More",
                entries::more(&self.scene, self.compact),
            )),
            Command::History => menu(Content::Games {
                heading: "History".into(),
                games: self
                    .scene
                    .table
                    .shelf
                    .past_games()
                    .iter()
                    .map(|past| Ok(Record::past(past)))
                    .collect(),
            }),
            Command::Open => Page::Files(platform.ask_for_file(Errand::Open(records::ENDINGS))),
            Command::SaveSgf | Command::SavePsq => {
                let stem = platform
                    .wall_clock()
                    .strftime("gomoku-%Y%m%d-%H%M%S")
                    .to_string();
                let errand = records::saving(&self.scene, stem, command == Command::SavePsq);
                Page::Files(platform.ask_for_file(errand))
            }
            Command::Copy | Command::CopyLink | Command::Paste => {
                self.clipboard = Some(command);
                return None;
            }
            _ => {
                self.obey_in_lobby(command, platform);
                return None;
            }
        };
        None
    }

    fn show_table(&mut self, ui: &mut Ui, now: Duration) -> Option<Command> {
        let layout = Layout::of(ui);
        let (scene, position) = (&self.scene, self.scene.position());
        let in_play = scene.is_present() && !scene.is_over();
        let moved_at = scene.moved_at().filter(|_| scene.is_present());
        let board = BoardWidget {
            playable: match scene.is_present() {
                true => scene.is_persons_turn(),
                false => scene.visit.is_none() && !self.compact,
            },
            numbers: scene.table.desk().numbers,
            cursor: if in_play {
                self.cursor
            } else {
                Cursor::default()
            },
            advice: scene
                .advice
                .as_ref()
                .map_or(&[], |advice| advice.line(scene.turn())),
            since_move: moved_at.map_or(Duration::MAX, |at| now.saturating_sub(at)),
            ..BoardWidget::new(&position)
        }
        .show(ui, layout.board);
        self.scene.aimed = board.aimed;
        let visit = self.scene.visit.as_ref();
        let on_card = visit.and_then(|visit| online::show_card(ui, board.rect, visit));
        let asked = self.panel.show(ui, layout, &self.scene);
        board.clicked.map(Command::Place).or(on_card).or(asked)
    }

    fn show_notices(&mut self, ui: &Ui) {
        let (how, margin) = match self.compact {
            true => ("Tap here", vec2(12.0, 12.0)),
            false => ("Click here or press Esc", vec2(40.0, 36.0)),
        };
        let words = format!("{}\n{how} to close this.", self.notices.join("\n"));
        let room = stage::rect(ui).shrink2(margin);
        let (corner, width) = (room.min, room.width().min(588.0));
        let text = Text::body(&words, 15.0).fit(vec2(width - 28.0, 400.0));
        let card = Rect::from_min_size(corner, vec2(width, text.size(ui).y + 24.0));
        let edge = Stroke::new(2.0, palette::ALERT);
        ui.painter()
            .rect(card, 10.0, palette::PANEL, edge, StrokeKind::Inside);
        text.paint(ui, Align2::LEFT_TOP, corner + vec2(14.0, 12.0));
        widgets::announce(ui, card, Id::unique("gomoku notices"), &words);
        let info = egui::WidgetInfo::labeled(egui::Role::Button, true, "Close the notice");
        if widgets::control(ui, card, false, info).clicked() {
            self.notices.clear();
        }
    }
}

impl Screen for Gomoku {
    fn event(&mut self, event: &Event, platform: &mut dyn Platform) -> Option<Start> {
        if matches!(event, Event::Key(_) | Event::Focus { .. }) {
            self.repeat = None;
        }
        let code = event.pressed()?;
        if code.starts_with("Arrow") || code.starts_with("Page") {
            self.repeat = Some((code.to_owned(), platform.now() + REPEAT_DELAY));
        }
        self.tick(platform);
        self.press(code, platform)
    }

    fn title(&self) -> String {
        match &self.page {
            Page::Board => format!("Gomoku: {}", status::headline(&self.scene)),
            Page::Menu(menu) => format!("Gomoku: {}", menu.heading()),
            Page::Form(form) => format!("Gomoku: {}", form.heading()),
            Page::Files(_) => "Gomoku: Choose a file".into(),
        }
    }

    fn advance(&mut self, platform: &mut dyn Platform) {
        self.tick(platform);
        let now = platform.now();
        if let Some((code, _)) = self.repeat.take_if(|(_, due)| *due <= now) {
            self.press(&code, platform);
            self.repeat = Some((code, now + REPEAT_EVERY));
        }
        self.scene.consult(platform);
        for notice in self.scene.table.shelf.take_notices() {
            if !self.notices.contains(&notice) {
                self.notices.push(notice);
            }
        }
    }

    fn deadline(&self) -> Option<Duration> {
        let repeat = self.repeat.as_ref().map(|(_, due)| *due);
        let table = &self.scene.table;
        let game = match &self.scene.visit {
            Some(visit) => visit.deadline(),
            None => table
                .deadline()
                .filter(|_| self.is_in_sight() || table.is_thinking()),
        };
        repeat.into_iter().chain(game).min()
    }

    fn fits_a_phone(&self) -> bool {
        true
    }

    fn ui(&mut self, ui: &mut Ui, platform: &mut dyn Platform) -> Option<Start> {
        self.compact = stage::is_compact(ui);
        self.exchange(ui, platform);
        let to = match &mut self.page {
            Page::Board => self
                .show_table(ui, platform.now())
                .and_then(|command| self.obey(command, platform)),
            Page::Menu(menu) => menu
                .ui(ui, self.scene.table.desk())
                .and_then(|chosen| self.leave_menu(chosen, platform)),
            Page::Form(form) => {
                if let Some(left) = form.ui(ui) {
                    self.leave_form(left, platform);
                }
                None
            }
            Page::Files(dialog) => {
                if let Some(picked) = dialog.ui(ui) {
                    self.page = Page::Board;
                    match picked {
                        Picked::Opened(file) => self.open(file),
                        Picked::Saved(place) => {
                            self.scene.remark = Some(format!("Saved as {place}"))
                        }
                        Picked::Cancelled => {}
                    }
                }
                None
            }
        };
        if !self.notices.is_empty() {
            self.show_notices(ui);
        }
        to
    }
}
