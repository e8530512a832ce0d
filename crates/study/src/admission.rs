//! Who may take part, and in which slot: the rule that a lab and a server share. Each of them only
//! adds how it keeps count of the slots that it gives out in turn.

use fourfive_blocks::Rng;
use serde::{Deserialize, Serialize};

use crate::{ParticipantId, Study, design::hash_seed};

/// How slots are given out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Allocation {
    /// Each newcomer gets the lowest free one.
    InTurn,
    /// The study's roster lists them.
    Roster,
    /// By [`Study::drawn_slot`](crate::Study::drawn_slot), so that several people may have one.
    Drawn,
    /// By the study's [`PermutedBlocks`](crate::PermutedBlocks). None is given twice.
    Blocks,
}

impl Study {
    /// The ID under which the applicant `id` takes part, which is the roster's spelling if it has
    /// one. It is `None` if the roster leaves out someone whose data `counts`, as that of a pilot or
    /// a bot does not.
    pub fn admit<'a>(&'a self, id: &'a ParticipantId, counts: bool) -> Option<&'a ParticipantId> {
        match self.roster_entry(id) {
            Some((listed, _)) => Some(listed),
            None => (self.roster.is_empty() || !counts).then_some(id),
        }
    }

    /// The slot of `id` by the roster, or else, where it `draws`, by the seed. Without one, they get
    /// the lowest free slot [in turn](Allocation::InTurn).
    pub fn fixed_slot(&self, id: &ParticipantId, draws: bool) -> Option<(u32, Allocation)> {
        match self.roster_entry(id) {
            Some((_, slot)) => Some((slot, Allocation::Roster)),
            None => draws.then(|| (self.drawn_slot(id), Allocation::Drawn)),
        }
    }

    /// How a slot is given that is [taken late](Self::takes_slot_late).
    pub const fn late_allocation(&self) -> Allocation {
        match self.allocation {
            Some(_) => Allocation::Blocks,
            None => Allocation::InTurn,
        }
    }

    /// The slot that the study's seed gives `id`, where nothing can give slots out in turn. Each
    /// group and order is as likely as any other.
    pub fn drawn_slot(&self, id: &ParticipantId) -> u32 {
        let slots = u32::try_from(self.cycle()).unwrap_or(u32::MAX);
        Rng::new(hash_seed(self.seed, id, "slot", 0)).below(slots) + 1
    }

    /// The roster's spelling of `id`, in whatever case that was typed, and its slot.
    pub fn roster_entry(&self, id: &ParticipantId) -> Option<(&ParticipantId, u32)> {
        let entry = self
            .roster
            .iter()
            .find(|(listed, _)| id.clashes_with(listed.as_str()));
        entry.map(|(listed, slot)| (listed, *slot))
    }
}
