//! The table of sounds and videos.

use fourfive_study::{Media, MediaEvent, Plan, Stage};

use super::visits::Visits;
use crate::column::columns;

pub(super) struct MediaRow {
    visit: Option<String>,
    stage: usize,
    /// The latest game that had begun.
    after_game: Option<u32>,
    planned: Option<Media>,
    onset_us: Option<u64>,
    plays: u32,
    /// The last event, its time and the position at it.
    last: (MediaEvent, u64, u64),
}

impl MediaRow {
    /// Takes the next event of a session into its `rows`.
    pub(super) fn follow(
        rows: &mut Vec<Self>,
        stage: usize,
        after_game: Option<u32>,
        last @ (event, t_us, _): (MediaEvent, u64, u64),
    ) {
        let mut row = rows.pop_if(|row| row.stage == stage).unwrap_or(Self {
            visit: None,
            stage,
            after_game,
            planned: None,
            onset_us: None,
            plays: 0,
            last,
        });
        if event == MediaEvent::Play {
            row.onset_us.get_or_insert(t_us);
            row.plays += 1;
        }
        rows.push(Self { last, ..row });
    }

    pub(super) fn look_up(&mut self, plan: &Plan, visits: &Visits) {
        self.visit = visits.of_stage(self.stage);
        if let Some(Stage::Media(media)) = plan.stages.get(self.stage) {
            self.planned = Some(media.clone());
        }
    }
}

columns!(COLUMNS of row: MediaRow {
    /// The name of the visit, with its number if it is repeated. Empty unless the study has visits.
    visit: Text = row.visit.as_ref();
    /// The step's place among the session's screens, from 0.
    stage: Integer = row.stage;
    /// The step's name.
    media: Text = row.planned.as_ref().map(|media| &media.name);
    /// `sound` or `video`.
    kind: Text = row.planned.as_ref().map(|media| media.kind.name());
    /// The file that was played.
    media_file: Text = row.planned.as_ref().map(|media| &media.file);
    /// The number of the latest game before it. Empty if there was none.
    after_game: Integer = row.after_game;
    /// When it first began to play, on the session's clock. Empty if it never did.
    onset_us: Integer "us" = row.onset_us;
    /// When it ended, was stopped or failed, on the session's clock. Empty if it is unfinished.
    offset_us: Integer "us" = row.last.0.outcome().map(|_| row.last.1);
    /// How far into the file it had come by its last record.
    position_us: Integer "us" = row.last.2;
    /// `ended`, `stopped` by the participant, or `failed`. Empty if it is unfinished.
    outcome: Text = row.last.0.outcome();
    /// How often it went on or began again, after a pause, a failure or a reload.
    restarts: Integer = row.plays.saturating_sub(1);
});
