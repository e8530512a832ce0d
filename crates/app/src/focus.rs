//! Whether the window has the keyboard, told once for each real change.
//!
//! Window systems repeat themselves, report a loss before the first gain, and may give the
//! keyboard back to a minimised window. Logged as they come, these would pass for distractions.

#[derive(Default)]
pub(crate) struct Focus {
    /// What the window system last said.
    pub(crate) reported: bool,
    told: bool,
    /// Until then the window may not have been shown yet.
    ever_had: bool,
}

impl Focus {
    /// Whether the window had the keyboard and has it no longer.
    pub(crate) fn is_lost(&self) -> bool {
        self.ever_had && !self.told
    }

    /// The new state, if it differs from the one last told.
    pub(crate) fn change(&mut self, minimised: bool) -> Option<bool> {
        let focused = self.reported && !minimised;
        self.ever_had |= focused;
        (std::mem::replace(&mut self.told, focused) != focused).then_some(focused)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_real_changes_are_told() {
        let mut focus = Focus::default();
        for (reported, minimised, told) in [
            (false, false, None),
            (true, false, Some(true)),
            (true, false, None),
            (false, true, Some(false)),
            (true, true, None),
            (true, false, Some(true)),
        ] {
            focus.reported = reported;
            assert_eq!(focus.change(minimised), told);
        }
    }
}
