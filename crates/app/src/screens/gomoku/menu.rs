//! The pages that stand in for the board: set-up, further commands, and lists of games.

use eframe::egui::{Align2, Ui};

use super::{
    command::Command,
    records::{Listed, Record},
    set_up,
};
use crate::{
    look::{
        list::{List, Sheet, elide},
        row::{Control, Deed, Row},
        widgets::{Button, Text},
    },
    player::{Desk, Setup},
};

const MORE: [(Command, &str); 6] = [
    (Command::Numbers, "Each stone shows the number of its move."),
    (Command::Sound, "The sound of a stone."),
    (
        Command::Copy,
        "Puts the moves on the clipboard, as in \"h8 i9\".",
    ),
    (
        Command::Paste,
        "Shows the move list or record on the clipboard. Your game waits.",
    ),
    (
        Command::SavePsq,
        "Piskvork's format, which has no place for the rule.",
    ),
    (Command::ResetScore, "The history keeps its games."),
];

pub(super) enum Content {
    SetUp(Setup),
    More,
    Games { heading: String, games: Vec<Listed> },
}

/// How a menu was left.
pub(super) enum Chosen {
    Nothing,
    Start(Setup),
    Command(Command),
    Record(Record),
}

pub(super) struct Menu {
    content: Content,
    list: List,
}

impl Content {
    fn count(&self) -> usize {
        match self {
            Self::SetUp(setup) => set_up::questions(*setup).len(),
            Self::More => MORE.len(),
            Self::Games { games, .. } => games.len(),
        }
    }

    fn row(&self, index: usize, desk: &Desk) -> Row {
        match self {
            Self::SetUp(setup) => set_up::questions(*setup).swap_remove(index).row,
            Self::More => {
                let (command, about) = MORE[index];
                let (key, name) = command.words();
                let state = match (command, desk.numbers, desk.muted) {
                    (Command::Numbers, true, _) | (Command::Sound, _, false) => "On",
                    (Command::Numbers | Command::Sound, ..) => "Off",
                    _ => "",
                };
                Row::new(name, state, Control::Button(key), about)
            }
            Self::Games { games, .. } => match &games[index] {
                Ok(Record {
                    source,
                    game,
                    result,
                    ..
                }) => {
                    let value = match game.turns().len() {
                        1 => format!("{result}, 1 move"),
                        moves => format!("{result}, {moves} moves"),
                    };
                    Row::new(&elide(source, 32), value, Control::Button("Open"), "")
                }
                Err(error) => Row::new(&elide(error, 60), "", Control::Button("Faulty"), ""),
            },
        }
    }

    fn remark(&self, index: usize, desk: &Desk) -> String {
        match self {
            Self::Games { games, .. } => match games.get(index) {
                Some(Ok(Record { game, .. })) => {
                    format!(
                        "{0}×{0} {1}. Game {2} of {3}.",
                        game.board().size().lines(),
                        game.rule(),
                        index + 1,
                        games.len()
                    )
                }
                Some(Err(error)) => error.clone(),
                None => String::new(),
            },
            _ => self.row(index, desk).about.to_owned(),
        }
    }
}

impl Menu {
    pub(super) fn new(content: Content) -> Self {
        Self {
            content,
            list: List::default(),
        }
    }

    pub(super) fn heading(&self) -> &str {
        match &self.content {
            Content::SetUp(_) => "Set-up",
            Content::More => "More",
            Content::Games { heading, .. } => heading,
        }
    }

    /// Takes a pressed key, which has this `label`.
    pub(super) fn key(&mut self, code: &str, label: &str, desk: &Desk) -> Option<Chosen> {
        let (count, is_more) = (self.content.count(), matches!(self.content, Content::More));
        let offered = |command: &Command| {
            matches!(command, Command::NewGame | Command::Home)
                || is_more && MORE.iter().any(|(own, _)| own == command)
        };
        match (code, &self.content) {
            ("Escape", _) => Some(Chosen::Nothing),
            ("Enter", Content::SetUp(setup)) => Some(Chosen::Start(*setup)),
            _ if let Some(command) = Command::of_key(label).find(offered) => {
                Some(Chosen::Command(command))
            }
            _ if count == 0 || self.list.key(code, count) => None,
            _ => self.act(self.content.row(self.list.selected, desk).key(code)?),
        }
    }

    fn act(&mut self, deed: Deed) -> Option<Chosen> {
        let index = self.list.selected;
        match (&mut self.content, deed) {
            (Content::SetUp(setup), Deed::Set(to)) => {
                *setup = set_up::questions(*setup)[index].answers[to as usize];
                None
            }
            (Content::SetUp(_), _) => None,
            (Content::More, _) => Some(Chosen::Command(MORE[index].0)),
            (Content::Games { games, .. }, _) => games[index].clone().ok().map(Chosen::Record),
        }
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, desk: &Desk) -> Option<Chosen> {
        let sheet = Sheet::show(ui, &elide(self.heading(), 40));
        let (content, count) = (&self.content, self.content.count());
        if count == 0 {
            Text::muted("Each game that you finish is kept here.", 17.0).show(
                ui,
                Align2::LEFT_TOP,
                sheet.rows.min,
            );
        }
        let done = self.list.show(ui, sheet.rows, (count, true), |index| {
            content.row(index, desk)
        });
        Text::body(&content.remark(self.list.selected, desk), 16.0)
            .fit(sheet.remark.size())
            .show(ui, Align2::LEFT_TOP, sheet.remark.min);
        let mut back = sheet.buttons[0];
        if let Content::SetUp(setup) = self.content {
            back = sheet.buttons[1];
            if Button::new("Start", "Enter")
                .primary()
                .show(ui, sheet.buttons[0])
            {
                return Some(Chosen::Start(setup));
            }
        }
        if Button::new("Back", "Esc").show(ui, back) {
            return Some(Chosen::Nothing);
        }
        self.act(done?.1)
    }
}
