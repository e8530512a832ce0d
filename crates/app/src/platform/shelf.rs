//! Where a player's settings, bests and replays are kept.

use fourfive_study::log::Timeline;

use crate::player::{Best, Bests, Settings};

/// A change to the settings. Saving changes, not wholes, lets two runs share the file.
pub(crate) type Edit = Box<dyn FnOnce(&mut Settings) + Send>;

/// Writes return at once; reads and dropping wait for them. What fails becomes a notice.
pub(crate) trait Shelf {
    fn settings(&mut self) -> Settings;

    fn bests(&mut self) -> Option<Bests>;

    fn replay(&mut self, name: &str) -> Option<Timeline>;

    fn edit_settings(&mut self, edit: Edit);

    /// Stores the game's `log`, and its result unless another run has done better.
    fn add_best(&mut self, best: Best, log: String);

    /// What the player should be told, in sentences.
    fn take_notices(&mut self) -> Vec<String>;
}
