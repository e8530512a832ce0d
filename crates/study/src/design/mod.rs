//! What a study is: its conditions, its steps and its words.

mod allocation;
mod analysis;
mod appearance;
mod balance;
mod branches;
mod condition;
mod differences;
mod factor;
mod facts;
mod formula;
mod known;
mod language;
mod markdown;
mod media;
mod online;
mod order;
mod pacing;
mod page;
mod placeholders;
mod plan;
mod question;
mod scale;
mod schedule;
mod skip;
mod step;
mod texts;
mod timed;
mod visit;

use std::{collections::BTreeMap, sync::Arc};

use fourfive_blocks::Rules;
use fourfive_script::ScriptError;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use self::{
    allocation::{PermutedBlocks, Place, Placement},
    analysis::{Analysis, Contrast},
    appearance::{Appearance, Palette, Theme},
    condition::{Condition, Music},
    differences::Difference,
    factor::{Factor, FactorLevel},
    facts::{Fact, Facts, Skip},
    language::{Language, Translation},
    markdown::{Markdown, Part, Span, Style, plain_text},
    media::{Media, MediaEvent, MediaKind},
    online::{Link, LinkError, Online, UrlPart},
    order::Order,
    pacing::{InRun, Pacing, Seed},
    page::Page,
    plan::{Plan, PlannedGame, Stage},
    question::{Question, QuestionKind, Questionnaire},
    scale::{Scale, ScaleItem, Scoring},
    step::{Consent, Debrief, EndStep, Games, Step, StepKind, Wait},
    texts::{Text, Texts},
    timed::{Content, Jitter, PlannedTimed, Reaction, Timed, WatchedLog},
    visit::{PlannedVisit, Visit},
};
pub(crate) use self::{
    markdown::{commonmark, most_cells, unmasked},
    placeholders::{braced, is_in_a_family},
    plan::hash_seed,
    timed::Progress,
};
use crate::{Answer, Device, ParticipantId, ScriptSource, jsonl::format_for};

/// A study with every setting resolved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    /// A short name, safe as a folder name.
    pub name: String,
    /// The researcher's own sentences for a report's methods paragraph.
    pub methods: String,
    /// With a participant's ID, it gives that participant's random orders and games' seeds.
    #[serde(with = "crate::jsonl::seed")]
    pub seed: u64,
    /// Whether the window takes the whole screen.
    pub full_screen: bool,
    /// Whether a game is paused and hidden while another window has the keyboard.
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub pause_on_focus_loss: bool,
    /// Whether set-up lets the participant go without the conditions' music.
    pub ask_music: bool,
    /// Those that it admits. If it lists none, see [`Study::admits`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub devices: Vec<Device>,
    /// The file of a font that comes before all others.
    pub font: Option<String>,
    /// What its conditions and groups were crossed from, if anything.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub factors: Vec<Factor>,
    /// The colours of its screens, whatever a player has chosen.
    #[serde(flatten)]
    pub appearance: Appearance,
    /// The between-participant groups, if there are any.
    pub groups: Vec<String>,
    /// The kinds of game that are played: each once per group that plays it.
    pub conditions: Vec<Condition>,
    /// What a participant goes through.
    pub steps: Vec<Step>,
    /// The scores that are made of answers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scales: Vec<Scale>,
    /// Whoever fails more attention checks than this does not count.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub allowed_failures: Option<u32>,
    /// What the closing screen adds.
    pub debrief: Option<Debrief>,
    /// The words around the steps.
    #[serde(flatten)]
    pub texts: Texts,
    /// The images, font and music, under their names in the study file.
    pub files: BTreeMap<String, Asset>,
    /// What it sets out to test. It is part of the hash, so a log shows what was planned before
    /// that session began.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub analysis: Option<Analysis>,
    /// How groups are given at random, if they are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub allocation: Option<PermutedBlocks>,
    /// Who takes which slot. It is no part of the hash, so it can grow while a study runs.
    #[serde(skip)]
    pub roster: BTreeMap<ParticipantId, u32>,
    /// How a link begins and ends a session. It may hold secrets, so it is in no log or hash.
    #[serde(skip)]
    pub online: Online,
}

