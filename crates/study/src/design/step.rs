use serde::{Deserialize, Serialize};

use super::{Answer, Order, Pacing, Page, Question, Questionnaire, Seed, Study, Timed};
use crate::Outcome;

/// One part of a study.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// What happens.
    #[serde(flatten)]
    pub kind: StepKind,
    /// The only groups that get this step; empty for all.
    pub groups: Vec<String>,
    /// An expression. The step is passed over if that is false when the session comes to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub when: Option<String>,
}

impl Step {
    pub(crate) fn waits_for_a_key(&self) -> bool {
        match &self.kind {
            StepKind::Wait(_) => true,
            StepKind::Games(games) => [&games.before_each, &games.after_each, &games.between]
                .into_iter()
                .flatten()
                .any(Self::waits_for_a_key),
            _ => false,
        }
    }

    pub(super) fn accepts(&self, id: &str, answer: &Answer) -> bool {
        match &self.kind {
            StepKind::Questionnaire(form) => form
                .questions
                .iter()
                .any(|question| question.id == id && question.accepts(answer)),
            StepKind::Games(games) => [&games.before_each, &games.after_each, &games.between]
                .into_iter()
                .flatten()
                .any(|step| step.accepts(id, answer)),
            _ => false,
        }
    }
}

/// The kinds of [`Step`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum StepKind {
    /// Begins a visit.
    Visit(super::Visit),
    /// Asks whether to take part.
    Consent(Consent),
    /// Something to read.
    Instructions(Page),
    /// A rest.
    Break(Page),
    /// Questions on one screen.
    Questionnaire(Questionnaire),
    /// Waits for a key, such as a scanner's trigger.
    Wait(Wait),
    /// A sound or a video.
    Media(super::Media),
    /// A screen that goes on by itself.
    Timed(Timed),
    /// A run of games.
    Games(Games),
    /// Ends the session early.
    End(EndStep),
}

impl StepKind {
    /// Its words, if it has any of its own.
    pub const fn page(&self) -> Option<&Page> {
        match self {
            Self::Consent(Consent { page, .. })
            | Self::Instructions(page)
            | Self::Break(page)
            | Self::Media(super::Media { page, .. })
            | Self::Timed(Timed { page, .. })
            | Self::Visit(super::Visit { page, .. })
            | Self::Questionnaire(Questionnaire { page, .. })
            | Self::Wait(Wait { page, .. })
            | Self::End(EndStep { page, .. }) => Some(page),
            _ => None,
        }
    }
}

/// Ends a session before its last step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EndStep {
    /// What the closing screen says, in place of the debrief.
    pub page: Page,
    /// How the session has then ended.
    pub outcome: Outcome,
}

/// Asks whether to take part. Declining ends the session.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Consent {
    /// What is agreed to.
    pub page: Page,
    /// The label for yes.
    pub accept: String,
    /// The label for no.
    pub decline: String,
}

/// Waits for a key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wait {
    /// What is shown meanwhile.
    pub page: Page,
    /// The W3C codes of the keys that end the wait.
    pub keys: Vec<String>,
}

/// What the closing screen adds, also after a withdrawal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Debrief {
    /// The words.
    pub page: Page,
    /// The http or https address of an outside survey.
    pub link: Option<String>,
    /// The label of the button that opens it.
    pub link_text: String,
}

/// A run of games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Games {
    /// Whether its games are flagged as practice, and left out of `{games}`.
    pub practice: bool,
    /// The names of the conditions. A participant plays those that their group has.
    pub conditions: Vec<String>,
    /// How often each is played.
    pub repeats: u32,
    /// In what order.
    pub order: Order,
    /// The seeds of its games in turn, for everyone. Without any, each participant has their own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seeds: Vec<Seed>,
    /// How its games begin and end.
    #[serde(default, skip_serializing_if = "Pacing::is_off")]
    pub pacing: Pacing,
    /// What comes before every game.
    pub before_each: Vec<Step>,
    /// What follows every game.
    pub after_each: Vec<Step>,
    /// What comes next, unless the game was the run's last.
    pub between: Vec<Step>,
}

impl Study {
    /// Every question, in the file's order. An id may come more than once.
    pub fn questions(&self) -> Vec<&Question> {
        fn of(steps: &[Step]) -> Vec<&Question> {
            let own = steps.iter().flat_map(|step| match &step.kind {
                StepKind::Questionnaire(form) => form.questions.iter().collect(),
                StepKind::Games(run) => {
                    [of(&run.before_each), of(&run.after_each), of(&run.between)].concat()
                }
                _ => Vec::new(),
            });
            own.collect()
        }
        of(&self.steps)
    }

    /// Whether any question has an expected answer.
    pub fn has_attention_checks(&self) -> bool {
        self.questions().iter().any(|it| it.expected.is_some())
    }
}
