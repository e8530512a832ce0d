//! Settings that are worked out from earlier answers and results.

use std::collections::BTreeMap;

use super::{Condition, known::Known};
use crate::task::formula::{self, SETTINGS};

/// A condition, with the values that its formulas have for one game.
pub(crate) struct Computed {
    pub(crate) condition: Condition,
    /// By setting.
    pub(crate) values: BTreeMap<String, f64>,
    /// Each formula that failed, and why. Its setting keeps its stand-in.
    pub(crate) failures: Vec<(String, String)>,
}

impl Condition {
    fn formulas_in_order(&self) -> impl Iterator<Item = (&'static str, &String)> {
        let settings = SETTINGS.into_iter();
        settings.filter_map(|(setting, _)| Some((setting, self.formulas.get(setting)?)))
    }

    pub(crate) fn compute(&self, known: Known<'_>) -> Computed {
        let (mut condition, mut values, mut failures) = (self.clone(), BTreeMap::new(), Vec::new());
        condition.formulas.clear();
        for (setting, text) in self.formulas_in_order() {
            let wanted = known
                .number(text)
                .map_err(|cause| failures.push((text.clone(), cause)));
            let wanted = wanted.unwrap_or_else(|()| formula::stand_in(setting));
            let task = condition.setup.task_mut();
            if let Some(limits) = task.limits(setting) {
                let value = formula::rounded(setting, wanted)
                    .max(*limits.start())
                    .min(*limits.end());
                task.set(setting, value);
                values.insert(setting.to_owned(), value);
            }
        }
        Computed {
            condition,
            values,
            failures,
        }
    }

    /// Its game's phrases, with each formula in the place of its stand-in.
    pub(super) fn phrases(&self, seed: Option<String>) -> Vec<String> {
        let marked = || self.formulas_in_order().zip(987_601_u32..);
        let mut setup = self.setup.clone();
        for ((setting, _), mark) in marked() {
            setup.task_mut().set(setting, mark.into());
        }
        let mut phrases = setup.task().phrases(seed.clone());
        for ((setting, text), mark) in marked() {
            let mark = mark.to_string();
            if let Some(phrase) = phrases.iter_mut().find(|phrase| phrase.contains(&mark)) {
                *phrase = phrase.replace(&mark, &format!("({text})"));
                continue;
            }
            // The setting cannot hold the mark, so whatever phrase depends on it has to go.
            let (before, mut other) = (setup.task().phrases(seed.clone()), setup.clone());
            other
                .task_mut()
                .set(setting, formula::stand_in(setting) + 1.0);
            let after = other.task().phrases(seed.clone());
            phrases.retain(|phrase| !before.contains(phrase) || after.contains(phrase));
            phrases.push(format!("{setting} ({text})"));
        }
        phrases
    }
}
