use std::collections::BTreeMap;

use fourfive_blocks::Action;
use serde::{Deserialize, Serialize};

macro_rules! texts {
    ($($variant:ident $key:literal $english:literal,)*) => {
        /// Each thing that the app itself says to a participant.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Text {
            $(#[doc = $english] $variant,)*
        }

        impl Text {
            /// Every text.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name under which a study replaces it.
            pub const fn key(self) -> &'static str {
                match self { $(Self::$variant => $key,)* }
            }

            const fn english(self) -> &'static str {
                match self { $(Self::$variant => $english,)* }
            }
        }
    };
}

texts! {
    SetupTitle "setup_title" "Set up the session",
    SetupId "setup_id" "Participant ID",
    SetupMusic "setup_music" "Would you like music while you play?",
    SetupNoSound "setup_no_sound" "No sound device was found, so no music will play.",
    SetupData "setup_data" "The data is saved in {path}",
    Start "start" "Start",
    Yes "yes" "Yes",
    No "no" "No",
    Continue "continue" "Continue",
    KeyLeft "key_left" "Move left",
    KeyRight "key_right" "Move right",
    KeyRotateAnticlockwise "key_rotate_anticlockwise" "Turn anticlockwise",
    KeyRotateClockwise "key_rotate_clockwise" "Turn clockwise",
    KeySoftDrop "key_soft_drop" "Move down",
    KeyHardDrop "key_hard_drop" "Drop",
    KeyHold "key_hold" "Hold",
    Next "next" "Next",
    Score "score" "Score",
    Lines "lines" "Lines",
    Level "level" "Level",
    Time "time" "Time",
    RatingHint "rating_hint" "Click a number, or press its key.",
    WithdrawHint "withdraw_hint" "You may leave the study at any time: press {keys}.",
    WithdrawTitle "withdraw_title" "Leave the study?",
    WithdrawText "withdraw_text" "The session ends now. What has been recorded so far is kept.",
    WithdrawYes "withdraw_yes" "Leave",
    WithdrawNo "withdraw_no" "Keep going",
    FinishedTitle "finished_title" "Thank you!",
    FinishedText "finished_text" "The session is complete.",
    ResumedTitle "resumed_title" "Welcome back",
    ResumedText "resumed_text" "The session goes on with a new game when you are ready.",
    WithdrawnTitle "withdrawn_title" "You have left the study",
    WithdrawnText "withdrawn_text" "Thank you for your time.",
    StoppedTitle "stopped_title" "The session has stopped",
    StoppedText "stopped_text" "Its data could not be saved any further. What was saved before is kept.",
    SendFolder "send_folder" "Please send this folder to the researcher:",
    SendBack "send_back" "Please send this file to the researcher:",
    Close "close" "Close",
}

impl Text {
    /// What the key for `action` is said to do.
    pub const fn of_action(action: Action) -> Self {
        match action {
            Action::Left => Self::KeyLeft,
            Action::Right => Self::KeyRight,
            Action::RotateAnticlockwise => Self::KeyRotateAnticlockwise,
            Action::RotateClockwise => Self::KeyRotateClockwise,
            Action::SoftDrop => Self::KeySoftDrop,
            Action::HardDrop => Self::KeyHardDrop,
            _ => Self::KeyHold,
        }
    }
}

/// A study's replacements for the app's own words, by [`Text::key`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Texts(pub(crate) BTreeMap<String, String>);

impl Texts {
    /// The study's wording of `text`, or else the English one.
    pub fn get(&self, text: Text) -> &str {
        self.0
            .get(text.key())
            .map_or(text.english(), String::as_str)
    }
}
