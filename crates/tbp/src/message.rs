//! The messages, and what they mean in our terms.

use std::fmt;

use fourfive_blocks::{Cell, Move, Piece, Placement, Position, Spin};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum ToBot {
    Rules {
        #[serde(default, skip_deserializing)]
        randomizer: String,
    },
    Start(Start),
    Suggest,
    Play {
        #[serde(rename = "move")]
        mv: WireMove,
        /// Our extension, as in [`Start`].
        #[serde(default)]
        incoming: u32,
    },
    NewPiece {
        piece: Piece,
    },
    Stop,
    Quit,
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum FromBot {
    Info {
        #[serde(default)]
        name: String,
        #[serde(default, skip_deserializing)]
        version: String,
        #[serde(default, skip_deserializing)]
        author: String,
        #[serde(default, skip_deserializing)]
        features: Vec<String>,
    },
    Ready,
    Error {
        #[serde(default)]
        reason: String,
    },
    Suggestion {
        moves: Vec<WireMove>,
        #[serde(default, skip_deserializing)]
        move_info: MoveInfo,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct MoveInfo {
    pub(crate) nodes: u64,
    pub(crate) nps: f64,
    pub(crate) depth: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Start {
    hold: Option<Piece>,
    queue: Vec<Piece>,
    combo: u32,
    back_to_back: bool,
    /// From the floor up.
    board: Vec<Vec<Option<String>>>,
    #[serde(default)]
    randomizer: Randomizer,
    /// Our extension: the rows of garbage that rise after the next move, unless it cancels them.
    #[serde(default)]
    incoming: u32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Randomizer {
    SevenBag {
        bag_state: Vec<Piece>,
    },
    #[default]
    #[serde(other)]
    Unknown,
}

impl From<&Position> for Start {
    fn from(position: &Position) -> Self {
        let cell = |letter| match letter {
            '.' => None,
            '#' => Some("G".to_owned()),
            piece => Some(piece.to_string()),
        };
        let rows = position.grid.text_rows(40).into_iter().rev();
        Self {
            hold: position.hold,
            queue: position.queue.iter().copied().collect(),
            combo: position.combo,
            back_to_back: position.back_to_back,
            board: rows.map(|row| row.chars().map(cell).collect()).collect(),
            randomizer: position
                .bag
                .map_or(Randomizer::Unknown, |bag| Randomizer::SevenBag {
                    bag_state: bag.iter().collect(),
                }),
            incoming: position.incoming,
        }
    }
}

impl TryFrom<Start> for Position {
    type Error = String;

    fn try_from(start: Start) -> Result<Self, String> {
        if start.board.len() != 40 || start.board.iter().any(|row| row.len() != 10) {
            return Err("the board of start must have 40 rows of 10 cells".into());
        }
        if let Some(y) = (start.board.iter()).position(|row| row.iter().all(Option::is_some)) {
            return Err(format!("row {y} of the board of start is full"));
        }
        let draw = |row: &Vec<Option<String>>| -> String {
            row.iter()
                .map(|cell| if cell.is_some() { '#' } else { '.' })
                .collect()
        };
        let rows: Vec<_> = start.board.iter().rev().map(draw).collect();
        let mut position = Self::new(&start.queue);
        position.grid = rows.try_into().map_err(|error| format!("{error}"))?;
        (position.hold, position.incoming) = (start.hold, start.incoming);
        (position.combo, position.back_to_back) = (start.combo, start.back_to_back);
        if let Randomizer::SevenBag { bag_state } = start.randomizer {
            let bag = if bag_state.is_empty() {
                Piece::ALL.into()
            } else {
                bag_state
            };
            position.bag = Some(bag.into_iter().collect());
        }
        Ok(position)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct WireMove {
    location: Location,
    #[serde(default)]
    spin: WireSpin,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Location {
    #[serde(rename = "type")]
    piece: Piece,
    orientation: Orientation,
    x: i64,
    y: i64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Orientation {
    North,
    East,
    South,
    West,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum WireSpin {
    #[default]
    None,
    Mini,
    Full,
}

impl From<Move> for WireMove {
    fn from(mv: Move) -> Self {
        use Orientation::{East, North, South, West};
        let centre = mv.rest.srs_centre();
        Self {
            location: Location {
                piece: mv.rest.piece(),
                orientation: [North, East, South, West][usize::from(mv.rest.orientation())],
                x: centre.x.into(),
                y: centre.y.into(),
            },
            spin: match mv.spin {
                None => WireSpin::None,
                Some(Spin::Mini) => WireSpin::Mini,
                Some(_) => WireSpin::Full,
            },
        }
    }
}

impl From<WireMove> for Move {
    fn from(WireMove { location, spin }: WireMove) -> Self {
        // Whatever is off the board stays off it.
        let [x, y] = [location.x, location.y].map(|n| n.clamp(-8, 72) as i8);
        Self {
            rest: Placement::srs(location.piece, location.orientation as u8, Cell { x, y }),
            spin: match spin {
                WireSpin::Mini if location.piece == Piece::T => Some(Spin::Mini),
                WireSpin::Full if location.piece == Piece::T => Some(Spin::Full),
                // Other games count the spins of other pieces too.
                _ => None,
            },
        }
    }
}

impl fmt::Display for WireMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Location { piece, x, y, .. } = self.location;
        let facing = format!("{:?}", self.location.orientation).to_lowercase();
        write!(f, "{piece} {facing} at x {x}, y {y}")
    }
}
