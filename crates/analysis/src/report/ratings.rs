//! The answers, as measures and as figures.

use fourfive_study::{Answer, Question, QuestionKind, Step, StepKind, Study};

use super::{
    person::{Asked, Person, Reply},
    sample::Sample,
};
use crate::figure::{
    DesignCell, Figure, Measure, MeasureKind, Observation, PageTable, Series,
    plot::{self, Axis, Bar},
};

/// A question in one place of the study.
struct Item<'a> {
    sample: &'a Sample<'a>,
    question: &'a Question,
    asked: Asked,
    is_score: bool,
    /// Its text in the study file, if placeholders make that differ from one asking to the next.
    pattern: Option<&'a str>,
    /// The id of its figure.
    figure: String,
}

/// A figure for each question that was answered, but for free text.
pub(super) fn figures<'a>(sample: &'a Sample<'a>) -> Vec<Figure> {
    items(sample).iter().filter_map(Item::figure).collect()
}

/// A measure for each place where a number was asked for, and one for the change between two
/// places. A question whose id is the name of one of `games` gets another.
pub(super) fn measures<'a>(sample: &'a Sample<'a>, games: &[Measure]) -> Vec<Measure> {
    let mut items = items(sample);
    items.retain(|item| item.question.is_measure());
    let mut measures = Vec::new();
    for item in &items {
        let id = &item.question.id;
        let is_taken = games.iter().any(|measure| measure.name == *id);
        let name = format!("{}{id}", if is_taken { "answer_" } else { "" });
        let places = || items.iter().filter(|other| other.question.id == *id);
        let last = places().map(Item::precedence).max();
        let mut measure = item.measure();
        measure.name = match item.asked {
            _ if Some(item.precedence()) == last => name.clone(),
            Asked::Apart(earlier) => {
                measure.label += &format!(" (time {})", earlier + 1);
                format!("{name}_time_{}", earlier + 1)
            }
            _ => {
                measure.label += " (before a game)";
                format!("{name}_before")
            }
        };
        let baseline = match item.asked {
            Asked::AfterGame => Some(Asked::BeforeGame),
            Asked::Apart(1..) if measure.name == name => Some(Asked::Apart(0)),
            _ => None,
        };
        let first = places().find(|first| {
            Some(first.asked) == baseline && same_scale(&first.question.kind, &item.question.kind)
        });
        let change = first.map(|first| change(&first.measure(), &measure));
        measures.push(measure);
        measures.extend(change);
    }
    measures
}

/// Each answer of `last` less that of `first` about the same game, or about none.
fn change(first: &Measure, last: &Measure) -> Measure {
    let own = |(before, after): (&Vec<Observation>, &Vec<Observation>)| {
        let less = |after: &Observation| {
            let before = before.iter().find(|one| one.position == after.position)?;
            let value = after.value - before.value;
            Some(Observation {
                value,
                ..after.clone()
            })
        };
        after.iter().filter_map(less).collect()
    };
    let people = first.observations.iter().zip(&last.observations);
    let observations: Vec<Vec<_>> = people.map(own).collect();
    let cells = last.series.iter().map(|series| series.cell.clone());
    Measure {
        name: format!("{}_change", last.name),
        label: format!("{} (change)", last.label),
        unit: String::new(),
        kind: MeasureKind::Change,
        figure: format!("change-{}", last.figure),
        series: Measure::means(cells.collect(), &observations),
        observations,
    }
}