/// A file that a study uses. Logs keep only its hash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Asset {
    /// The SHA-256 of its content, in hexadecimal.
    pub sha256: String,
    /// Its content; empty in a study that was read back from a log.
    #[serde(skip)]
    pub bytes: Arc<[u8]>,
}

impl Asset {
    /// The file with `bytes` as its content, if they have its hash.
    pub fn filled(&self, bytes: Vec<u8>) -> Option<Self> {
        (sha256(&bytes) == self.sha256).then(|| Self {
            sha256: self.sha256.clone(),
            bytes: bytes.into(),
        })
    }
}

impl Study {
    /// The SHA-256 of the study as JSON, in hexadecimal. Equal hashes mean equal studies.
    ///
    /// A session resumes only under its own hash, also in a later version. So a setting that is
    /// added must be left out of the JSON while it has its default; tests pin the hashes.
    pub fn hash(&self) -> String {
        sha256(&serde_json::to_vec(self).expect("a study holds only what JSON can"))
    }

    /// Whether it can be sat with `device` alone. A study that lists no devices admits a keyboard,
    /// and a touch screen too unless it has a game with keys or waits for a key.
    pub fn admits(&self, device: Device) -> bool {
        match device {
            Device::Keyboard => self.devices != [Device::Touch],
            Device::Touch => !self.needs_keyboard(),
            Device::Gamepad => self.devices.contains(&device),
        }
    }

    /// Whether a touch screen will not do.
    pub fn needs_keyboard(&self) -> bool {
        if !self.devices.is_empty() {
            return !self.devices.contains(&Device::Touch);
        }
        let has_keys =
            (self.conditions.iter()).any(|c| c.bindings().is_some() || !c.probe_keys().is_empty());
        has_keys || self.steps.iter().any(Step::waits_for_a_key)
    }

    /// Whether some condition has tones.
    pub fn has_probes(&self) -> bool {
        self.conditions.iter().any(|it| it.probes.is_some())
    }

    /// Plays the script in the file `name` on many boards, with the settings and the rules of each
    /// condition that has it.
    pub fn check_script(&self, name: &str) -> Result<(), ScriptError> {
        let mut checked = Vec::new();
        for (script, rules) in self.scripts().filter(|(script, _)| script.name == name) {
            if !checked.contains(&(script, rules)) {
                let streams = script.streams.iter();
                let streams: Vec<_> = streams.map(|(name, it)| (&**name, it.range)).collect();
                script.compile()?.check_with_streams(rules, &streams)?;
                checked.push((script, rules));
            }
        }
        Ok(())
    }

    /// What its scripts read from Lab Streaming Layer, each once.
    pub fn streams(&self) -> std::collections::BTreeSet<&crate::Stream> {
        let scripts = self.scripts();
        scripts.flat_map(|(it, _)| it.streams.values()).collect()
    }

    /// Why it cannot be sat in a browser, if that is so.
    pub fn browser_refusal(&self) -> Option<String> {
        let stream = self.streams().pop_first()?;
        Some(format!(
            "a script reads the LSL stream {:?}, which a browser cannot receive; sit the study in \
             the window of `fourfive study run`, or remove streams",
            stream.name
        ))
    }

    fn scripts(&self) -> impl Iterator<Item = (&ScriptSource, &Rules)> {
        let setups = self.conditions.iter().filter_map(Condition::blocks);
        setups.filter_map(|setup| Some((setup.dealer.script()?, &setup.rules)))
    }

    /// The `format` of its sessions' logs.
    pub(crate) fn log_format(&self) -> u32 {
        format_for(
            self.scripts().next().is_some() || self.takes_slot_late() || self.has_expressions(),
            (self.conditions.iter().filter_map(Condition::blocks)).any(|it| it.needs_format_3()),
        )
    }

    /// Whether some question with the id `question` takes `answer`.
    pub(crate) fn accepts(&self, question: &str, answer: &Answer) -> bool {
        self.steps.iter().any(|step| step.accepts(question, answer))
    }
}

const fn yes() -> bool {
    true
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}
