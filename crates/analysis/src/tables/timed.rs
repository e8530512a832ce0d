//! The tables of timed screens and of reaction trials.

use fourfive_study::log::Trial;

use crate::{
    column::{columns, logged_name},
    rows::{Rows, SharedCells},
    timed::{Showing, reaction_time_ms},
};

pub(super) struct TrialRow {
    id: Option<String>,
    stage: usize,
    trial: Trial,
    outcome: Option<String>,
}

/// Adds the rows of `showing` to both tables.
pub(super) fn write(
    showing: &Showing,
    shared: &SharedCells,
    screens: &mut Rows,
    trials: &mut Rows,
) {
    screens.row(|row| {
        row.bids_cells(BIDS_SCREEN, showing);
        shared.around(row, |row| row.cells(SCREEN, showing));
    });
    for trial in &showing.trials {
        let own = TrialRow {
            id: showing.onset.id.clone(),
            stage: showing.stage,
            trial: trial.clone(),
            outcome: logged_name(trial.outcome),
        };
        trials.row(|row| {
            row.bids_cells(BIDS_TRIAL, &own);
            shared.around(row, |row| row.cells(TRIAL, &own));
        });
    }
}

fn onset_us(trial: &Trial) -> u64 {
    trial.target_us.unwrap_or(trial.began_us)
}

fn seconds(us: u64) -> f64 {
    us as f64 / 1e6
}

columns!(BIDS_SCREEN of row: Showing {
    /// When the screen came up, from the session's start.
    onset: Number "s" = seconds(row.onset_us);
    /// How long the screen stayed.
    duration: Number "s" = row.duration_us.map(seconds);
    /// The kind of screen.
    trial_type: Text = &row.onset.screen;
});

columns!(SCREEN of row: Showing {
    /// The screen's place among the session's screens, from 0. A countdown has that of its game.
    stage: Integer = row.stage;
    /// The kind of screen: `fixation`, `rest`, `countdown`, `watch` or `reaction`.
    screen: Text = &row.onset.screen;
    /// When the screen came up, on the session's clock.
    onset_us: Integer "us" = row.onset_us;
    /// When the key of the latest wait step came, on the session's clock. Empty if there was none
    /// since the session began or resumed.
    trigger_us: Integer "us" = row.trigger_us;
    /// How long the screen was to last, after jitter. Empty for a set number of trials.
    planned_us: Integer "us" = row.onset.planned_us;
    /// The real time until the screen ended. Empty if it was broken off.
    duration_us: Integer "us" = row.duration_us;
    /// For how much of that time the screen was hidden, frozen or left. Empty if it was broken off.
    unseen_us: Integer "us" = row.unseen_us;
    /// The log of the game that was watched, as the study names it.
    watched: Text = row.onset.file.as_ref();
});

columns!(BIDS_TRIAL of row: TrialRow {
    /// When the target came up, from the session's start. Without a target, when the trial began.
    onset: Number "s" = seconds(onset_us(&row.trial));
    /// From the onset to the response. Empty if there was none.
    duration: Number "s" = row.trial.response.as_ref()
        .map(|it| seconds(it.event_us.saturating_sub(onset_us(&row.trial))));
    /// How the trial went.
    trial_type: Text = row.outcome.as_ref();
    /// From the target to the response, for a hit.
    response_time: Number "s" = reaction_time_ms(&row.trial).map(|ms| ms / 1000.0);
});

columns!(TRIAL of row: TrialRow {
    /// The reaction task's place among the session's screens, from 0.
    stage: Integer = row.stage;
    /// The `id` of the reaction task.
    task_id: Text = row.id.as_ref();
    /// The trial's number, from 1. The trial after an interrupted one has the same number.
    trial: Integer = row.trial.trial;
    /// When the trial's wait began, on the session's clock.
    began_us: Integer "us" = row.trial.began_us;
    /// The wait that was drawn for the trial.
    wait_us: Integer "us" = row.trial.wait_us;
    /// When the target came up, on the session's clock. Empty if the trial ended before.
    target_us: Integer "us" = row.trial.target_us;
    /// When the key, button or finger went down, on the session's clock. Empty if none did.
    response_us: Integer "us" = row.trial.response.as_ref().map(|it| it.event_us);
    /// How the trial went: `hit`, `false-start`, `miss` or `interrupted`.
    trial_outcome: Text = row.outcome.as_ref();
    /// From the target to the response. Empty unless the trial is a hit.
    reaction_time_ms: Number "ms" = reaction_time_ms(&row.trial);
    /// What responded: the W3C code of a key, `Mouse` or `Touch`.
    input: Text = row.trial.response.as_ref().map(|it| &it.input);
    /// The clock from which `response_us` comes.
    clock: Text = row.trial.response.as_ref().map(|it| &it.clock);
});
