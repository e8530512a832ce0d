//! Gomoku for two people at one screen, against the computer, or over the network.

mod advice;
mod analysis;
mod board;
mod board_page;
mod buttons;
mod command;
mod entries;
mod environment;
mod exchange;
mod game_list;
mod graph;
mod grid;
mod lobby;
mod menu;
mod moves;
mod names;
mod notices;
mod online;
mod opening;
mod panel;
mod puzzles;
mod records;
mod scene;
mod set_up;
mod status;

use std::{path::Path, time::Duration};

use eframe::egui::Ui;
use fourfive_player::{LocalGame, Setup};

use self::{
    analysis::AnalysisBoard,
    command::Command,
    game_list::GameList,
    menu::{Chosen, Content, Menu},
    panel::Panel,
    puzzles::Puzzles,
    records::{Record, RecordFile},
    scene::Scene,
    set_up::Purpose,
};
pub(super) use self::{
    board::{BoardWidget, Cursor},
    grid::stone,
};
use super::{Screen, TabOrder, repeat::Repeat};
use crate::{
    GomokuOptions, Start,
    look::stage,
    platform::{Event, FileDialog, FileRequest, KeyEvent, Picked, Platform},
    screens::rooms::Form,
};

/// What has the window.
enum Page {
    Board,
    Menu(Menu),
    Form(Form),
    Puzzles(Box<Puzzles>),
    Files(Box<dyn FileDialog>),
    Analysis(Box<AnalysisBoard>),
}

