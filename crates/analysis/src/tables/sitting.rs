//! One sitting's rows in every table.

use std::path::Path;

use fourfive_store::{Log, Sitting};
use fourfive_study::log::{LogFile, PlanEntry, read_game};
use rayon::prelude::*;

use super::{
    Layout, Rows, Table, answers,
    games::{self, GameRow},
    keys, moves,
    origin::{self, Origin},
    participants::{self, ParticipantRow},
    pieces,
    play::Play,
};

pub(crate) struct SittingRows {
    participant: Rows,
    answers: Rows,
    games: Rows,
    /// One per row of `games`, as are the next three.
    pieces: Vec<Rows>,
    moves: Vec<Rows>,
    keys: Vec<Rows>,
    pub(crate) is_gomoku: Vec<bool>,
    /// Its study's name.
    pub(crate) study: Option<String>,
    /// Each names a log and says what is wrong with it.
    pub(crate) problems: Vec<String>,
}

struct Game {
    row: GameRow,
    pieces: Rows,
    moves: Rows,
    keys: Rows,
}

/// The cells that stand before and after a row's own.
struct Frame {
    before: Rows,
    after: Rows,
}

impl Frame {
    fn new(layout: Layout<'_>, origin: &Origin) -> Self {
        let [before, after] = [
            [origin::PERSON, origin::GAME],
            [origin::PERSON_FLAGS, origin::GAME_FLAGS],
        ]
        .map(|lists| {
            let mut cells = Rows::new(layout.dialect);
            lists
                .into_iter()
                .for_each(|columns| cells.cells(columns, origin));
            cells
        });
        Self { before, after }
    }

    fn around(&self, row: &mut Rows, own: impl FnOnce(&mut Rows)) {
        row.append(&self.before);
        own(row);
        row.append(&self.after);
    }
}

impl SittingRows {
    pub(crate) fn read(sitting: &Sitting, layout: Layout<'_>) -> Self {
        let mut session = ParticipantRow::read(sitting);
        let games = read_games(sitting, &session, layout);
        session.games_ended = games
            .iter()
            .filter(|game| !game.row.origin.interrupted)
            .count();
        let empty = Rows::new(layout.dialect);
        let mut rows = Self {
            participant: participant_row(sitting, &session, &games, layout),
            answers: empty.clone(),
            games: empty,
            pieces: Vec::new(),
            moves: Vec::new(),
            is_gomoku: Vec::new(),
            keys: Vec::new(),
            study: session
                .header
                .as_ref()
                .and_then(|header| header.study["name"].as_str())
                .map(Into::into),
            problems: session.problem.iter().cloned().collect(),
        };

        for answer in &session.answers {
            let mut latest_first = games.iter().rev().map(|game| &game.row.origin);
            let about =
                latest_first.find(|origin| origin.game.is_some() && origin.game == answer.game);
            let frame = Frame::new(
                layout,
                about.unwrap_or(&session.planned(sitting, answer.game)),
            );
            rows.answers
                .row(|row| frame.around(row, |row| row.cells(answers::COLUMNS, answer)));
        }
        for Game {
            row: game,
            pieces,
            moves,
            keys,
        } in games
        {
            let frame = Frame::new(layout, &game.origin);
            rows.games
                .row(|row| frame.around(row, |row| row.cells(games::COLUMNS, &game)));
            rows.is_gomoku.push(game.gomoku().is_some());
            rows.problems.extend(game.problem);
            rows.moves.push(moves);
            rows.pieces.push(pieces);
            rows.keys.push(keys);
        }
        rows
    }

    /// Pieces, moves and keys come in one part per game, the other tables in one part.
    pub(crate) fn parts(&self, table: Table) -> &[Rows] {
        match table {
            Table::Participants => std::slice::from_ref(&self.participant),
            Table::Games => std::slice::from_ref(&self.games),
            Table::Answers => std::slice::from_ref(&self.answers),
            Table::Pieces => &self.pieces,
            Table::Moves => &self.moves,
            Table::Keys => &self.keys,
        }
    }
}

