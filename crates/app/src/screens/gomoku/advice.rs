//! What the engine has been asked about a game: a hint or a review.

use fourfive_gomoku::{Game, Point, Reply, Request, Review};

use crate::platform::{Platform, Thought};

pub(super) struct Advice {
    /// What it is about. It says nothing about any other.
    pub(super) game: Game,
    /// Until the last reply, or Stop.
    pub(super) thought: Option<Box<dyn Thought>>,
    pub(super) findings: Findings,
}

pub(super) enum Findings {
    Hint(Option<Point>),
    Review(Review),
}

impl Advice {
    pub(super) fn hint(game: Game, platform: &mut dyn Platform) -> Self {
        Self {
            thought: Some(platform.think(Request::Hint { game: game.clone() })),
            game,
            findings: Findings::Hint(None),
        }
    }

    pub(super) fn review(game: Game, platform: &mut dyn Platform) -> Self {
        Self {
            thought: Some(platform.think(Request::Review { game: game.clone() })),
            game,
            findings: Findings::Review(Review::default()),
        }
    }

    /// Takes in a reply, and says whether it was the last.
    pub(super) fn listen(&mut self) -> bool {
        let (findings, last) = match self
            .thought
            .as_mut()
            .and_then(|thought| thought.take_reply())
        {
            Some(Reply::Move(point)) => (Findings::Hint(point), true),
            Some(Reply::Review(review)) => {
                let complete = review.is_complete();
                (Findings::Review(review), complete)
            }
            _ => return false,
        };
        self.findings = findings;
        self.thought.take_if(|_| last).is_some()
    }

    /// The moves to draw on the position after `turn` turns.
    pub(super) fn line(&self, turn: usize) -> &[Point] {
        match &self.findings {
            Findings::Hint(point) => point.as_slice(),
            Findings::Review(review) => review
                .mistake()
                .filter(|mistake| mistake.turn == turn)
                .map_or(&[], |mistake| &mistake.better),
        }
    }
}
