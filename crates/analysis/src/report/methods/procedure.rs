//! Every step of a study, in words.

use fourfive_study::{Games, Order, Page, Step, StepKind, Study};

use crate::words::{counted, listed};

pub(super) fn sentence(study: &Study) -> String {
    let mut steps: Vec<_> = study.steps.iter().map(|s| step(s, study)).collect();
    steps.extend(study.debrief.as_ref().map(|debrief| match debrief.link {
        Some(_) => "a debrief with a link to an outside page".to_owned(),
        None => "a debrief".to_owned(),
    }));
    if let [only] = &steps[..] {
        return format!("A session consisted of {only}.");
    }
    let numbered = (1..).zip(steps).map(|(n, step)| format!("({n}) {step}"));
    let numbered: Vec<_> = numbered.collect();
    let mut formulas = study.conditions.iter().flat_map(|c| c.formulas.values());
    let speeds = match formulas.any(|formula| formula.contains("ms_per_row")) {
        true => " In a formula, ms_per_row is the time per row at the end of that earlier game.",
        false => "",
    };
    format!(
        "A session had these steps: {}.{speeds}",
        numbered.join("; ")
    )
}

fn step(step: &Step, study: &Study) -> String {
    let what = match &step.kind {
        StepKind::Visit(visit) => {
            format!("{}, with the steps up to the next visit", visit.describe())
        }
        StepKind::Consent(_) => "consent".to_owned(),
        StepKind::Instructions(page) => format!("instructions{}", least_time(page)),
        StepKind::Media(media) => format!("{} that could be stopped", media.describe()),
        StepKind::Break(page) => format!("a break{}", least_time(page)),
        StepKind::Questionnaire(form) => {
            let ids: Vec<_> = form.questions.iter().map(|q| q.id.as_str()).collect();
            format!("a questionnaire ({})", ids.join(", "))
        }
        StepKind::Wait(wait) => format!("a wait for a trigger ({})", wait.keys.join(" or ")),
        StepKind::End(_) => "an early end of the session".to_owned(),
        StepKind::Timed(timed) => timed.describe(),
        StepKind::Games(games) => run(step, games, study),
    };
    let what = step
        .when
        .iter()
        .fold(what, |what, when| format!("{what} (only if {when})"));
    match &step.groups[..] {
        [] => what,
        groups => format!("{what} (only for {})", listed(groups)),
    }
}

fn least_time(page: &Page) -> String {
    match page.min_s {
        0 => String::new(),
        seconds => format!(" of at least {seconds} s"),
    }
}

fn run(own: &Step, games: &Games, study: &Study) -> String {
    let played_by = |group: Option<&String>| -> Vec<&str> {
        let has = |name: &&String| {
            let mut conditions = study.conditions.iter();
            conditions.any(|c| c.name == **name && c.group.as_ref() == group)
        };
        let names = games.conditions.iter().filter(has);
        names.map(String::as_str).collect()
    };
    let groups = study.groups.iter().filter(|group| own.is_for(Some(group)));
    let lists: Vec<_> = groups.map(|g| (g, played_by(Some(g)))).collect();
    let mut text = match lists.first() {
        None => played(games, &played_by(None)),
        Some((_, first)) if lists.iter().all(|(_, list)| list == first) => played(games, first),
        Some(_) => {
            let phrase = |(group, list): &(_, Vec<_>)| {
                format!("in the group {group} {}", played(games, list))
            };
            listed(&lists.iter().map(phrase).collect::<Vec<_>>())
        }
    };
    text += games.pacing.describe(&games.seeds).as_str();
    let around = [
        (&games.before_each, "before each game"),
        (&games.after_each, "after each game"),
        (&games.between, "between games"),
    ];
    let around = around.iter().filter(|(steps, _)| !steps.is_empty());
    let around: Vec<_> = around
        .map(|(steps, when)| {
            let steps: Vec<_> = steps.iter().map(|inner| step(inner, study)).collect();
            format!("{} {when}", listed(&steps))
        })
        .collect();
    if !around.is_empty() {
        text += &format!(", with {}", around.join(", and "));
    }
    text
}

fn played(games: &Games, conditions: &[&str]) -> String {
    let noun = if games.practice {
        "practice game"
    } else {
        "game"
    };
    let mut count = counted(games.repeats as usize, noun);
    if games.pacing.play_time().is_some() {
        count.insert_str(0, "up to ");
    }
    let order = match games.order {
        Order::Fixed => "in that order",
        Order::Random => "in random order",
        Order::LatinSquare => "ordered by a row of a Latin square (a Williams design)",
    };
    match conditions {
        [] => format!("no {noun}"),
        [only] => format!("{count} under the condition {only}"),
        several => format!(
            "{count} under each of the conditions {}, {order}",
            listed(several)
        ),
    }
}
