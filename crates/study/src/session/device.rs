//! What a session needs to be sat by touch.

use std::time::Duration;

use super::{Moment, Phase, Session};
use crate::{Device, log::SessionRecord};

impl Session {
    /// Logs the device that the participant has turned to, if the study lists its devices.
    pub fn use_device(&mut self, device: Device) {
        if self.study.devices.contains(&device) && !matches!(self.phase, Phase::Closed(_)) {
            self.write(|t_us| SessionRecord::Device { t_us, device });
        }
    }

    /// Lets time pass up to when a finger moved, since what that means depends on the piece that
    /// was then in play. `at` is on the clock of [`Moment::clock`].
    pub fn advance_to_touch(&mut self, at: Duration, moment: &Moment) {
        self.advance_to(at.min(moment.clock), moment);
    }
}
