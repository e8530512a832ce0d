//! `--report`: counts what the dealers deal, and writes the page that compares them.

use std::{
    mem::take,
    sync::{Arc, Mutex, PoisonError},
};

use anyhow::{Result, ensure};
use fourfive_analysis::{DealCounts, DealerReport, DealerRun};
use fourfive_blocks::{BatchGame, Board, Deal, Dealer, DealerFailed, Rng, Summary};

use super::{
    Args,
    choices::{NamedDealer, NamedPolicy},
};
use crate::report_file;

/// Every game's counts stay in memory until the page is made.
const MOST_GAMES: u64 = 1_000_000;

type FinishedGames = Arc<Mutex<Vec<DealCounts>>>;

/// Does nothing without `--report`.
pub(super) struct Report<'a> {
    args: &'a Args,
    runs: Vec<DealerRun>,
    /// Those of the policy and dealer that are playing, as are `lines`.
    deals: FinishedGames,
    lines: Mutex<Vec<u64>>,
}

/// Deals as `dealer` does, and hands in its counts when its game is over.
struct CountingDealer {
    dealer: Box<dyn Dealer + Send>,
    counts: DealCounts,
    finished: FinishedGames,
}

impl<'a> Report<'a> {
    /// Checks the path at once, so that a bad one does not cost a long run.
    pub(super) fn new(args: &'a Args) -> Result<Self> {
        if let Some(path) = &args.report {
            ensure!(
                args.games <= MOST_GAMES,
                "--report takes at most {MOST_GAMES} games for each dealer; lower --games"
            );
            ensure!(
                args.csv != args.report,
                "--report and --csv name the same file"
            );
            report_file::check(path)?;
        }
        Ok(Self {
            args,
            runs: Vec::new(),
            deals: Arc::default(),
            lines: Mutex::default(),
        })
    }

    pub(super) fn counting(&self, dealer: Box<dyn Dealer + Send>) -> Box<dyn Dealer + Send> {
        if self.args.report.is_none() {
            return dealer;
        }
        Box::new(CountingDealer {
            dealer,
            counts: DealCounts::default(),
            finished: Arc::clone(&self.deals),
        })
    }

    pub(super) fn game(&self, game: BatchGame) {
        if self.args.report.is_some() {
            with(&self.lines, |lines| lines.push(game.played.lines));
        }
    }

    /// To be called when all games of `policy` with `dealer` have been played.
    pub(super) fn summary(
        &mut self,
        policy: &NamedPolicy,
        dealer: &NamedDealer,
        summary: &Summary,
    ) {
        self.runs.push(DealerRun {
            policy: (self.args.policy.len() > 1).then(|| policy.name.clone()),
            dealer: dealer.name.clone(),
            spec: dealer.built_in().cloned(),
            lines: with(&self.lines, take),
            deals: with(&self.deals, take),
            cut_short: summary.cut_short,
        });
    }

    pub(super) fn finish(self, interrupted: bool) -> Result<()> {
        let Some(path) = &self.args.report else {
            return Ok(());
        };
        let page = DealerReport::new(setting(self.args, interrupted), &self.runs);
        report_file::write(path, &page.html())?;
        for warning in page.warnings() {
            eprintln!("note: {warning}");
        }
        // Standard output may be JSON for another program.
        eprintln!("Wrote {}; open it in a browser.", path.display());
        Ok(())
    }
}

fn setting(args: &Args, interrupted: bool) -> String {
    let policies: Vec<_> = args.policy.iter().map(|policy| &*policy.name).collect();
    let mut text = format!(
        "Games {} to {} of the seed {}, played by {} on a board of 10 columns and {} rows.",
        args.first_game,
        args.first_game + (args.games - 1),
        args.seed,
        policies.join(" and "),
        args.height
    );
    for script in args.dealer.iter().filter_map(NamedDealer::script) {
        for (name, value) in script.settings() {
            text += &format!(" {} had the setting {name} = {value}.", script.name());
        }
        if script.sets_speed() {
            text += &format!(" The speed that {} sets played no part.", script.name());
        }
    }
    if let Some(most) = args.max_pieces {
        text += &format!(" Games were cut short after {most} pieces.");
    }
    if interrupted {
        text += " The run was interrupted, so the page has only the games that had begun.";
    }
    text
}

fn with<T, R>(shared: &Mutex<T>, action: impl FnOnce(&mut T) -> R) -> R {
    action(&mut shared.lock().unwrap_or_else(PoisonError::into_inner))
}

impl CountingDealer {
    fn count(&mut self, deal: Deal, board: &Board) -> Deal {
        self.counts.add(deal.piece, deal.fell_back, board.fits());
        deal
    }
}

impl Dealer for CountingDealer {
    fn deal(&mut self, board: &Board, rng: &mut Rng) -> Deal {
        let deal = self.dealer.deal(board, rng);
        self.count(deal, board)
    }

    fn try_deal(&mut self, board: &Board, lines: u64, rng: &mut Rng) -> Result<Deal, DealerFailed> {
        let deal = self.dealer.try_deal(board, lines, rng)?;
        Ok(self.count(deal, board))
    }
}

impl Drop for CountingDealer {
    fn drop(&mut self) {
        with(&self.finished, |games| games.push(take(&mut self.counts)));
    }
}