fn participant_row(
    sitting: &Sitting,
    session: &ParticipantRow,
    games: &[Game],
    layout: Layout<'_>,
) -> Rows {
    // Without a session's log, a game's header still tells who played.
    let person = match (&session.header, games.first()) {
        (None, Some(game)) => game.row.origin.clone(),
        _ => session.origin(sitting),
    };
    let mut rows = Rows::new(layout.dialect);
    rows.row(|row| {
        row.cells(origin::PERSON, &person);
        row.cells(participants::COLUMNS, session);
        for name in layout.link_names {
            row.cell(session.link.as_ref().and_then(|link| link.get(name)).into());
        }
        row.cells(origin::PERSON_FLAGS, &person);
    });
    rows
}

/// Every game that has a log, or that the session began, by game and attempt.
fn read_games(sitting: &Sitting, session: &ParticipantRow, layout: Layout<'_>) -> Vec<Game> {
    let unread = |place: Option<(u32, u32)>| {
        let (game, attempt) = place.unzip();
        GameRow::new(Origin {
            attempt,
            ..session.planned(sitting, game)
        })
    };
    let plan = session.header.as_ref().map(|header| &*header.plan);
    let places: Vec<_> = sitting.games.iter().filter_map(named_place).collect();
    let read = |log: &Log| {
        let place = named_place(log);
        let mut row = unread(place);
        row.played_again =
            place.is_some_and(|own| places.iter().any(|other| other.0 == own.0 && *other > own));
        Game::read(log, row, plan, layout)
    };
    let mut games: Vec<Game> = sitting.games.par_iter().map(read).collect();
    for &(number, attempt) in session.starts.keys() {
        if games
            .iter()
            .all(|game| game.place() != Some((number, attempt)))
        {
            let mut row = unread(Some((number, attempt)));
            let file = LogFile::Game { number, attempt };
            row.fail(format!(
                "{}: {file} is missing or has no header",
                sitting.subject
            ));
            games.push(Game::new(row, &Play::default(), layout));
        }
    }
    games.sort_by_key(Game::place);
    for (run, game) in (1..).zip(&mut games) {
        game.row.run = run;
        game.row.start = game
            .place()
            .and_then(|place| session.starts.get(&place).copied());
    }
    games
}

/// The game and attempt in a log's name, which stand in if its header is damaged.
fn named_place(log: &Log) -> Option<(u32, u32)> {
    match LogFile::from_name(Path::new(log.name()).file_name()?.to_str()?)? {
        LogFile::Game { number, attempt } => Some((number, attempt)),
        LogFile::Session => None,
    }
}

impl Game {
    fn read(log: &Log, mut row: GameRow, plan: Option<&[PlanEntry]>, layout: Layout<'_>) -> Self {
        let mut play = Play::default();
        let checked = log.read(|input| {
            read_game(input, |record, replay| {
                row.follow(record, replay);
                play.follow(record, replay);
            })
        });
        match checked {
            Ok(checked) => row.torn_lines = Some(checked.torn_lines.len()),
            Err(error) => row.fail(error.to_string()),
        }
        if plan.is_some_and(|plan| !row.follows(plan)) {
            row.fail(format!(
                "{}:1: the header differs from the session's plan",
                log.name()
            ));
        }
        Self::new(row, &play, layout)
    }

    fn new(row: GameRow, play: &Play, layout: Layout<'_>) -> Self {
        let frame = Frame::new(layout, &row.origin);
        let [mut pieces, mut moves, mut keys] = [layout.dialect; 3].map(Rows::new);
        for piece in &play.pieces {
            pieces.row(|row| {
                row.cells(layout.if_bids(pieces::BIDS_EVENT), piece);
                frame.around(row, |row| {
                    row.cells(pieces::COLUMNS, piece);
                    piece
                        .per_column(layout.width)
                        .for_each(|value| row.cell(value));
                });
            });
        }
        for stone in &play.moves {
            moves.row(|row| {
                row.cells(layout.if_bids(moves::BIDS_EVENT), stone);
                frame.around(row, |row| row.cells(moves::COLUMNS, stone));
            });
        }
        if layout.has(Table::Keys) {
            for key in &play.keys {
                keys.row(|row| frame.around(row, |row| row.cells(keys::COLUMNS, key)));
            }
        }
        Self {
            row,
            pieces,
            moves,
            keys,
        }
    }

    fn place(&self) -> Option<(u32, u32)> {
        self.row.origin.game.zip(self.row.origin.attempt)
    }
}
