//! A session at a sound or a video. Whoever plays it tells the session what happens.

use std::time::Duration;

use super::{EventKind, Moment, Phase, Session};
use crate::{
    Media, MediaEvent, MediaKind, Stage,
    log::{LogFile, SessionRecord, micros},
};

impl Session {
    /// The sound or video of the present stage, also while a question covers it.
    pub fn media(&self) -> Option<&Media> {
        match (&self.phase, self.planned()) {
            (Phase::Waiting, Some(Stage::Media(media))) => Some(media),
            _ => None,
        }
    }

    /// Whether the participant is there to see a video, or to hear a sound begin.
    pub fn media_may_play(&self) -> bool {
        !self.unseen()
    }

    /// Where the present sound or video is to start, if it has been played before. A video goes on
    /// from where it was last logged, so that nobody has to see it twice.
    pub fn media_position(&self) -> Option<Duration> {
        let (_, position_us) = self.facts.media.get(&self.stage)?;
        Some(match self.media()?.kind {
            MediaKind::Video => Duration::from_micros(*position_us),
            MediaKind::Sound => Duration::ZERO,
        })
    }

    pub(super) fn note_media(&mut self, event: MediaEvent, position: Duration, moment: &Moment) {
        if self.media().is_none() {
            return;
        }
        let (stage, position_us) = (self.stage, micros(position));
        self.write(|t_us| SessionRecord::Media {
            t_us,
            stage,
            event,
            position_us,
        });
        match event.is_final() {
            true => self.enter(stage + 1, moment),
            false => self.emit(EventKind::Checkpoint(LogFile::Session)),
        }
    }

    /// Goes on without a sound or video that has failed.
    pub(super) fn leave_media(&mut self, moment: &Moment) {
        if let Some((MediaEvent::Fail, _)) = self.facts.media.get(&self.stage) {
            self.enter(self.stage + 1, moment);
        }
    }
}
