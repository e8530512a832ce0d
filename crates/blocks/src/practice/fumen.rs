//! Fumen, the text in which players pass boards around.
//!
//! After `v115@` come numbers in base 64, lowest digit first. A page is the runs of changes to 240
//! cells, from the top left; a number for its piece and flags; and perhaps a comment.

use crate::{Cell, Piece, Position, Tile};

const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// 23 rows, and one under the floor.
const CELLS: u32 = 240;
const ROWS: i8 = 23;
/// By their codes from 1. Garbage is 8.
const PIECES: [Piece; 7] = [
    Piece::I,
    Piece::L,
    Piece::O,
    Piece::Z,
    Piece::T,
    Piece::J,
    Piece::S,
];
/// The change that leaves a cell as it is.
const UNCHANGED: u32 = 8;
/// A page's number counts its piece, its turn and its place before its flags.
const FLAGS: u32 = 8 * 4 * CELLS;
const MODERN_COLOURS: u32 = 4;
const COMMENT: u32 = 8;
const LONGEST: usize = 100_000;
/// The most pieces that fit in a comment.
const LONGEST_QUEUE: usize = 4000;

/// Why a text is no fumen.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseFumenError {
    /// It has no `115@`.
    #[error("this is not a fumen, which begins with v115@")]
    NoFumen,
    /// It is of another version.
    #[error(
        "this fumen is of the old version 1.10; open it at fumen.zui.jp, and copy it from there"
    )]
    Old,
    /// It has over 100,000 characters.
    #[error("a fumen may have at most 100,000 characters")]
    TooLong,
    /// It ends in the middle of this page.
    #[error("the fumen is cut short in page {0}")]
    Short(usize),
    /// This page has a number that no fumen has.
    #[error("the fumen is damaged in page {0}")]
    Damaged(usize),
}

struct Reader {
    digits: std::vec::IntoIter<u32>,
    page: usize,
}

impl Reader {
    /// Finds the fumen in a link or a sentence. It may be broken by `?` or across lines.
    fn new(text: &str) -> Result<Self, ParseFumenError> {
        if text.len() > LONGEST {
            return Err(ParseFumenError::TooLong);
        }
        let escapes = [
            ("%40", "@"),
            ("%2B", "+"),
            ("%2b", "+"),
            ("%2F", "/"),
            ("%2f", "/"),
            ("%3F", "?"),
            ("%3f", "?"),
        ];
        let text = escapes
            .iter()
            .fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
        let (_, data) = text.split_once("115@").ok_or(match text.contains("110@") {
            true => ParseFumenError::Old,
            false => ParseFumenError::NoFumen,
        })?;
        let digits = data.chars().filter(|c| !"?\r\n".contains(*c));
        let digits: Vec<_> = digits
            .map_while(|c| DIGITS.find(c))
            .map(|digit| digit as u32)
            .collect();
        Ok(Self {
            digits: digits.into_iter(),
            page: 1,
        })
    }

    fn number(&mut self, digits: u32) -> Result<u32, ParseFumenError> {
        (0..digits).try_fold(0, |number, place| {
            let digit = self
                .digits
                .next()
                .ok_or(ParseFumenError::Short(self.page))?;
            Ok(number | digit << (6 * place))
        })
    }

    fn changes(&mut self) -> Result<Vec<u32>, ParseFumenError> {
        let mut changes = Vec::new();
        while changes.len() < CELLS as usize {
            let run = self.number(2)?;
            changes.extend((0..=run % CELLS).map(|_| run / CELLS));
            if run / CELLS > 2 * UNCHANGED || changes.len() > CELLS as usize {
                return Err(ParseFumenError::Damaged(self.page));
            }
        }
        Ok(changes)
    }

    /// Its signs are still escaped, as `%23` for `#`.
    fn comment(&mut self) -> Result<String, ParseFumenError> {
        let (length, mut text) = (self.number(2)? as usize, String::new());
        while text.len() < length {
            let four = self.number(5)?;
            text.extend(
                (0..4).map(|place| char::from(b' ' + (four / 96_u32.pow(place) % 96) as u8)),
            );
        }
        text.truncate(length);
        Ok(text)
    }
}

/// The hold and the queue of a quiz, which is the comment `#Q=[hold](current)next`.
fn quiz(comment: &str) -> Option<(Option<Piece>, Vec<Piece>)> {
    let comment = comment.replace("%20", "");
    let (hold, rest) = comment.strip_prefix("%23Q%3D%5B")?.split_once("%5D%28")?;
    let (current, next) = rest.split_once("%29")?;
    let pieces =
        |text: &str| -> Vec<Piece> { text.chars().map_while(|c| c.try_into().ok()).collect() };
    Some((pieces(hold).pop(), [pieces(current), pieces(next)].concat()))
}

