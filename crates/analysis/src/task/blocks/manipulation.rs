//! Whether each condition's dealer and speed did what was meant.

use fourfive_blocks::DealerSpec;
use fourfive_study::log::{BlocksHeader, GameRecord};

use super::{
    deals::{self, DealCounts, Dealt},
    notes::{self, Notes},
    speeds::{self, SpeedTimes, Speeds},
};
use crate::{
    figure::{PageTable, Results},
    task::interface::Check,
};

/// What a game's dealer and speed gave the player.
#[derive(Default)]
pub(super) struct Manipulation {
    pub(super) notes: Notes,
    pub(super) script_error: Option<String>,
    /// A script has none.
    pub(super) spec: Option<DealerSpec>,
    dealer: String,
    deals: DealCounts,
    speeds: SpeedTimes,
}

impl Manipulation {
    pub(super) fn new(header: &BlocksHeader) -> Self {
        Self {
            spec: header.dealer_settings.built_in().cloned(),
            dealer: header.dealer.clone(),
            speeds: SpeedTimes::new(&header.rules.speed),
            ..Self::default()
        }
    }

    pub(super) fn follow(&mut self, record: &GameRecord) {
        self.speeds.follow(record);
        if let Some(error) = record.script_error() {
            self.script_error = Some(error.to_owned());
        }
        if let GameRecord::Piece(piece) = record
            && !piece.from_hold
        {
            self.deals.add(piece.piece, piece.fallback, piece.fits);
            self.notes.add(&piece.notes);
        }
    }
}

pub(super) fn check<Game>(results: &Results<Game>, of: fn(&Game) -> &Manipulation) -> Check {
    let (mut dealers, mut all_speeds, mut all_notes) = (Vec::new(), Vec::new(), Vec::new());
    for &(cell, _) in &results.cells {
        let games = results.people.iter().flatten();
        let games = games
            .filter(|(own, _)| *own == cell)
            .map(|(_, game)| of(game));
        let Some(first) = games.clone().next() else {
            continue;
        };
        // Pooled versions of a study may differ in a condition's dealer.
        let spec = first.spec.as_ref();
        dealers.push(Dealt {
            cell,
            dealer: &first.dealer,
            spec: spec.filter(|_| games.clone().all(|game| game.spec.as_ref() == spec)),
            games: games.clone().map(|game| &game.deals).collect(),
        });
        all_speeds.push(Speeds {
            cell,
            games: games.clone().map(|game| &game.speeds).collect(),
        });
        all_notes.push((cell, games.map(|game| &game.notes).collect()));
    }
    let empty = || PageTable::of_cells(dealers.first().map(|dealt| dealt.cell));
    let mut tables = Vec::from(deals::tables(&dealers, empty));
    tables.push(speeds::table(&all_speeds));
    tables.extend(notes::table(&all_notes));
    let warnings = dealers.iter().filter_map(Dealt::warning);
    Check {
        tables,
        warnings: warnings
            .chain(all_speeds.iter().filter_map(Speeds::warning))
            .collect(),
    }
}
