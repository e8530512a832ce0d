//! Steps that play a sound or a video.

use serde::{Deserialize, Serialize};

use super::{Page, Step, StepKind, Study};

/// A sound or a video, played once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Media {
    /// What is shown meanwhile.
    pub page: Page,
    /// What the tables and expressions call it.
    pub name: String,
    /// Whether it is a sound or a video.
    pub kind: MediaKind,
    /// One of the study's [`files`](Study::files).
    pub file: String,
}

/// The kinds of [`Media`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MediaKind {
    /// It plays in the window and in a browser.
    Sound,
    /// It plays only in a browser.
    Video,
}

/// What happens to a sound or a video.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MediaEvent {
    /// It began to play, or went on.
    Play,
    /// It is still playing. A video that is reloaded goes on from the last of these.
    Progress,
    /// It stands still, being out of sight or waiting for the network.
    Pause,
    /// It cannot be played. The participant may try again, or go on.
    Fail,
    /// The participant stopped it.
    Stop,
    /// It played to its end.
    End,
}

impl MediaKind {
    /// Its step's `type`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Sound => "sound",
            Self::Video => "video",
        }
    }
}

impl MediaEvent {
    /// What became of a sound or video whose last event this is, unless it is unfinished.
    pub const fn outcome(self) -> Option<&'static str> {
        match self {
            Self::Play | Self::Progress | Self::Pause => None,
            Self::Fail => Some("failed"),
            Self::Stop => Some("stopped"),
            Self::End => Some("ended"),
        }
    }

    /// Whether the session goes on by itself after it.
    pub(crate) const fn is_final(self) -> bool {
        matches!(self, Self::Stop | Self::End)
    }
}

impl Media {
    /// Such as `a video (film.mp4)`.
    pub fn describe(&self) -> String {
        format!("a {} ({})", self.kind.name(), self.file)
    }
}

impl Study {
    /// Its sounds and videos, also those around games.
    pub fn media(&self) -> Vec<&Media> {
        let mut all = Vec::new();
        collect(&self.steps, &mut all);
        all
    }

    /// Why the window cannot run it, if it has a video.
    pub fn needs_browser(&self) -> Option<String> {
        let mut all = self.media().into_iter();
        let video = all.find(|media| media.kind == MediaKind::Video)?;
        Some(format!(
            "the study has {}, which only a browser plays; run it with \
             `fourfive study run --browser`, or by link with `fourfive serve`",
            video.describe()
        ))
    }
}

fn collect<'a>(steps: &'a [Step], all: &mut Vec<&'a Media>) {
    for step in steps {
        match &step.kind {
            StepKind::Media(media) => all.push(media),
            StepKind::Games(games) => {
                for steps in [&games.before_each, &games.after_each, &games.between] {
                    collect(steps, all);
                }
            }
            _ => {}
        }
    }
}
