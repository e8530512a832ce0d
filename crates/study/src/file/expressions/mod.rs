//! Checks each `when`, formula and placeholder against what a session knows where it stands.

mod names;

use fourfive_blocks::UnknownName;
use fourfive_script::Expression;

use self::names::{Names, Sort};
use super::{Field, Findings, Mistake, TomlTable};
use crate::{
    Fact, Games, Order, Page, Questionnaire, Step, StepKind, Study,
    design::{braced, is_in_a_family},
};

/// The `when` of a step or a question, if its syntax is sound.
pub(super) fn when(table: &TomlTable<'_>) -> Result<Option<String>, Mistake> {
    let read = |field: Field<'_>| {
        let text = field
            .text()
            .map_err(|_| field.must_be(r#"an expression in quotes, like "answers.age >= 18""#))?;
        Expression::new(text).map_err(|cause| field.mistake(format!("in when: {cause}")))?;
        Ok(text.trim().to_owned())
    };
    table.get("when").map(read).transpose()
}

pub(super) fn check(
    root: &TomlTable<'_>,
    study: &Study,
    findings: &mut Findings,
) -> Result<(), Mistake> {
    let mut all = Names::new(study);
    all.add_slot(study);
    study
        .steps
        .iter()
        .for_each(|step| all.add_step(step, study));
    let mut walk = Walk {
        study,
        findings,
        all,
        now: Names::new(study),
        repeated: Names::default(),
    };
    let tables = root.tables("step")?;
    let before_slot = study.steps_before_slot().unwrap_or(0);
    for (index, table) in tables.iter().enumerate() {
        if index == before_slot {
            walk.now.add_slot(study);
        }
        if let Some(visit) = study.steps.get(index).and_then(Step::visit) {
            walk.repeated = Names::default();
            let own = study.steps[index + 1..]
                .iter()
                .take_while(|step| step.visit().is_none() && visit.repeats > 1);
            own.for_each(|step| walk.repeated.add_step(step, study));
        }
        match (study.steps.get(index), &study.debrief) {
            (Some(step), _) => walk.step(step, table)?,
            (None, Some(debrief)) => walk.page(&debrief.page, table),
            (None, None) => {}
        }
    }
    let steps = study.steps.iter().zip(&tables);
    let mut consents = steps.filter(|(step, _)| matches!(step.kind, StepKind::Consent(_)));
    if consents.clone().all(|(step, _)| step.when.is_some())
        && let Some((_, table)) = consents.next()
    {
        let cause =
            "every consent step has a when; whoever meets none of them counts as having declined";
        findings.warnings.push(table.mistake(cause));
    }
    Ok(())
}

struct Walk<'a> {
    study: &'a Study,
    findings: &'a mut Findings,
    all: Names,
    /// Those that exist at the present step.
    now: Names,
    /// Those that exist here only from the second game of a run, or the second repeat of a visit.
    repeated: Names,
}

