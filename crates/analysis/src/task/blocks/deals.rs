//! What a dealer dealt, counted alike in a study and in the simulator.

use fourfive_blocks::{DealerSpec, Piece, PieceSet};

use crate::figure::{CaptionedTable, DesignCell, PageTable};

const KINDS: usize = Piece::ALL.len();
/// Players speak of a drought once this many pieces in a row were no I.
const DROUGHT: u64 = 13;

/// The pieces of one game.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct DealCounts {
    /// In the order of [`Piece::ALL`], as is `absent_for`.
    pub(super) dealt: [u64; KINDS],
    absent_for: [u64; KINDS],
    pub(super) longest_drought: u64,
    pub(super) in_i_drought: u64,
    pub(super) repeats: u64,
    pub(super) fallbacks: u64,
    pub(super) fitting: u64,
    /// The sum, over the deals, of how many of the seven would have fitted.
    kinds_fitting: u64,
}

impl DealCounts {
    /// Counts a `piece` that came to a board on which the pieces `fits` can rest flush.
    pub fn add(&mut self, piece: Piece, fell_back: bool, fits: PieceSet) {
        let own = piece as usize;
        self.repeats += u64::from(self.dealt[own] > 0 && self.absent_for[own] == 0);
        self.dealt[own] += 1;
        for (kind, absent) in self.absent_for.iter_mut().enumerate() {
            *absent = if kind == own { 0 } else { *absent + 1 };
            self.longest_drought = self.longest_drought.max(*absent);
        }
        self.in_i_drought += u64::from(self.absent_for[Piece::I as usize] >= DROUGHT);
        self.fallbacks += u64::from(fell_back);
        self.fitting += u64::from(fits.contains(piece));
        self.kinds_fitting += fits.len() as u64;
    }

    pub(super) fn pieces(&self) -> u64 {
        self.dealt.iter().sum()
    }

    /// The pieces that could have been a repeat.
    pub(super) fn after_first(&self) -> u64 {
        self.pieces().saturating_sub(1)
    }
}

/// The games of one dealer under one condition.
pub(super) struct Dealt<'a> {
    pub(super) cell: &'a DesignCell,
    pub(super) dealer: &'a str,
    /// A script has none.
    pub(super) spec: Option<&'a DealerSpec>,
    pub(super) games: Vec<&'a DealCounts>,
}

impl Dealt<'_> {
    fn sum(&self, count: impl Fn(&DealCounts) -> u64) -> u64 {
        self.games.iter().map(|game| count(game)).sum()
    }

    fn share(&self, count: impl Fn(&DealCounts) -> u64) -> Option<f64> {
        percent(self.sum(count), self.sum(DealCounts::pieces))
    }

    /// A sentence, if most pieces came from the dealer's fallback.
    pub(super) fn warning(&self) -> Option<String> {
        let share = self.share(|game| game.fallbacks).filter(|s| *s > 50.0)?;
        let (dealer, place) = (self.dealer, self.cell.label());
        let place = if place == dealer {
            String::new()
        } else {
            format!(" in {place}")
        };
        Some(format!(
            "The dealer {dealer} fell back on {share:.0}% of its pieces{place}: its own rule gave \
             no piece, so the results say more of its fallback than of that rule."
        ))
    }
}

pub(super) fn percent(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| 100.0 * part as f64 / whole as f64)
}

pub(super) fn tenths(value: Option<f64>) -> String {
    value.map_or_else(|| "–".to_owned(), |value| format!("{value:.1}"))
}

/// The percentage of `piece` in the long run, if that does not depend on the board.
fn promised_share(spec: &DealerSpec, piece: Piece) -> Option<f64> {
    match spec {
        DealerSpec::GrabBag | DealerSpec::TrueRandom | DealerSpec::Nes => percent(1, KINDS as u64),
        DealerSpec::SkewedRandom { sz_percent } => Some(match piece {
            Piece::S | Piece::Z => f64::from(*sz_percent) / 2.0,
            _ => (100.0 - f64::from(*sz_percent)) / 5.0,
        }),
        DealerSpec::Sequence { pieces } => {
            let own = pieces.iter().filter(|own| **own == piece);
            percent(own.count() as u64, pieces.len() as u64)
        }
        _ => None,
    }
}

/// What each dealer did, with all its pieces pooled. `empty` has the columns that name a row.
pub(super) fn tables(all: &[Dealt], empty: impl Fn() -> PageTable) -> [CaptionedTable; 2] {
    let (mut rules, mut shares) = (empty(), empty());
    rules.head.extend([
        "Pieces",
        "Fell back (%)",
        "Fit (%)",
        "Fit by chance (%)",
        "Repeats (%)",
        "In an I drought (%)",
        "Longest drought",
    ]);
    shares.head.extend(["I", "J", "L", "O", "S", "T", "Z"]);
    for dealt in all {
        let pieces = dealt.sum(DealCounts::pieces);
        let by_chance = percent(dealt.sum(|game| game.kinds_fitting), pieces * KINDS as u64);
        let repeats = dealt.sum(|game| game.repeats);
        let longest = dealt.games.iter().map(|game| game.longest_drought).max();
        let numbers = [
            pieces.to_string(),
            tenths(dealt.spec.and(dealt.share(|game| game.fallbacks))),
            tenths(dealt.share(|game| game.fitting)),
            tenths(by_chance),
            tenths(percent(repeats, dealt.sum(DealCounts::after_first))),
            tenths(dealt.share(|game| game.in_i_drought)),
            longest.unwrap_or(0).to_string(),
        ];
        rules.push(dealt.cell, numbers);
        let share = |piece: Piece| {
            let found = tenths(dealt.share(|game| game.dealt[piece as usize]));
            match dealt.spec.and_then(|spec| promised_share(spec, piece)) {
                Some(promised) => format!("{found} ({promised:.1})"),
                None => found,
            }
        };
        shares.push(dealt.cell, Piece::ALL.map(share));
    }
    [
        CaptionedTable {
            id: "dealers",
            title: "What the dealers did",
            caption: "All pieces of all games are pooled. A dealer falls back when its rule gives \
                no piece. A piece fits if it can rest flush on the pile when it appears; by chance \
                is how often an even deal would have fitted on the same boards. A repeat is the \
                same piece twice running, which an even deal gives 14.3% of the time. A drought is \
                a run of pieces that lacks one of the seven, and an I drought begins at the 13th \
                piece without an I.",
            table: rules,
        },
        CaptionedTable {
            id: "dealt-shares",
            title: "Shares of pieces (%)",
            caption: "All pieces of all games are pooled. In brackets is the share that the dealer \
                promises in the long run. A script or a dealer that reads the board promises none.",
            table: shares,
        },
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_droughts_and_fits_are_counted_as_by_hand() {
        let mut counts = DealCounts::default();
        let fits = PieceSet::from_iter([Piece::O, Piece::T]);
        for piece in Piece::parse_list("IJLOSTZZZJLOSTZI").unwrap() {
            counts.add(piece, piece == Piece::Z, fits);
        }
        assert_eq!(counts.dealt, [2, 2, 2, 2, 2, 2, 4]);
        assert_eq!((counts.longest_drought, counts.in_i_drought), (14, 2));
        assert_eq!((counts.repeats, counts.fallbacks), (2, 4));
        assert_eq!((counts.fitting, counts.kinds_fitting), (4, 32));
    }
}