pub(crate) struct Gomoku {
    scene: Scene,
    page: Page,
    panel: Panel,
    cursor: Cursor,
    /// A key that is held to move through something.
    repeat: Repeat,
    /// What went wrong with files.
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
        let asked = if online.is_some() { &unasked } else { &options };
        let files = platform.player_files();
        let local = LocalGame::open(files, |saved| asked.applied_to(saved), platform);
        let mut screen = Self {
            scene: Scene::new(local),
            page: Page::Board,
            panel: Panel::default(),
            cursor: Cursor::default(),
            repeat: Repeat::default(),
            notices: Vec::new(),
            clipboard: None,
            compact: false,
        };
        let setup = options.applied_to(screen.setup());
        let resumes = online.is_none() && options.asks_for_nothing();
        screen.arrive(online, setup, !options.asks_for_nothing(), platform);
        if resumes && screen.scene.online.is_none() {
            screen.resume_analysis(platform);
        }
        if let Some((path, games)) = options.record {
            let name = Path::new(&path)
                .file_name()
                .unwrap_or(path.as_ref())
                .to_string_lossy();
            let file = RecordFile::new(&name, games, options.record_bytes);
            match options.analyse {
                true => screen.analyse_file(file, platform),
                false => screen.offer(file),
            }
        } else if options.analyse && matches!(screen.page, Page::Board) {
            screen.obey(Command::Analyse, platform);
        }
        screen
    }

    fn setup(&self) -> Setup {
        self.scene.local.saved().setup
    }

    /// Whether the game in hand is shown. Its clocks stand while it is not.
    fn is_in_sight(&self) -> bool {
        matches!(self.page, Page::Board)
            && self.scene.record.is_none()
            && self.scene.online.is_none()
    }

    fn tick(&mut self, platform: &mut dyn Platform) {
        self.scene.local.tick(self.is_in_sight(), platform);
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
            Page::Puzzles(puzzles) => {
                let action = puzzles.key(code, &label)?;
                self.obey_in_puzzles(action, platform);
                return None;
            }
            Page::Menu(menu) => {
                let chosen = menu.key(code, &label, self.scene.local.saved())?;
                return self.leave_menu(chosen, platform);
            }
            Page::Analysis(board) => {
                let exit = board.press(code, self.scene.local.saved(), platform)?;
                return self.leave_analysis(exit, platform);
            }
            Page::Board => self.board_key(code, &label)?,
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
            Chosen::Start(setup, Purpose::Local) => {
                self.scene.local.start_anew(setup, platform);
                self.scene.look_at(None);
            }
            Chosen::Start(setup, purpose) => self.make_room(setup, purpose, platform),
            Chosen::Command(command) => return self.obey(command, platform),
            Chosen::Record(record) => self.show_record(*record),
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
            Command::Analyse => Page::Analysis(Box::new(self.analysis(platform))),
            Command::SetUp => menu(Content::SetUp(self.setup(), Purpose::Local)),
            Command::Computer => menu(Content::SetUp(
                self.setup().against_the_computer(),
                Purpose::Local,
            )),
            Command::More => menu(Content::Commands(
                "More",
                entries::more(&self.scene, self.compact),
            )),
            Command::History => {
                let games = self.scene.local.files.past_games();
                let games = games.iter().map(Record::past).collect();
                menu(Content::Games(GameList::history(games)))
            }
            Command::Practise => Page::Puzzles(Puzzles::of_review(&self.scene, platform).into()),
            Command::Puzzles => Page::Puzzles(Puzzles::saved(&self.scene).into()),
            Command::Open => {
                Page::Files(platform.ask_for_file(FileRequest::Open(records::ENDINGS)))
            }
            Command::SaveSgf | Command::SavePsq => {
                let stem = platform
                    .wall_clock()
                    .strftime("gomoku-%Y%m%d-%H%M%S")
                    .to_string();
                let request =
                    exchange::save_request(&self.scene, stem, command == Command::SavePsq);
                Page::Files(platform.ask_for_file(request))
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
}

impl Screen for Gomoku {
    fn event(&mut self, event: &Event, platform: &mut dyn Platform) -> Option<Start> {
        self.repeat.notice(event);
        if let Event::Focus { focused } = *event {
            self.tick(platform);
            self.scene.local.follow_focus(focused, platform);
        }
        let code = event.pressed()?;
        if code.starts_with("Arrow") || code.starts_with("Page") {
            self.repeat.start(code, platform.now());
        }
        self.tick(platform);
        self.press(code, platform)
    }

    /// Those of an editor, with Ctrl or Command. Command+Y is a browser's history, and in a room
    /// Y accepts an offer.
    fn takes_shortcut(&self, key: &KeyEvent, platform: &dyn Platform) -> bool {
        let held = key.modifiers;
        let is_an_editors = match platform.key_label(&key.code).as_str() {
            "Z" | "S" | "O" | "C" | "V" => true,
            "Y" => held.ctrl && self.scene.online.is_none(),
            _ => false,
        };
        let has_a_board = match &self.page {
            Page::Analysis(board) => board.takes_shortcut(&platform.key_label(&key.code)),
            page => matches!(page, Page::Board),
        };
        is_an_editors && !held.alt && !held.shift && has_a_board
    }

    fn may_close(&mut self, _: &mut dyn Platform) -> bool {
        match &mut self.page {
            Page::Analysis(board) => board.may_close(),
            _ => true,
        }
    }

    fn catch_up(&mut self) {
        let scene = &mut self.scene;
        if scene.local.catch_up() && scene.record.is_none() && scene.online.is_none() {
            scene.look_at(None);
        }
    }

    fn tab_order(&self) -> TabOrder {
        match &self.page {
            Page::Analysis(board) => board.tab_order(),
            Page::Board => TabOrder::BUTTONS,
            Page::Puzzles(_) => TabOrder::Buttons { page: 9 },
            _ => TabOrder::Rows,
        }
    }

    fn title(&self) -> String {
        match &self.page {
            Page::Board => format!("Gomoku: {}", status::headline(&self.scene)),
            Page::Menu(menu) => format!("Gomoku: {}", menu.heading()),
            Page::Form(form) => format!("Gomoku: {}", form.heading()),
            Page::Puzzles(puzzles) => format!("Gomoku: {}", puzzles.title()),
            Page::Files(_) => "Gomoku: Choose a file".into(),
            Page::Analysis(board) => board.title(),
        }
    }

    fn advance(&mut self, platform: &mut dyn Platform) {
        self.tick(platform);
        if let Some(code) = self.repeat.take_due(platform.now()) {
            self.press(&code, platform);
        }
        self.scene.consult(platform);
        if let Page::Puzzles(puzzles) = &mut self.page {
            puzzles.listen(&self.scene.local.files);
        }
        for notice in self.scene.local.files.take_notices() {
            if !self.notices.contains(&notice) {
                self.notices.push(notice);
            }
        }
        self.advance_analysis(platform);
    }

    fn deadline(&self) -> Option<Duration> {
        let local = &self.scene.local;
        let game = match &self.scene.online {
            Some(online) => online.deadline(),
            None => local
                .deadline()
                .filter(|_| self.is_in_sight() || local.is_thinking()),
        };
        let analysis = match &self.page {
            Page::Analysis(board) => board.deadline(),
            _ => None,
        };
        [self.repeat.deadline(), game, analysis]
            .into_iter()
            .flatten()
            .min()
    }

    fn fits_a_phone(&self) -> bool {
        true
    }

    fn ui(&mut self, ui: &mut Ui, platform: &mut dyn Platform) -> Option<Start> {
        self.compact = stage::is_compact(ui);
        if !matches!(self.page, Page::Analysis(_)) {
            self.exchange(ui, platform);
        }
        let to = match &mut self.page {
            Page::Analysis(board) => board
                .ui(ui, self.scene.local.saved(), platform)
                .and_then(|exit| self.leave_analysis(exit, platform)),
            Page::Board => self
                .show_board(ui, platform.now())
                .and_then(|command| self.obey(command, platform)),
            Page::Menu(menu) => menu
                .ui(ui, self.scene.local.saved())
                .and_then(|chosen| self.leave_menu(chosen, platform)),
            Page::Puzzles(puzzles) => {
                if let Some(action) = puzzles.ui(ui, self.scene.local.saved().numbers) {
                    self.obey_in_puzzles(action, platform);
                }
                None
            }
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
        if !self.notices.is_empty() && notices::show(ui, &self.notices) {
            self.notices.clear();
        }
        to
    }
}
