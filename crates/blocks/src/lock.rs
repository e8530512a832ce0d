use crate::{Board, Placement, Spin};

/// Where a piece came to rest, and what followed from it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lock {
    /// Where it rests, before any row clears.
    pub placement: Placement,
    /// The rows that it cleared, from 0 at the floor, lowest first.
    pub rows: Vec<u8>,
    /// Whether it was a T-spin. This, `combo` and `back_to_back` are counted only under
    /// [`Scoring::Modern`](crate::Scoring::Modern).
    pub spin: Option<Spin>,
    /// If it cleared rows, how many locks directly before it did too.
    pub combo: u32,
    /// Whether both this clear and the one before it were four rows or a T-spin.
    pub back_to_back: bool,
    /// Whether it left the board empty.
    pub perfect_clear: bool,
    /// What it won, apart from points for dropping the piece.
    pub points: u64,
    /// The game's score afterwards.
    pub score: u64,
    /// What is left of its [attack](Self::attack) after cancelling the garbage that waited.
    pub sent: u32,
    /// In a timed game, how often Left, Right or a turn was pressed since the piece appeared.
    pub presses: u32,
}

impl Lock {
    /// A lock that cleared the rows in the mask `cleared` and left `board`, as yet unscored.
    pub(crate) fn new(placement: Placement, cleared: u64, board: &Board) -> Self {
        Self {
            placement,
            rows: (0..64).filter(|y| cleared >> y & 1 == 1).collect(),
            spin: None,
            combo: 0,
            back_to_back: false,
            perfect_clear: board.pile_height() == 0,
            points: 0,
            score: 0,
            sent: 0,
            presses: 0,
        }
    }

    /// Spends its attack on the `incoming` garbage first.
    pub(crate) fn cancel(&mut self, incoming: &mut u32) {
        let cancelled = self.attack().min(*incoming);
        *incoming -= cancelled;
        self.sent = self.attack() - cancelled;
    }
}
