//! Who replaced whom, and which slots were given twice.

use std::collections::BTreeMap;

use fourfive_study::Allocation;

use super::session::Session;

/// What became of a session's slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SlotStatus {
    /// It is the session's alone, or was drawn, or the session has none.
    Undisputed,
    /// The session did not finish, and someone else began in the slot later.
    PassedOn,
    /// Two or more sessions hold it.
    Shared,
}

/// One for each of `sessions`.
pub(super) fn statuses(sessions: &[Session]) -> Vec<SlotStatus> {
    let mut takers = BTreeMap::<_, Vec<usize>>::new();
    for (index, session) in sessions.iter().enumerate() {
        if let Some(slot) = session.given_slot() {
            // Permuted blocks that were added to a running study count their slots anew.
            let by_blocks = session.allocation == Some(Allocation::Blocks);
            takers.entry((slot, by_blocks)).or_default().push(index);
        }
    }
    let mut statuses = vec![SlotStatus::Undisputed; sessions.len()];
    for takers in takers.into_values() {
        let is_replaced = |index: &usize| {
            let mut others = takers.iter().map(|other| &sessions[*other]);
            others.any(|other| other.replaces(&sessions[*index]))
        };
        let (gone, holders): (Vec<usize>, Vec<_>) = takers.iter().copied().partition(is_replaced);
        for index in gone {
            statuses[index] = SlotStatus::PassedOn;
        }
        if holders.len() > 1 {
            for index in holders {
                statuses[index] = SlotStatus::Shared;
            }
        }
    }
    statuses
}

impl Session {
    /// Whether it was given the slot that it shares with `dropout` because they did not finish. Two
    /// machines that count by themselves give out the same slots, and replace nobody by that.
    fn replaces(&self, dropout: &Self) -> bool {
        let counters = self
            .slot_counter
            .as_ref()
            .zip(dropout.slot_counter.as_ref());
        let counted_apart = counters.is_some_and(|(ours, theirs)| ours != theirs);
        let listed = self.allocation == Some(Allocation::Roster);
        !dropout.finished()
            && dropout.enrolled < self.enrolled
            && (listed || !counted_apart)
            && self.allocation != Some(Allocation::Blocks)
    }

    /// Its slot, unless that was drawn: chance may give one slot to any number of people.
    pub(crate) fn given_slot(&self) -> Option<u32> {
        self.slot
            .filter(|_| self.allocation != Some(Allocation::Drawn))
    }
}
