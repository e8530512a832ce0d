//! The results of one sample, in the page's order: the planned analysis, an overview, and details.

use fourfive_study::Analysis;

use super::{
    inference::{self, Comparisons, Finding},
    measures, ratings,
    sample::Sample,
    scales,
};
use crate::{
    figure::{Figure, Measure, PageTable},
    words::counted,
};

const PAIRS: &str = "Each pair of levels, averaged over any other factors. The p \
    values have Holm's correction within a measure and factor.";
const ORDER: &str = "The linear change from one game to the next, allowing for the conditions.";
const CORRELATIONS: &str = "Repeated-measures correlations: whether a participant rates those \
    games higher in which a measure of the board is higher. Differences between conditions are \
    part of them, so they show no cause. The p values are not corrected.";

pub(super) struct PartResults {
    part: usize,
    pub(super) question: Option<Question>,
    /// The exploratory tests of the design's terms.
    pub(super) overview: PageTable,
    /// Cronbach's alpha of each scale.
    pub(super) reliability: PageTable,
    pub(super) folds: Vec<Fold>,
    pub(super) figures: Vec<Shown>,
    /// The figures that are folded away.
    pub(super) further: Vec<Shown>,
    /// Every test, once.
    findings: Vec<Finding>,
    /// What the methods say of the plan.
    plan: String,
}

/// What the study set out to test.
pub(super) struct Question {
    pub(super) notes: Vec<String>,
    pub(super) findings: Vec<Finding>,
    pub(super) shown: Option<Shown>,
}

/// A figure, with the exploratory tests of its measure.
pub(super) struct Shown {
    pub(super) figure: Figure,
    pub(super) findings: Vec<Finding>,
}

/// Exploratory tests of one kind.
pub(super) struct Fold {
    pub(super) id: String,
    pub(super) title: &'static str,
    pub(super) caption: &'static str,
    pub(super) table: PageTable,
    /// Those whose sentences stand under no figure.
    pub(super) findings: Vec<Finding>,
}