impl Position {
    /// The board of a fumen's first page, without its full rows. The hold and the queue are those
    /// of its quiz or, without one, the pieces of its pages in order. `text` may be a whole link.
    ///
    /// ```
    /// # use fourfive_blocks::Position;
    /// let position = Position::from_fumen("https://fumen.zui.jp/?v115@bhI8KeAgH")?;
    /// assert_eq!(position.grid.text_rows(1), ["#########."]);
    /// # Ok::<(), fourfive_blocks::ParseFumenError>(())
    /// ```
    ///
    /// # Errors
    /// If `text` has no whole fumen of version 1.15.
    pub fn from_fumen(text: &str) -> Result<Self, ParseFumenError> {
        let (mut reader, mut position) = (Reader::new(text)?, Self::new(&[]));
        let (mut asked, mut repeats) = (None, 0);
        while reader.page == 1 || reader.digits.len() > 0 {
            if repeats > 0 {
                repeats -= 1;
            } else {
                let changes = reader.changes()?;
                if changes.iter().all(|change| *change == UNCHANGED) {
                    repeats = reader.number(1)?;
                } else if reader.page == 1 {
                    position.fill(&changes)?;
                }
            }
            let number = reader.number(3)?;
            let piece = (number % 8)
                .checked_sub(1)
                .map(|code| PIECES[code as usize]);
            position.queue.extend(piece);
            if (number / FLAGS) & COMMENT != 0 {
                asked = asked.or(quiz(&reader.comment()?).filter(|_| reader.page == 1));
            }
            reader.page += 1;
        }
        if let Some((hold, queue)) = asked {
            (position.hold, position.queue) = (hold, queue.into());
        }
        position.grid.clear_full_rows();
        Ok(position)
    }

    fn fill(&mut self, changes: &[u32]) -> Result<(), ParseFumenError> {
        for (cell, change) in cells().zip(changes) {
            match change
                .checked_sub(UNCHANGED)
                .ok_or(ParseFumenError::Damaged(1))?
            {
                0 => {}
                8 => self.grid.set(cell, Tile::Rubble),
                code => self.grid.set(cell, Tile::Piece(PIECES[code as usize - 1])),
            }
        }
        Ok(())
    }

    /// A fumen of one page: the lowest 23 rows, and a quiz with the hold and the queue.
    pub fn to_fumen(&self) -> String {
        let mut text = "v115@".to_owned();
        let mut write =
            |number: u32, digits: u32| {
                text.extend((0..digits).map(|place| {
                    char::from(DIGITS.as_bytes()[(number >> (6 * place)) as usize % 64])
                }));
            };
        let mut codes = [0; CELLS as usize];
        for (Cell { x, y }, tile) in self.grid.tiles().filter(|(at, _)| at.y < ROWS && at.x < 10) {
            let piece = PIECES.iter().position(|piece| tile == Tile::Piece(*piece));
            codes[(ROWS - 1 - y) as usize * 10 + x as usize] = piece.unwrap_or(7) as u32 + 1;
        }
        for run in codes.chunk_by(|a, b| a == b) {
            write((UNCHANGED + run[0]) * CELLS + run.len() as u32 - 1, 2);
        }
        if codes == [0; CELLS as usize] {
            write(0, 1);
        }
        let has_quiz = self.hold.is_some() || !self.queue.is_empty();
        write(FLAGS * (MODERN_COLOURS + COMMENT * u32::from(has_quiz)), 3);
        if has_quiz {
            let mut queue = self
                .queue
                .iter()
                .take(LONGEST_QUEUE)
                .map(|piece| piece.letter());
            let hold = String::from_iter(self.hold.map(Piece::letter));
            let (current, next) = (String::from_iter(queue.next()), String::from_iter(queue));
            let comment = format!("%23Q%3D%5B{hold}%5D%28{current}%29{next}");
            write(comment.len() as u32, 2);
            for four in comment.as_bytes().chunks(4) {
                write(
                    four.iter()
                        .rfold(0, |number, c| number * 96 + u32::from(c - b' ')),
                    5,
                );
            }
        }
        text
    }
}

/// Those above the floor, in a fumen's order.
fn cells() -> impl Iterator<Item = Cell> {
    (0..ROWS)
        .rev()
        .flat_map(|y| (0..10).map(move |x| Cell { x, y }))
}