fn items<'a>(sample: &'a Sample<'a>) -> Vec<Item<'a>> {
    let mut items = Vec::<Item>::new();
    for reply in sample.people.iter().flat_map(|person| &person.replies) {
        if !items.iter().any(|item| item.has(reply)) {
            items.push(Item {
                sample,
                question: &reply.question,
                asked: reply.asked,
                is_score: !reply.items.is_empty(),
                pattern: sample
                    .studies()
                    .find_map(|study| pattern(&study.steps, &reply.question.id)),
                figure: format!("answer-{}", reply.question.id),
            });
        }
    }
    // In the study file's order, since a participant's may be shuffled.
    let questions: Vec<_> = sample.studies().flat_map(Study::questions).collect();
    if questions.iter().any(|question| question.pool.is_some()) {
        items.sort_by_cached_key(|item| questions.iter().position(|it| it.id == item.question.id));
    }
    items.sort_by_key(|item| (!item.is_score, matches!(item.asked, Asked::Apart(_))));
    for index in 0..items.len() {
        let id = &items[index].question.id;
        let earlier = items[..index].iter().filter(|item| item.question.id == *id);
        if let earlier @ 1.. = earlier.count() {
            items[index].figure += &format!("-{}", earlier + 1);
        }
    }
    items
}

/// The text of the question `id`, if it has a placeholder such as `{game}`.
fn pattern<'a>(steps: &'a [Step], id: &str) -> Option<&'a str> {
    steps.iter().find_map(|step| match &step.kind {
        StepKind::Questionnaire(form) => {
            let question = form.questions.iter().find(|question| question.id == id)?;
            question.text.contains('{').then_some(&*question.text)
        }
        StepKind::Games(games) => [&games.before_each, &games.after_each, &games.between]
            .into_iter()
            .find_map(|steps| pattern(steps, id)),
        _ => None,
    })
}

/// Whether answers to both can be averaged or counted together.
fn same_scale(a: &QuestionKind, b: &QuestionKind) -> bool {
    use QuestionKind::{Likert, Number, Slider};
    match (a, b) {
        (Likert { points: a, .. }, Likert { points: b, .. }) => a == b,
        (
            Slider { min, max, .. },
            Slider {
                min: from, max: to, ..
            },
        ) => (min, max) == (from, to),
        (Number { .. }, Number { .. }) => true,
        _ => a == b,
    }
}

