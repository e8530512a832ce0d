//! One self-contained page that compares dealers in simulated games.

use askama::Template;
use fourfive_blocks::{DealerSpec, Piece};

use super::deals::{self, DealCounts, Dealt, percent};
use crate::figure::{
    CaptionedTable, DesignCell, Figure, Labels, PageTable, Series,
    plot::{self, Axis, Levels},
};

/// The simulated games of one policy with one dealer.
pub struct DealerRun {
    /// The policy's name, if there are several.
    pub policy: Option<String>,
    /// The dealer's name.
    pub dealer: String,
    /// A script has none.
    pub spec: Option<DealerSpec>,
    /// The lines of each game.
    pub lines: Vec<u64>,
    /// The pieces of each game, in an order that need not be that of `lines`.
    pub deals: Vec<DealCounts>,
    /// How many games did not top out.
    pub cut_short: u64,
}

/// What simulated games show of some dealers.
#[derive(Template)]
#[template(path = "dealers.html")]
pub struct DealerReport {
    setting: String,
    warnings: Vec<String>,
    tables: [CaptionedTable; 2],
    figures: Vec<Figure>,
}

struct Measure {
    labels: Labels,
    is_share: bool,
    value: fn(&DealCounts) -> Option<f64>,
}

const MEASURES: [Measure; 5] = [
    Measure {
        labels: Labels {
            id: "droughts",
            title: "Longest drought",
            unit: "Pieces",
            caption: "A game's longest run of pieces that lacks one of the seven. Longer games have longer droughts.",
        },
        is_share: false,
        value: |game| Some(game.longest_drought as f64),
    },
    Measure {
        labels: Labels {
            id: "i-droughts",
            title: "Droughts of the I",
            unit: "Pieces dealt in an I drought (%)",
            caption: "The share of a game's pieces that were the 13th or later in a run without an I.",
        },
        is_share: true,
        value: |game| percent(game.in_i_drought, game.pieces()),
    },
    Measure {
        labels: Labels {
            id: "repeats",
            title: "Repeats",
            unit: "Pieces that repeat the one before (%)",
            caption: "An even deal repeats 14.29% of its pieces.",
        },
        is_share: true,
        value: |game| percent(game.repeats, game.after_first()),
    },
    Measure {
        labels: Labels {
            id: "fits",
            title: "How often the piece fits",
            unit: "Pieces that fit (%)",
            caption: "A piece fits if it can rest flush on the pile.",
        },
        is_share: true,
        value: |game| percent(game.fitting, game.pieces()),
    },
    Measure {
        labels: Labels {
            id: "fallbacks",
            title: "Fallbacks",
            unit: "Pieces from the fallback (%)",
            caption: "Of the built-in dealers, nicetris and bust-head have a fallback for when their rule gives no piece.",
        },
        is_share: true,
        value: |game| percent(game.fallbacks, game.pieces()),
    },
];

impl DealerReport {
    /// `setting` says in a sentence or two how the games were played.
    pub fn new(setting: String, runs: &[DealerRun]) -> Self {
        let cell = |run: &DealerRun| DesignCell {
            group: run.policy.clone(),
            condition: Some(run.dealer.clone()),
        };
        let cells: Vec<_> = runs.iter().map(cell).collect();
        let dealt = runs.iter().zip(&cells).map(|(run, cell)| {
            let mut games: Vec<_> = run.deals.iter().collect();
            // Threads finish their games in any order, which must not show.
            games.sort();
            Dealt {
                cell,
                dealer: &run.dealer,
                spec: run.spec.as_ref(),
                games,
            }
        });
        let dealt: Vec<_> = dealt.collect();
        let mut figures = vec![lines(runs, &cells), shares(&dealt)];
        figures.extend(MEASURES.iter().map(|measure| measure.figure(&dealt)));
        Self {
            setting,
            warnings: (dealt.iter().filter_map(Dealt::warning))
                .chain(runs.iter().filter_map(DealerRun::warning))
                .collect(),
            tables: deals::tables(&dealt, || renamed(PageTable::of_cells(cells.first()))),
            figures,
        }
    }

    /// The page.
    pub fn html(&self) -> String {
        self.render().expect("the page is only written to memory")
    }

    /// What stands at the top of the page, such as that a dealer mostly fell back.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl DealerRun {
    fn warning(&self) -> Option<String> {
        (self.cut_short > 0).then(|| {
            format!(
                "Under {}, {} of {} games were cut short. Its mean lines are only a lower bound, \
                 and their interval compares it with no other dealer.",
                self.dealer,
                self.cut_short,
                self.lines.len()
            )
        })
    }
}

impl Measure {
    fn figure(&self, dealt: &[Dealt]) -> Figure {
        let series = series(dealt, 1, |game, _| (self.value)(game));
        let series = Series::shares_if(self.is_share, series);
        let axis = if self.is_share {
            Axis::scale(self.labels.unit, 0.0, 100.0)
        } else {
            Axis::around(self.labels.unit, &series)
        };
        let table = renamed(PageTable::of_means(&series, None));
        self.labels.figure(plot::strips(&series, &axis), table)
    }
}

fn series(
    dealt: &[Dealt],
    levels: usize,
    value: impl Fn(&DealCounts, usize) -> Option<f64>,
) -> Vec<Series> {
    let series = dealt.iter().map(|dealt| {
        let values = |level| dealt.games.iter().map(|game| value(game, level)).collect();
        Series::new(dealt.cell.clone(), (0..levels).map(values).collect())
    });
    series.collect()
}

fn lines(runs: &[DealerRun], cells: &[DesignCell]) -> Figure {
    let labels = Labels {
        id: "lines",
        title: "Lines cleared",
        unit: "Lines per game",
        caption: "A game that was cut short counts with its lines so far, which makes the mean a lower bound.",
    };
    let series = runs.iter().zip(cells).map(|(run, cell)| {
        let lines = run.lines.iter().map(|lines| Some(*lines as f64));
        Series::new(cell.clone(), vec![lines.collect()])
    });
    let series: Vec<_> = series.collect();
    let mut table = renamed(PageTable::of_means(&series, None));
    table.head.push("Cut short");
    for (row, run) in table.rows.iter_mut().zip(runs) {
        row.push(run.cut_short.to_string());
    }
    labels.figure(
        plot::strips(&series, &Axis::around(labels.unit, &series)),
        table,
    )
}

fn shares(dealt: &[Dealt]) -> Figure {
    let labels = Labels {
        id: "piece-shares",
        title: "Which pieces were dealt",
        unit: "Share of pieces (%)",
        caption: "Each piece's share of those dealt in a game. An even deal gives each 14.29%.",
    };
    let series = series(dealt, Piece::ALL.len(), |game, piece| {
        percent(game.dealt[piece], game.pieces())
    });
    let series = Series::shares_if(true, series);
    let names = Piece::ALL.map(|piece| piece.letter().to_string());
    let axis = Axis::around(labels.unit, &series);
    labels.figure(
        plot::panels(&series, &axis, Levels::Named(&names)),
        renamed(PageTable::of_means(&series, Some(("Piece", &names)))),
    )
}

/// Policies and dealers stand where a study has groups and conditions.
fn renamed(mut table: PageTable) -> PageTable {
    for name in &mut table.head {
        *name = match *name {
            "Group" => "Policy",
            "Condition" => "Dealer",
            other => other,
        };
    }
    table
}
