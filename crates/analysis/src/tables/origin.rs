//! The columns that say where a row comes from, shared by games, pieces, moves, keys and answers.

use fourfive_study::log::Header;

use super::column::columns;

#[derive(Clone, Default)]
pub(super) struct Origin {
    pub(super) subject: String,
    pub(super) participant: String,
    pub(super) group: Option<String>,
    pub(super) game: Option<u32>,
    pub(super) attempt: Option<u32>,
    pub(super) condition: Option<String>,
    pub(super) dealer: Option<String>,
    pub(super) bot: bool,
    pub(super) pilot: bool,
    pub(super) practice: bool,
    pub(super) interrupted: bool,
    pub(super) damaged: bool,
    pub(super) id_clash: bool,
    pub(super) other_study: bool,
}

impl Origin {
    pub(super) fn take_from(&mut self, header: &Header) {
        self.group.clone_from(&header.group);
        self.game = Some(header.game);
        self.attempt = Some(header.attempt);
        self.condition = Some(header.condition.clone());
        self.dealer = header.blocks().map(|blocks| blocks.dealer.clone());
        self.bot = header.player != "human";
        self.pilot = header.pilot;
        self.practice = header.practice;
    }
}

columns!(PERSON of row: Origin {
    /// `sub-` and the ID: the key that joins the tables. A second session with the ID 007 is
    /// `sub-007.2`.
    subject: Text = &row.subject;
    /// The ID as typed. A CSV reader may take it for a number, so join on `subject`.
    participant: Text = &row.participant;
    /// The between-participant group, if the study has groups.
    group: Text = row.group.as_ref();
});

columns!(GAME of row: Origin {
    /// The game's number in the session, from 1, practice included. Empty for an answer that is
    /// about no game.
    game: Integer = row.game;
    /// From 1. An interrupted game is played again as the next attempt.
    attempt: Integer = row.attempt;
    /// The name of the game's condition.
    condition: Text = row.condition.as_ref();
    /// The name of the game's dealer. Empty for Gomoku.
    dealer: Text = row.dealer.as_ref();
});

columns!(PERSON_FLAGS of row: Origin {
    /// A bot played.
    bot: Boolean = row.bot;
    /// The session was a pilot.
    pilot: Boolean = row.pilot;
    /// Another session has the same ID.
    id_clash: Boolean = row.id_clash;
    /// The session's study differs from the one that most sessions have.
    other_study: Boolean = row.other_study;
});

columns!(GAME_FLAGS of row: Origin {
    /// The game was practice.
    practice: Boolean = row.practice;
    /// No end was read in the game's log, or the game was played again.
    interrupted: Boolean = row.interrupted;
    /// The game's log is missing, or fails verification. Nothing after a faulty record is used.
    damaged: Boolean = row.damaged;
});