impl Item<'_> {
    fn text(&self) -> &str {
        self.pattern.unwrap_or(&self.question.text)
    }

    /// Of the places where a question is asked, the greatest has the question's id for its name.
    const fn precedence(&self) -> (u8, usize) {
        match self.asked {
            Asked::Apart(earlier) => (0, earlier),
            Asked::BeforeGame => (1, 0),
            Asked::AfterGame => (2, 0),
        }
    }

    fn measure(&self) -> Measure {
        let own = |person: &&Person| {
            let replies = person.replies.iter().filter(|reply| self.has(reply));
            let numbers = replies.filter_map(|reply| match reply.answer {
                Answer::Number(value) => Some(Observation {
                    cell: reply.cell.clone(),
                    visit: reply.visit,
                    position: reply.game.map(|game| person.position(game)),
                    value,
                }),
                _ => None,
            });
            numbers.collect()
        };
        let observations: Vec<Vec<_>> = self.sample.people.iter().map(own).collect();
        Measure {
            name: self.question.id.clone(),
            label: self.text().to_owned(),
            unit: String::new(),
            kind: match self.asked {
                Asked::AfterGame => MeasureKind::Rating,
                _ => MeasureKind::Answer,
            },
            figure: self.figure.clone(),
            series: Measure::means(self.cells(), &observations),
            observations,
        }
    }

    fn has(&self, reply: &Reply) -> bool {
        let (ours, theirs) = (self.question, &reply.question);
        let has_edits = self.sample.versions.len() > 1 && self.sample.cohort.options.pool_versions;
        let reworded = (has_edits || self.pattern.is_some())
            && ours.id == theirs.id
            && same_scale(&ours.kind, &theirs.kind);
        // Its place in a grid or among shuffled questions makes no other question of it.
        let is_same = (&ours.id, &ours.text, &ours.kind, ours.required)
            == (&theirs.id, &theirs.text, &theirs.kind, theirs.required);
        reply.asked == self.asked && (reworded || is_same)
    }

    fn answers<'b>(
        &'b self,
        person: &'b Person,
        cell: &'b DesignCell,
    ) -> impl Iterator<Item = &'b Answer> {
        let replies = person
            .replies
            .iter()
            .filter(move |reply| self.has(reply) && reply.cell == *cell);
        replies.map(|reply| &reply.answer)
    }

    /// The cells in which it was answered, in the study's order.
    fn cells(&self) -> Vec<DesignCell> {
        let mut cells = self.sample.cells.clone();
        let groups = self.sample.studies().flat_map(|study| &study.groups);
        for group in groups.cloned().map(Some).chain([None]) {
            let condition = None;
            let cell = DesignCell { group, condition };
            if !cells.contains(&cell) {
                cells.push(cell);
            }
        }
        let people = || self.sample.people.iter();
        cells.retain(|cell| people().any(|person| self.answers(person, cell).next().is_some()));
        cells
    }

    fn figure(&self) -> Option<Figure> {
        let id = &self.question.id;
        let scale = |min: f64, max: f64, low: &str, high: &str| {
            let end = |value: f64, word: &str| match word {
                "" => value.to_string(),
                word => format!("{value} ({word})"),
            };
            let words = format!("from {} to {}", end(min, low), end(max, high));
            let axis = Axis::scale(&format!("{id}, {words}"), min, max);
            (self.means(|_| axis), format!("Rated {words}."))
        };
        let ((svg, table, intervals), how) = match &self.question.kind {
            QuestionKind::Likert {
                points, low, high, ..
            } => scale(1.0, (*points).into(), low, high),
            QuestionKind::Slider {
                min,
                max,
                low,
                high,
                ..
            } => scale((*min).into(), (*max).into(), low, high),
            QuestionKind::Number { .. } => (
                self.means(|series| Axis::around(id, series)),
                if self.is_score {
                    "The score of a scale."
                } else {
                    "A typed number."
                }
                .to_owned(),
            ),
            QuestionKind::Choice { options } | QuestionKind::Checkboxes { options } => (
                self.counts(options),
                "How often each option was chosen.".to_owned(),
            ),
            QuestionKind::Text => return None,
        };
        let when = match self.asked {
            Asked::BeforeGame => "Asked before a game.".to_owned(),
            Asked::AfterGame => "Asked after a game.".to_owned(),
            Asked::Apart(0) => "Asked apart from the games.".to_owned(),
            Asked::Apart(earlier) => {
                format!("Asked again apart from the games (time {}).", earlier + 1)
            }
        };
        Some(Figure {
            id: self.figure.clone(),
            title: self.text().to_owned(),
            caption: format!("{how} {when} {intervals}").trim_end().to_owned(),
            svg,
            table,
        })
    }

    fn means(&self, axis: impl FnOnce(&[Series]) -> Axis) -> (String, PageTable, &'static str) {
        let series = self.measure().series;
        (
            plot::strips(&series, &axis(&series)),
            PageTable::of_means(&series, None),
            Series::interval_note(&series),
        )
    }

    fn counts(&self, options: &[String]) -> (String, PageTable, &'static str) {
        let cells = self.cells();
        let mut table = PageTable::of_cells(cells.first());
        table.labels += 1;
        table.head.extend(["Option", "Answers", "Of"]);
        let mut bars = Vec::new();
        for (colour, cell) in cells.iter().enumerate() {
            let all = || {
                self.sample
                    .people
                    .iter()
                    .flat_map(|person| self.answers(person, cell))
            };
            for option in options {
                let count = all()
                    .filter(|answer| match answer {
                        Answer::Text(text) => text == option,
                        Answer::Ticked(ticked) => ticked.contains(option),
                        _ => false,
                    })
                    .count();
                table.push(
                    cell,
                    [option.clone(), count.to_string(), all().count().to_string()],
                );
                let label = match cells.len() {
                    1 => option.clone(),
                    _ => format!("{}: {option}", cell.label()),
                };
                bars.push(Bar {
                    label,
                    count,
                    colour,
                });
            }
        }
        (plot::bars(&bars), table, "")
    }
}
