//! What a plan and a session's facts say about time.

use std::{ops::RangeBounds, time::Duration};

use super::{
    Content, Facts, Page, Plan, PlannedGame, PlannedTimed, Stage, Step, StepKind, Study, Timed,
};

impl Plan {
    /// The timed screen of a stage. That of a game is its countdown.
    pub(crate) fn timed(&self, stage: usize) -> Option<PlannedTimed> {
        match self.stages.get(stage)? {
            Stage::Timed(timed) => Some(timed.clone()),
            Stage::Game(game) => Some(PlannedTimed {
                page: Page::default(),
                content: Content::Countdown,
                duration: Some(Duration::from_secs(game.run.pacing.countdown_s?.into())),
                about: Some(game.number),
                seed: 0,
                longest: Duration::ZERO,
            }),
            _ => None,
        }
    }

    /// Whether the games before the one that `stage` belongs to have used up their run's time.
    pub(super) fn time_is_up(&self, stage: usize, facts: &Facts) -> bool {
        let game = self.games(0).find(|game| game.run.stages.contains(&stage));
        let left = game.and_then(|game| game.left_after(game.run.first_game..game.number, facts));
        left.is_some_and(|left| left.is_zero())
    }
}

impl Stage {
    /// How long it can go on by itself for any participant, apart from play.
    pub fn longest_timed(&self) -> Duration {
        match self {
            Self::Timed(timed) => timed.longest,
            Self::Game(game) => {
                let pacing = game.run.pacing;
                let countdown = Duration::from_secs(pacing.countdown_s.unwrap_or(0).into());
                countdown + pacing.game_over().unwrap_or_default()
            }
            _ => Duration::ZERO,
        }
    }
}

impl PlannedGame {
    /// How long an attempt that begins now may last, if its run has a limit.
    pub(crate) fn time_left(&self, facts: &Facts) -> Option<Duration> {
        self.left_after(self.run.first_game..=self.number, facts)
    }

    fn left_after(&self, games: impl RangeBounds<u32>, facts: &Facts) -> Option<Duration> {
        let played = facts.played.range(games).map(|(_, time)| *time);
        Some(played.fold(self.run.pacing.play_time()?, Duration::saturating_sub))
    }
}

impl Step {
    /// Itself if it is timed, or else the timed steps around its games.
    pub(super) fn timed(&self) -> impl Iterator<Item = &Timed> {
        let steps = match &self.kind {
            StepKind::Games(run) => {
                let around = [&run.before_each, &run.after_each, &run.between];
                around.into_iter().flatten().collect()
            }
            _ => vec![self],
        };
        steps.into_iter().filter_map(|step| match &step.kind {
            StepKind::Timed(timed) => Some(timed),
            _ => None,
        })
    }
}

impl Study {
    /// Its timed steps, with those around games.
    pub fn timed_steps(&self) -> impl Iterator<Item = &Timed> {
        self.steps.iter().flat_map(Step::timed)
    }
}
