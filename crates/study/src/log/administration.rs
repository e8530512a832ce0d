//! Each time that a scale's items were asked.

use std::collections::BTreeMap;

use super::SessionRecord;
use crate::{Answer, Fact, Facts, Plan, Scale, Stage, Study};

/// A session's answers, screen by screen, from which scales are scored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AnswerSheets {
    /// By stage.
    sheets: BTreeMap<usize, Sheet>,
    /// The last game that was begun, and how many visits were.
    progress: (u32, u32),
}

#[derive(Clone, Debug, PartialEq)]
struct Sheet {
    /// The game that it is about, and how far the session had come.
    occasion: (Option<u32>, (u32, u32)),
    numbers: BTreeMap<String, Option<f64>>,
}

/// One time that a scale's items were asked, on one screen or on several.
#[derive(Clone, Debug, PartialEq)]
pub struct Administration {
    /// Its screens, in order.
    pub stages: Vec<usize>,
    /// Each item's answer after reversal, in the scale's order.
    pub values: Vec<Option<f64>>,
}

impl AnswerSheets {
    /// Takes a session's next record. After a crash the later of two answers counts.
    pub fn follow(&mut self, record: &SessionRecord) {
        match record {
            SessionRecord::GameStart { game, .. } => self.progress.0 = *game,
            SessionRecord::Visit(_) => self.progress.1 += 1,
            SessionRecord::Answer {
                stage,
                game,
                question,
                value,
                ..
            } => {
                let sheet = self.sheets.entry(*stage).or_insert(Sheet {
                    occasion: (*game, self.progress),
                    numbers: BTreeMap::new(),
                });
                let number = match value {
                    Answer::Number(number) => Some(*number),
                    _ => None,
                };
                sheet.numbers.insert(question.clone(), number);
            }
            SessionRecord::Unasked {
                stage, question, ..
            } => {
                if let Some(sheet) = self.sheets.get_mut(stage) {
                    sheet.numbers.remove(question);
                }
            }
            _ => {}
        }
    }

    /// A screen begins a new one if it asks an item again, if a game or a visit came since the last screen, or
    /// if it is about another game.
    pub fn administrations(&self, scale: &Scale) -> Vec<Administration> {
        let mut all = Vec::<Administration>::new();
        let (mut occasion, mut asked) = (None, Vec::new());
        for (&stage, sheet) in &self.sheets {
            let items = scale.items.iter().enumerate();
            let here = items.filter_map(|(at, item)| Some((at, *sheet.numbers.get(&item.id)?)));
            let here: Vec<_> = here.collect();
            if here.is_empty() {
                continue;
            }
            let repeats = here.iter().any(|(at, _)| asked.contains(at));
            if occasion.replace(sheet.occasion) != Some(sheet.occasion) || repeats {
                asked.clear();
                all.push(Administration {
                    stages: Vec::new(),
                    values: vec![None; scale.items.len()],
                });
            }
            let current = all.last_mut().expect("the first screen begins one");
            current.stages.push(stage);
            for (at, number) in here {
                let from = scale.items[at].reversed_from;
                current.values[at] = number.map(|number| from.map_or(number, |from| from - number));
                asked.push(at);
            }
        }
        all
    }
}

impl Facts {
    /// Keeps `scales.NAME` and `failed_checks` up to date.
    pub(super) fn follow_questionnaires(
        &mut self,
        record: &SessionRecord,
        study: &Study,
        plan: &Plan,
    ) {
        if !study.scales.is_empty() {
            self.sheets.follow(record);
        }
        let SessionRecord::Answer {
            stage,
            question,
            value,
            ..
        } = record
        else {
            return;
        };
        for scale in &study.scales {
            if scale.items.iter().any(|item| item.id == *question) {
                let latest = self.sheets.administrations(scale).pop();
                let score = latest.and_then(|latest| scale.score(&latest.values));
                self.set(
                    format!("scales.{}", scale.name),
                    score.map_or(Fact::Nothing, Fact::Number),
                );
            }
        }
        if let Some(Stage::Questions(form, _)) = plan.stages.get(*stage)
            && let Some(asked) = form.questions.iter().find(|asked| asked.id == *question)
            && let Some(passed) = asked.passes(value)
        {
            self.checks.insert((*stage, question.clone()), passed);
            self.set("failed_checks", Fact::Number(self.attention().1.into()));
        }
    }

    /// How many attention checks were given, and how many of them were failed.
    pub fn attention(&self) -> (u32, u32) {
        let failed = self.checks.values().filter(|passed| !**passed);
        (self.checks.len() as u32, failed.count() as u32)
    }
}
