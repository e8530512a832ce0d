//! How reliable the scales are, and what the methods say of questionnaires.

use fourfive_statistics::cronbach_alpha;
use fourfive_study::Study;

use super::{
    person::{Asked, Person, Reply},
    sample::Sample,
};
use crate::figure::{PageTable, rounded};

/// Cronbach's alpha wherever a scale was given. A participant's answers on two occasions are not
/// independent, so each row takes only their first complete set.
pub(super) fn reliability(sample: &Sample) -> PageTable {
    fn place(reply: &Reply) -> (&str, Asked, Option<&str>, usize) {
        let condition = reply.cell.condition.as_deref();
        (
            &reply.question.id,
            reply.asked,
            condition,
            reply.items.len(),
        )
    }
    let mut places = Vec::new();
    for reply in sample.people.iter().flat_map(|person| &person.replies) {
        if reply.items.len() > 1 && !places.contains(&place(reply)) {
            places.push(place(reply));
        }
    }
    places.sort_by_key(|&(scale, _, condition, _)| (scale, condition));
    let row = |own @ (scale, asked, condition, items): (&str, Asked, Option<&str>, usize)| {
        let first = |person: &&Person| -> Option<Vec<f64>> {
            let mut replies = person.replies.iter().filter(|reply| place(reply) == own);
            replies.find_map(|reply| reply.items.iter().copied().collect())
        };
        let complete: Vec<_> = sample.people.iter().filter_map(first).collect();
        let when = match (asked, condition.unwrap_or_default()) {
            (Asked::BeforeGame, condition) => format!("before {condition}"),
            (Asked::AfterGame, condition) => format!("after {condition}"),
            (Asked::Apart(earlier), _) => format!("time {}", earlier + 1),
        };
        let mut row = vec![
            scale.to_owned(),
            when,
            items.to_string(),
            complete.len().to_string(),
        ];
        match cronbach_alpha(&complete) {
            Ok(alpha) => row.extend([
                rounded(alpha.value),
                format!("[{}, {}]", rounded(alpha.low), rounded(alpha.high)),
            ]),
            Err(why) => row.push(why.to_string()),
        }
        row
    };
    PageTable {
        head: vec![
            "Scale",
            "Asked",
            "Items",
            "n",
            "Cronbach's α",
            "95% interval",
        ],
        labels: 2,
        remarks: 0,
        rows: places.into_iter().map(row).collect(),
    }
}

/// What the methods say of scales, shuffled questions and attention checks.
pub(super) fn sentences(sample: &Sample, study: &Study) -> Vec<String> {
    let scales = study.scales.iter();
    let scales = scales.map(|it| format!("The scale {} was {}.", it.name, it.describe()));
    let mut sentences: Vec<_> = scales.collect();
    if study.questions().iter().any(|it| it.pool.is_some()) {
        sentences.push("Items were shuffled anew for each participant and screen.".into());
    }
    if study.has_attention_checks() {
        let failed = sample
            .started()
            .filter(|it| it.session.failed_checks > 0)
            .count();
        let rule = match sample
            .cohort
            .options
            .allowed_failures
            .or(study.allowed_failures)
        {
            None => "nobody was left out for that".to_owned(),
            Some(0) => "whoever did was left out".to_owned(),
            Some(most) => format!("whoever failed more than {most} was left out"),
        };
        sentences.push(format!(
            "Of those who started, {failed} failed an attention check; {rule}."
        ));
    }
    sentences
}