impl Walk<'_> {
    fn step(&mut self, step: &Step, table: &TomlTable<'_>) -> Result<(), Mistake> {
        self.when(table)?;
        let before = self.now.clone();
        // Its `when` may well be what waits for the second game.
        if step.when.is_some() {
            self.now.0.extend(self.repeated.0.clone());
        }
        if let Some(page) = step.kind.page() {
            self.page(page, table);
        }
        match &step.kind {
            StepKind::Games(run) => self.run(step, run, table)?,
            StepKind::Questionnaire(form) => self.questions(form, table)?,
            _ => {}
        }
        self.now = before;
        self.now.add_step(step, self.study);
        Ok(())
    }

    fn run(&mut self, step: &Step, run: &Games, table: &TomlTable<'_>) -> Result<(), Mistake> {
        let of_visit = self.repeated.clone();
        if run.conditions.len() > 1 || run.repeats > 1 {
            self.repeated.add_step(step, self.study);
        }
        self.now.add_condition(self.study);
        self.around(&run.before_each, table, "before_each")?;
        for name in &run.conditions {
            let conditions = self.study.conditions.iter().filter(|it| it.name == *name);
            for (setting, formula) in conditions.flat_map(|it| &it.formulas) {
                let line = self
                    .findings
                    .formula_lines
                    .get(formula)
                    .copied()
                    .unwrap_or(1);
                let checked = self.expression(formula, false);
                checked.map_err(|cause| Mistake {
                    line,
                    cause: format!("in {setting}: {cause}"),
                })?;
            }
            if run.order == Order::Fixed {
                self.now.add_results(name, run.practice);
            }
        }
        run.conditions
            .iter()
            .for_each(|name| self.now.add_results(name, run.practice));
        self.around(&run.after_each, table, "after_each")?;
        self.around(&run.between, table, "between")?;
        self.repeated = of_visit;
        Ok(())
    }

    fn around(&mut self, steps: &[Step], run: &TomlTable<'_>, key: &str) -> Result<(), Mistake> {
        let mut steps = steps.iter().zip(run.tables(key)?);
        steps.try_for_each(|(step, table)| self.step(step, &table))
    }

    fn questions(&mut self, form: &Questionnaire, step: &TomlTable<'_>) -> Result<(), Mistake> {
        let tables = step.tables("question")?;
        let has = |table: &TomlTable<'_>, key, text: &str| {
            let own = table.get(key).and_then(|field| field.word().ok());
            own.is_some_and(|own| own == text)
        };
        // Texts are filled in when the page comes up, so they cannot use its own answers.
        for question in &form.questions {
            for text in [&question.text].into_iter().chain(&question.grid) {
                let table = tables.iter().find(|table| has(table, "text", text));
                self.text(text, table.unwrap_or(step), "text");
            }
        }
        let mut checked = None;
        for question in &form.questions {
            // The items of one list share its `when`.
            if let Some(when) = question
                .when
                .as_ref()
                .filter(|_| checked != question.when.as_ref())
            {
                let table = tables.iter().find(|table| has(table, "when", when));
                table.map_or(Ok(()), |table| self.when(table))?;
            }
            checked = question.when.as_ref();
            self.now.add_question(question, self.study);
        }
        Ok(())
    }

    fn when(&self, table: &TomlTable<'_>) -> Result<(), Mistake> {
        let Some(field) = table.get("when") else {
            return Ok(());
        };
        let checked = self.expression(field.text()?, true);
        checked.map_err(|cause| field.mistake(format!("in when: {cause}")))
    }

    fn expression(&self, text: &str, is_test: bool) -> Result<(), String> {
        let expression = Expression::new(text)?;
        for name in expression.names() {
            self.look_up("name", name, is_test || expression.has_default())?;
        }
        for (name, sign, value) in expression.comparisons() {
            self.all
                .0
                .get(name)
                .map_or(Ok(()), |sort| sort.check(name, sign, value))?;
        }
        let sample = |name: &str| self.all.0.get(name).map_or(Fact::Nothing, Sort::sample);
        match (expression.evaluate(sample), is_test) {
            (Ok(Fact::Bool(_)), true) | (Ok(Fact::Number(_) | Fact::Nothing), false) => Ok(()),
            (Ok(_), true) => {
                Err("it must be true or false; compare something, as in answers.age >= 18".into())
            }
            (Ok(_), false) => Err("it must give a number".into()),
            // Other values may not lead there.
            (Err(cause), _) if cause.contains("zero") => Ok(()),
            (Err(cause), _) => Err(cause),
        }
    }

    fn look_up(&self, kind: &'static str, name: &str, may_wait: bool) -> Result<(), String> {
        let comes_round = self.repeated.0.contains_key(name);
        if self.now.0.contains_key(name) || comes_round && may_wait {
            return Ok(());
        }
        let is_of_slot = name == "group"
            || self
                .study
                .factors
                .iter()
                .any(|it| it.between && it.name == name);
        Err(match self.all.0.contains_key(name) {
            true if is_of_slot => {
                format!("{name} is used before it exists; the slot is given after screening")
            }
            true if comes_round && kind == "name" => format!(
                "{name} is used before it exists, the first time round; give a value for that, as in ({name} ?? 500)"
            ),
            true => {
                format!("{name} is used before it exists; move this below the step that gives it")
            }
            false => {
                let known = self.all.0.keys().map(String::as_str);
                // The whole list would be too long to read.
                let near = known
                    .filter(|known| known.matches('.').count() <= name.matches('.').count().max(1));
                let spelt = |name: &str| {
                    if kind == "name" {
                        name.to_owned()
                    } else {
                        format!("{{{name}}}")
                    }
                };
                let near: Vec<_> = near.map(spelt).collect();
                UnknownName::new(kind, &spelt(name), near.iter().map(String::as_str)).to_string()
            }
        })
    }

    fn page(&mut self, page: &Page, table: &TomlTable<'_>) {
        self.text(&page.title, table, "title");
        self.text(
            &page.text,
            table,
            if table.get("text").is_none() {
                "file"
            } else {
                "text"
            },
        );
    }

    fn text(&mut self, text: &str, table: &TomlTable<'_>, key: &str) {
        let is_word = |name: &str| {
            !name.is_empty() && name.chars().all(|c| c.is_alphabetic() || "_.".contains(c))
        };
        let names = braced(text).map(|(_, name)| name);
        let mut names = names.filter(|name| is_in_a_family(name) || is_word(name));
        let Some((name, cause)) =
            names.find_map(|name| Some((name, self.look_up("placeholder", name, false).err()?)))
        else {
            return;
        };
        let mistake = table
            .get(key)
            .map_or_else(|| table.mistake(&cause), |field| field.mistake(&cause));
        // A plain word in braces may be meant as it stands.
        match is_in_a_family(name) {
            true => self.findings.refusals.push(mistake),
            false => self.findings.warnings.push(mistake),
        }
    }
}
