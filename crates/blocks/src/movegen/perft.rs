//! Counts move sequences, to check and time the move generator.

use fearless_simd::Level;

use super::{
    flood::{Boards, Flood, LANES},
    shapes::SHAPES,
};
use crate::{Piece, Placement, Rotation};

const WIDTH: u8 = 10;
const FULL_ROW: u16 = (1 << WIDTH) - 1;
const HEIGHT: u8 = 40;
/// The row on which a piece's lowest cells appear.
const SPAWN_ROW: usize = 19;
/// Each piece multiplies the work by up to 40: ten can take a day, and 13 could pass 64 bits.
const LONGEST_QUEUE: usize = 12;

/// A queue that is too long for [`perft`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the queue has {0} pieces, but at most {LONGEST_QUEUE} can be counted")]
pub struct LongQueue(usize);

/// In how many ways the pieces of `queue` can be locked in turn on an empty board 10 wide.
///
/// Each appears facing north with its centre in column 4 of row 19 (both from 0), and moves left,
/// right, down and by SRS quarter turns. Resting places that cover the same cells count once, and
/// full rows clear.
///
/// # Errors
/// If the queue has more than 12 pieces.
///
/// # Examples
/// ```
/// # use fourfive_blocks::{Piece, perft};
/// assert_eq!(perft(&[Piece::I, Piece::O, Piece::L]), Ok(5266));
/// ```
pub fn perft(queue: &[Piece]) -> Result<u64, LongQueue> {
    if queue.len() > LONGEST_QUEUE {
        return Err(LongQueue(queue.len()));
    }
    let mut plies: Vec<Ply> = queue.iter().copied().map(Ply::new).collect();
    let Some(first) = plies.first_mut() else {
        return Ok(1);
    };
    first.waiting.push(&[]);
    let level = Level::new();
    // Each ply leaves a part-filled batch to the next.
    let depths = 0..plies.len();
    Ok(depths.map(|depth| play(level, &mut plies[depth..])).sum())
}

/// One piece of the queue, and the boards that wait for it.
struct Ply {
    start: Placement,
    waiting: Boards,
    flood: Flood,
}

impl Ply {
    fn new(piece: Piece) -> Self {
        let left = if piece == Piece::O { 4 } else { 3 };
        let corner = SHAPES[piece as usize][0].corner(left, SPAWN_ROW);
        Self {
            start: Placement {
                rotation: Rotation::Srs,
                piece,
                orientation: 0,
                corner,
            },
            waiting: Boards::new(WIDTH, HEIGHT),
            flood: Flood::new(),
        }
    }
}

/// Plays the first ply's piece on its waiting boards, and each later ply's whenever its batch
/// fills. Returns the number of sequences that this finished.
fn play(level: Level, plies: &mut [Ply]) -> u64 {
    let Some((ply, later)) = plies.split_first_mut() else {
        return 0;
    };
    let mut count = ply.flood.fill(level, &ply.waiting, ply.start);
    if !later.is_empty() {
        let lanes = 0..ply.waiting.len();
        count = lanes.map(|lane| branch(level, ply, lane, later)).sum();
    }
    ply.waiting.clear();
    count
}

/// Hands the board after each of one lane's moves to the next ply.
fn branch(level: Level, ply: &Ply, lane: usize, later: &mut [Ply]) -> u64 {
    let mut before = [0; HEIGHT as usize + 4];
    let pile = ply.waiting.read(lane, &mut before);
    let mut count = 0;
    ply.flood.each_rest(lane, |orientation, x, y| {
        let shape = &SHAPES[ply.start.piece as usize][orientation];
        let mut rows = before;
        let mut pile = pile.max(y + usize::from(shape.height));
        let mut clears = false;
        for (row, cells) in rows[y..y + 4].iter_mut().zip(shape.rows) {
            *row |= cells << x;
            clears |= *row == FULL_ROW;
        }
        if clears {
            pile = clear_rows(&mut rows[..pile]);
        }
        later[0].waiting.push(&rows[..pile]);
        if later[0].waiting.len() == LANES {
            count += play(level, later);
        }
    });
    count
}

/// Moves the rows that are not full to the front, and returns their number.
fn clear_rows(rows: &mut [u16]) -> usize {
    let mut kept = 0;
    for y in 0..rows.len() {
        rows[kept] = rows[y];
        kept += usize::from(rows[y] != FULL_ROW);
    }
    kept
}
