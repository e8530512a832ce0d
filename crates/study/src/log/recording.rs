//! A game of Blocks outside any session: logged as a study's is, and read back.

use std::time::Duration;

use fourfive_blocks::{Brain, Command, Event, Game, RulesError};

use super::{GameRecord, Header, Kind, OpponentRecord, Recorder, Replay, line, micros, rfc_3339};
use crate::{BlocksPlay, BlocksSetup, Play, Setup, Show, task::ScriptUse};

/// A game and the log that it writes. Times are on the game's clock.
pub struct Recording {
    recorder: Recorder,
    text: String,
    events: Vec<Event>,
    script_error: Option<String>,
}

impl Header {
    /// That of a game of Blocks that `player` plays for its own sake, with no music.
    pub fn outside_a_study(
        setup: BlocksSetup,
        player: &str,
        condition: String,
        seed: u64,
        started: &jiff::ZonedDateTime,
    ) -> Self {
        let kind = Kind::from(Setup::Blocks(Box::new(setup)));
        Self {
            t_us: 0,
            format: kind.format(),
            participant: "player".parse().expect("it has only letters"),
            game: 1,
            attempt: 1,
            kind,
            condition,
            group: None,
            practice: false,
            pilot: false,
            study_hash: String::new(),
            music: false,
            started: rfc_3339(started),
            player: player.into(),
            seed,
            version: env!("CARGO_PKG_VERSION").into(),
            show: Show {
                score: true,
                lines: true,
                level: true,
                timer: true,
                grid: true,
            },
            probes: None,
        }
    }
}

impl Recording {
    /// Starts the game that `header` describes.
    ///
    /// # Panics
    ///
    /// If that is not a game of Blocks.
    pub fn start(header: Header) -> Result<Self, RulesError> {
        let blocks = header.blocks().expect("only Blocks is recorded");
        let play = Play::Blocks(Box::new(BlocksPlay::new(
            blocks,
            header.seed,
            ScriptUse::Play,
        )?));
        let mut recording = Self {
            recorder: Recorder::with_header(play, header),
            text: String::new(),
            events: Vec::new(),
            script_error: None,
        };
        recording.write();
        Ok(recording)
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        self.play().game()
    }

    /// Lets time pass, unless the game is paused.
    pub fn advance(&mut self, to: Duration) {
        self.recorder.advance(to);
        self.write();
    }

    /// Applies a key now. It moved at `moved`, as measured by `clock`.
    pub fn key(&mut self, code: &str, down: bool, moved: Duration, clock: &str) {
        self.recorder.key(code, down, micros(moved) as i64, clock);
        self.write();
    }

    /// Obeys `command` now, and logs it. It is ignored if it is out of range, or unless the header
    /// says that the game is [steerable](crate::log::BlocksHeader::steerable).
    pub fn steer(&mut self, command: Command) {
        self.recorder
            .input(|t_us| GameRecord::Steer { t_us, command });
        self.write();
    }

    /// The opponent's game as it stands.
    pub fn opponent(&self) -> Option<&Game> {
        self.play().opponent()
    }

    /// Applies and logs what an opponent who is a person does now.
    pub fn opponent_act(&mut self, act: OpponentRecord) {
        self.recorder
            .input(|t_us| GameRecord::Opponent { t_us, act });
        self.write();
    }

    /// Lets `brain` choose the moves of an opponent that is a program.
    pub fn set_brain(&mut self, brain: Box<dyn Brain>) {
        if let Play::Blocks(play) = &mut self.recorder.play {
            play.set_brain(brain);
        }
    }

    /// What the opponent's game has done since the last call.
    pub fn take_opponent_events(&mut self) -> Vec<Event> {
        match &mut self.recorder.play {
            Play::Blocks(play) => play.take_opponent_events(),
            _ => Vec::new(),
        }
    }

    /// When either board may next change by itself.
    pub fn next_change(&self) -> Option<Duration> {
        self.recorder.play.task().next_change()
    }

    /// Ends the game because the player leaves.
    pub fn withdraw(&mut self) {
        self.recorder.input(|t_us| GameRecord::Withdraw { t_us });
        self.write();
    }

    /// Stops or restarts the clock.
    pub fn pause(&mut self, on: bool) {
        self.recorder.input(|t_us| GameRecord::Pause {
            t_us,
            on,
            lasted_us: None,
        });
        self.write();
    }

    /// The events behind the records since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The log's lines since the last call.
    pub fn take_text(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    /// Why the script that deals has failed, if it has.
    pub fn script_error(&self) -> Option<&str> {
        self.script_error.as_deref()
    }

    fn play(&self) -> &BlocksPlay {
        self.recorder
            .play
            .blocks()
            .expect("it was started as Blocks")
    }

    fn write(&mut self) {
        while let Some(record) = self.recorder.next_record() {
            self.text += &line(&record);
            if let Some(message) = record.script_error() {
                self.script_error = Some(message.to_owned());
            }
            if record.is_derived() {
                self.events.extend(self.play().event.clone());
            }
        }
    }
}

impl Replay {
    /// A game of Blocks as the records so far have left it.
    pub fn blocks(&self) -> Option<&Game> {
        self.play().blocks().map(BlocksPlay::game)
    }

    /// What a game of Blocks did, if the last record was a derived one.
    pub fn event(&self) -> Option<&Event> {
        self.play()
            .blocks()?
            .event
            .as_ref()
            .filter(|_| self.derived)
    }
}
