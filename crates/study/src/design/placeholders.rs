//! Answers and results in texts, such as `{score}`.

use std::ops::Range;

use super::{
    Debrief, Fact, Facts, Plan, Stage, Study,
    known::Known,
    markdown::{masked, unmasked},
};
use crate::{Outcome, task::GameResults};

/// What a name with a dot can begin with.
const FAMILIES: [&str; 6] = ["answers", "scales", "media", "games", "best", "total"];

/// Each stretch of `text` from a `{` to the next `}`, with what is between them.
pub(crate) fn braced(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    text.match_indices('{').filter_map(|(at, _)| {
        let rest = &text[at + 1..];
        let length = rest.find(['{', '}', '\n', '\\'])?;
        rest[length..]
            .starts_with('}')
            .then(|| (at..at + length + 2, &rest[..length]))
    })
}

pub(crate) fn is_in_a_family(name: &str) -> bool {
    name.split_once('.')
        .is_some_and(|(family, _)| FAMILIES.contains(&family))
}

impl Study {
    /// Whether its sessions log their games' results, because something may use them.
    pub(crate) fn carries_results(&self) -> bool {
        let is_result =
            |name: &str| GameResults::NAMES.contains(&name.rsplit('.').next().unwrap_or(name));
        let words = serde_json::to_string(&(&self.steps, &self.debrief)).unwrap_or_default();
        self.has_expressions() || braced(&words).any(|(_, name)| is_result(name))
    }
}

impl Known<'_> {
    /// Braces around anything that has no meaning stay as they are.
    fn fill(&self, text: &mut String) {
        let (mut filled, mut from) = (String::new(), 0);
        for (place, name) in braced(text) {
            let follows_a_game = || {
                self.plan
                    .stages
                    .iter()
                    .take(self.stage)
                    .any(|it| it.game().is_some())
            };
            let is_due =
                is_in_a_family(name) || GameResults::NAMES.contains(&name) && follows_a_game();
            if let Some(fact) = self.get(name).or(is_due.then_some(Fact::Nothing)) {
                filled.extend([&text[from..place.start], words(&fact).as_str()]);
                from = place.end;
            }
        }
        *text = filled + &text[from..];
    }
}

fn words(fact: &Fact) -> String {
    match fact {
        Fact::Nothing => String::new(),
        Fact::Bool(is) => is.to_string(),
        // Adding zero turns -0 into 0.
        Fact::Number(number) => ((number * 100.0).round() / 100.0 + 0.0).to_string(),
        Fact::Text(text) => masked(text),
        Fact::List(items) => masked(&items.join(", ")),
    }
}

impl Plan {
    /// `stage` with its placeholders filled in for drawing, unless it is a game.
    pub(crate) fn filled(&self, stage: usize, facts: &Facts) -> Option<Stage> {
        let mut filled = self
            .stages
            .get(stage)
            .filter(|it| it.game().is_none())?
            .clone();
        let known = self.known(stage, facts);
        filled
            .texts_mut()
            .into_iter()
            .for_each(|text| known.fill(text));
        Some(filled)
    }

    /// Fills in the placeholders of `stage`, for a record of what was shown.
    pub(crate) fn fill_plainly(&mut self, stage: usize, facts: &Facts) {
        if let Some(mut filled) = self.filled(stage, facts) {
            filled
                .texts_mut()
                .into_iter()
                .for_each(|text| *text = unmasked(text));
            self.stages[stage] = filled;
        }
    }

    /// What the closing screen adds, for a session that knew `facts` when it ended so.
    pub fn closing(&self, outcome: Outcome, facts: &Facts) -> Option<Debrief> {
        let end = facts
            .last_entered()
            .and_then(|stage| self.stages.get(stage));
        let mut debrief = match (outcome, end) {
            (Outcome::ScreenedOut, Some(Stage::End(end))) => Debrief {
                page: end.page.clone(),
                link: None,
                link_text: String::new(),
            },
            (Outcome::Declined | Outcome::ScreenedOut, _) => return None,
            _ => self.debrief.clone()?,
        };
        let known = self.known(self.stages.len(), facts);
        known.fill(&mut debrief.page.title);
        known.fill(&mut debrief.page.text);
        Some(debrief)
    }
}