impl PartResults {
    pub(super) fn new<'a>(sample: &'a Sample<'a>, part: usize, one_of_several: bool) -> Self {
        let measures = measures::all(sample);
        let people = sample.people.iter();
        let groups: Vec<_> = people.map(|p| p.member.session.group.as_deref()).collect();
        let plan = sample.studies().find_map(|study| study.analysis.as_ref());
        let is_primary = |measure: &Measure| plan.is_some_and(|plan| plan.primary == measure.name);
        let mut question = plan.map(|plan| Question::new(sample, plan, &measures, &groups));
        let leading = measures
            .iter()
            .find(|m| is_primary(m))
            .into_iter()
            .chain(&measures);
        let figures = sample
            .played()
            .flat_map(|(task, results)| task.figures(&results))
            .chain(ratings::figures(sample))
            .map(|figure| super::visits::mark(sample, &measures, figure))
            .chain(leading.filter_map(inference::order_figure).take(1));
        let shown = |figure| Shown {
            figure,
            findings: Vec::new(),
        };
        let courses = super::visits::figures(sample).into_iter();
        let mut figures: Vec<_> = courses.chain(figures).map(shown).collect();
        let (mut further, mut terms, mut pairs, mut trends) = (vec![], vec![], vec![], vec![]);
        for measure in &measures {
            let (mut own_terms, own_pairs) = Comparisons {
                measure,
                groups: &groups,
                factors: sample.factors(),
            }
            .all();
            let trend = inference::trend(measure);
            let place = figures
                .iter()
                .position(|one| one.figure.id == measure.figure);
            let mut own = match place {
                Some(place) => figures.remove(place),
                None => shown(measure.plain_figure(measures::caption(measure))),
            };
            let question = question.as_mut().filter(|_| is_primary(measure));
            let planned = question.as_ref().map_or(0, |_| own_terms.len());
            let planned: Vec<_> = own_terms.drain(..planned).collect();
            own.findings = own_terms
                .iter()
                .chain(&own_pairs)
                .chain(&trend)
                .cloned()
                .collect();
            match (question, place) {
                (Some(question), _) => {
                    question.findings.splice(..0, planned);
                    question.shown = Some(own);
                }
                (None, Some(place)) => figures.insert(place, own),
                (None, None) => further.push(own),
            }
            terms.extend(own_terms);
            pairs.extend(own_pairs);
            trends.extend(trend);
        }
        let correlations = inference::correlations(&measures);
        let planned = question.iter().flat_map(|question| &question.findings);
        let findings = planned
            .chain(&terms)
            .chain(&pairs)
            .chain(&trends)
            .chain(&correlations);
        let mut results = Self {
            part,
            findings: findings.cloned().collect(),
            plan: plan_sentence(plan, question.as_ref()),
            question,
            overview: inference::page_table(&terms),
            reliability: scales::reliability(sample),
            folds: Vec::new(),
            figures,
            further,
        };
        results.fold("pairs", "Pairwise contrasts", PAIRS, &pairs, false);
        results.fold(
            "trends",
            "Change over the order of games",
            ORDER,
            &trends,
            false,
        );
        results.fold(
            "correlations",
            "Ratings and the board",
            CORRELATIONS,
            &correlations,
            true,
        );
        results.name_part(one_of_several.then(|| sample.versions[0].number));
        results
    }

    /// The id of one of its tables.
    pub(super) fn id(&self, name: &str) -> String {
        match self.part {
            1 => name.to_owned(),
            part => format!("part-{part}-{name}"),
        }
    }

    pub(super) fn findings(&self) -> &[Finding] {
        &self.findings
    }

    pub(super) fn methods(&self) -> String {
        format!("{} {}", inference::methods(self.findings.iter()), self.plan)
    }

    fn fold(
        &mut self,
        id: &str,
        title: &'static str,
        caption: &'static str,
        findings: &[Finding],
        with_sentences: bool,
    ) {
        if !findings.is_empty() {
            let sentences = findings
                .iter()
                .filter(|one| with_sentences && one.has_numbers());
            self.folds.push(Fold {
                id: self.id(id),
                title,
                caption,
                table: inference::page_table(findings),
                findings: sentences.cloned().collect(),
            });
        }
    }

    /// Tells its figures and tests from those of the other parts.
    fn name_part(&mut self, version: Option<usize>) {
        let primary = self.question.iter_mut().flat_map(|one| &mut one.shown);
        for shown in primary.chain(&mut self.figures).chain(&mut self.further) {
            shown.figure = std::mem::take(&mut shown.figure).in_part(self.part);
        }
        if let Some(version) = version {
            let scope = format!("version {version}");
            self.findings
                .iter_mut()
                .for_each(|one| one.limit_to(&scope));
        }
    }
}

impl Question {
    /// With the planned contrasts, but not yet the primary measure's own tests.
    fn new(
        sample: &Sample,
        plan: &Analysis,
        measures: &[Measure],
        groups: &[Option<&str>],
    ) -> Self {
        let mut notes = Vec::new();
        if sample
            .studies()
            .any(|study| study.analysis.as_ref() != Some(plan))
        {
            notes.push(
                "The plan was added or changed after data collection had begun; this is the first \
                 that the logs hold."
                    .to_owned(),
            );
        }
        let mut find = |name: &str| {
            let measure = measures.iter().find(|measure| measure.name == name);
            let note = format!("The plan names the measure {name}, of which there are no data.");
            if measure.is_none() && !notes.contains(&note) {
                notes.push(note);
            }
            measure
        };
        find(&plan.primary);
        let contrasts = plan.contrasts.iter().filter_map(|contrast| {
            let measure = find(&contrast.measure)?;
            Some(
                Comparisons {
                    measure,
                    groups,
                    factors: sample.factors(),
                }
                .planned(contrast),
            )
        });
        let findings = inference::holm(contrasts.collect());
        Self {
            notes,
            findings,
            shown: None,
        }
    }
}

fn plan_sentence(plan: Option<&Analysis>, question: Option<&Question>) -> String {
    let Some((plan, question)) = plan.zip(question) else {
        return "All tests were exploratory.".into();
    };
    let contrasts = match plan.contrasts.len() {
        0 => String::new(),
        count => format!(" and planned {}", counted(count, "contrast")),
    };
    let named = format!(
        "The study file named {} as the primary measure{contrasts}; all other tests were \
         exploratory.",
        plan.primary
    );
    [&[named][..], &question.notes].concat().join(" ")
}
