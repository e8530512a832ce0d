//! Whether the window has the keyboard, told once for each real change.
//!
//! Window systems repeat themselves, report a loss before the first gain, and may give the
//! keyboard back to a minimised window. Logged as they come, these would pass for distractions.

#[derive(Default)]
pub(crate) struct Focus {
    /// What the window system last said.
    pub(crate) reported: bool,
    told: bool,
}

impl Focus {
    /// The new state, if it differs from the one last told.
    pub(crate) fn change(&mut self, minimised: bool) -> Option<bool> {
        let focused = self.reported && !minimised;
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
