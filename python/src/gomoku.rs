//! A game of Gomoku, and the engine. A point is numbered row by row from the top left.

use std::time::{Duration, Instant};

use fourfive_gomoku::{
    Analysis, Colour, Engine, Game, Level, Point, Proof, Reply, Request, Rule, Size, Threats,
    record,
};
use pyo3::prelude::*;

use crate::{bad_value, interrupt::interruptible};

#[pyclass(module = "fourfive._native")]
pub(crate) struct Gomoku(Game);

/// A move's name, the chance to win with it, and the line that is expected.
type Ranked = (String, f32, Vec<String>);

fn names(points: &[Point]) -> Vec<String> {
    points.iter().map(Point::to_string).collect()
}

fn limit(seconds: f64) -> PyResult<Duration> {
    let limit = Duration::try_from_secs_f64(seconds)
        .ok()
        .filter(|limit| !limit.is_zero());
    limit.ok_or_else(|| bad_value(format!("seconds must be above 0 and finite, not {seconds}")))
}

impl Gomoku {
    fn lines(&self) -> usize {
        self.0.board().size().lines().into()
    }

    fn number_of(&self, point: Point) -> usize {
        (self.lines() - 1 - usize::from(point.row())) * self.lines() + usize::from(point.column())
    }

    fn point(&self, number: i64) -> PyResult<Point> {
        let lines = self.lines() as i64;
        let on_board = (0..lines * lines).contains(&number);
        let point = on_board.then(|| {
            self.0
                .board()
                .size()
                .point((number % lines) as i32, (lines - 1 - number / lines) as i32)
        });
        point.flatten().ok_or_else(|| {
            bad_value(format!(
                "a point is from 0 to {}, not {number}",
                lines * lines - 1
            ))
        })
    }
}

#[pymethods]
impl Gomoku {
    #[new]
    fn new(rule: &str, size: u8) -> PyResult<Self> {
        let rule: Rule = rule.parse().map_err(bad_value)?;
        Ok(Self(Game::with_rule(
            Size::new(size).map_err(bad_value)?,
            rule,
        )))
    }

    fn number(&self, name: &str) -> PyResult<usize> {
        Ok(self.number_of(self.0.board().size().parse_point(name).map_err(bad_value)?))
    }

    fn name(&self, number: i64) -> PyResult<String> {
        Ok(self.point(number)?.to_string())
    }

    fn play(&mut self, number: i64) -> PyResult<()> {
        self.0.play(self.point(number)?).map_err(bad_value)
    }

    fn moves(&self) -> Vec<usize> {
        self.0
            .moves()
            .iter()
            .map(|point| self.number_of(*point))
            .collect()
    }

    /// The points that the side to move may take.
    fn legal(&self) -> Vec<usize> {
        let (board, forbidden) = (self.0.board(), self.0.forbidden());
        let is_legal = |point: &Point| {
            self.0.to_move().is_some()
                && board.stone(*point).is_none()
                && !forbidden.contains(point)
        };
        board
            .size()
            .points()
            .filter(is_legal)
            .map(|point| self.number_of(point))
            .collect()
    }

    /// 0 for Black and 1 for White.
    fn winner(&self) -> Option<u8> {
        Some((self.0.outcome()?.winner()? == Colour::White).into())
    }

    fn diagram(&self) -> String {
        self.0.board().to_string()
    }

    fn sgf(&self) -> String {
        record::to_sgf(&self.0)
    }

    fn level_move(&self, py: Python<'_>, level: &str, seed: u64) -> PyResult<Option<usize>> {
        let (game, level) = (self.0.clone(), level.parse::<Level>().map_err(bad_value)?);
        Ok(
            match py.detach(|| Request::Move { game, level, seed }.reply()) {
                Reply::Move(point) => point.map(|point| self.number_of(point)),
                _ => None,
            },
        )
    }

    fn analyse(
        &self,
        py: Python<'_>,
        lines: usize,
        seconds: f64,
        threads: usize,
    ) -> PyResult<Vec<Ranked>> {
        let (game, limit) = (self.0.clone(), limit(seconds)?);
        let analysis = interruptible(py, |stop| {
            let (start, mut last) = (Instant::now(), Analysis::default());
            Request::Analyse { game, lines }.answer_on(
                threads,
                &mut || start.elapsed() < limit && !stop(),
                &mut |reply| {
                    if let Reply::Analysis(analysis) = reply {
                        last = analysis;
                    }
                },
            );
            last
        })?;
        Ok(analysis
            .candidates
            .iter()
            .map(|it| (it.point.to_string(), it.chance, names(&it.line)))
            .collect())
    }

    /// The winning line if one is proven, and whether the time ran out.
    fn solve(
        &self,
        py: Python<'_>,
        seconds: f64,
        fours_only: bool,
    ) -> PyResult<(Option<Vec<String>>, bool)> {
        let (game, limit) = (&self.0, limit(seconds)?);
        let threats = if fours_only {
            Threats::Fours
        } else {
            Threats::FoursAndThrees
        };
        let proof = interruptible(py, |stop| {
            let start = Instant::now();
            // Proofs do not use the hash table.
            let prove = |colour| {
                Engine::new(game.rule(), 0).prove(game.board(), colour, threats, &mut |_| {
                    start.elapsed() < limit && !stop()
                })
            };
            game.to_move().map(prove)
        })?;
        Ok(match proof {
            Some(Proof::Win(line)) => (Some(names(&line)), false),
            other => (None, other == Some(Proof::Stopped)),
        })
    }
}
