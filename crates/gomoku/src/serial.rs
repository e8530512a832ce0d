//! Serde for the types that must be checked as they are read.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Board, Colour, Game, IllegalMove, Level, Point, Rule, Size};

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Size::LARGEST.parse_point(&name).map_err(Error::custom)
    }
}

impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.lines().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(u8::deserialize(deserializer)?).map_err(Error::custom)
    }
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.number().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = u8::deserialize(deserializer)?;
        number.to_string().parse().map_err(Error::custom)
    }
}

/// A game as its start and its turns, which are replayed when it is read.
#[derive(Serialize, Deserialize)]
struct Score {
    rule: Rule,
    size: Size,
    /// The set-up stones.
    black: Vec<Point>,
    white: Vec<Point>,
    first: Colour,
    turns: Vec<Option<Point>>,
    /// False where a forbidden move was let pass, as in a record that is read as a position.
    lost_by_foul: bool,
}

impl Score {
    fn replay(self) -> Result<Game, IllegalMove> {
        let mut board = Board::new(self.size);
        for (stones, colour) in [(self.black, Colour::Black), (self.white, Colour::White)] {
            for point in stones {
                board.place(point, colour)?;
            }
        }
        let mut game = Game::from_position(board, self.first, self.rule);
        for turn in self.turns {
            game.waive_foul();
            match turn {
                Some(point) => game.play_recorded(point)?,
                None => game.pass()?,
            }
        }
        if !self.lost_by_foul {
            game.waive_foul();
        }
        Ok(game)
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut start = self.clone();
        while start.undo() {}
        let score = Score {
            rule: self.rule(),
            size: self.board().size(),
            black: start.board().stones(Colour::Black).collect(),
            white: start.board().stones(Colour::White).collect(),
            first: start.next(),
            turns: self.turns().to_vec(),
            lost_by_foul: self.losing_foul().is_some(),
        };
        score.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Score::deserialize(deserializer)?
            .replay()
            .map_err(Error::custom)
    }
}
