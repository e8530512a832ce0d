//! `fourfive study check`

use std::{
    io::{self, Write, stdout},
    path::PathBuf,
    time::Duration,
};

use anyhow::Result;
use fourfive_study::{Order, Page, Plan, PlannedGame, Stage, Step, StepKind, Study};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  fourfive study check flow.toml")]
pub(crate) struct Args {
    /// The study file, or `pytris` for the built-in study
    file: PathBuf,
    /// Print the app's own words instead, as a [text] section to translate
    #[arg(long)]
    texts: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let file = super::open(&args.file)?;
    let study = &file.study;
    let out = &mut stdout().lock();
    if args.texts {
        return Ok(write!(out, "{}", study.texts_as_toml())?);
    }
    file.admit_newcomers()?;
    writeln!(
        out,
        "{} is a valid study: {}",
        args.file.display(),
        study.name
    )?;
    writeln!(out, "Hash: {}", study.hash())?;
    if !study.factors.is_empty() {
        writeln!(out, "\nFactors")?;
    }
    for factor in &study.factors {
        writeln!(out, "  {}", factor.describe())?;
    }
    writeln!(out, "\nConditions")?;
    write_conditions(out, study)?;
    if !study.files.is_empty() {
        writeln!(out, "\nFiles")?;
    }
    for name in study.files.keys() {
        writeln!(out, "  {name}")?;
    }
    if !study.devices.is_empty() {
        let nouns: Vec<_> = study.devices.iter().map(|device| device.noun()).collect();
        writeln!(out, "\nDevices\n  {}", nouns.join(" or "))?;
    }
    let presentation = study.describe_presentation();
    if !presentation.is_empty() {
        let sentences = presentation.join("\n  ");
        writeln!(out, "\nAs the report will say\n  {sentences}")?;
    }
    writeln!(out, "\nPlan")?;
    write_steps(out, &study.steps, "  ", "")?;
    if let Some(debrief) = &study.debrief {
        let link = debrief
            .link
            .as_ref()
            .map(|link| format!(", with a link to {link}"));
        writeln!(
            out,
            "  {}{}",
            titled("debrief", &debrief.page),
            link.unwrap_or_default()
        )?;
    }
    if !study.scales.is_empty() {
        writeln!(out, "\nScales")?;
    }
    for scale in &study.scales {
        writeln!(out, "  {}: {}", scale.name, scale.describe())?;
    }
    writeln!(out, "\nLength")?;
    write_length(out, study)
}

fn write_conditions(out: &mut impl Write, study: &Study) -> io::Result<()> {
    for condition in &study.conditions {
        match &condition.group {
            Some(group) => writeln!(out, "  {} (group {group})", condition.name)?,
            None => writeln!(out, "  {}", condition.name)?,
        }
        writeln!(out, "    {}", condition.describe())?;
        if let Some(blocks) = condition.blocks() {
            writeln!(out, "    {}", blocks.describe_aids())?;
        }
    }
    Ok(())
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Rounded up to a tenth.
fn in_minutes(time: Duration) -> String {
    let minutes = (time.as_secs_f64() / 6.0).ceil() / 10.0;
    format!("{minutes} minute{}", if minutes == 1.0 { "" } else { "s" })
}

fn titled(kind: &str, page: &Page) -> String {
    if page.title.is_empty() {
        kind.to_owned()
    } else {
        format!("{kind} \"{}\"", page.title)
    }
}

fn write_steps(out: &mut impl Write, steps: &[Step], indent: &str, when: &str) -> io::Result<()> {
    for step in steps {
        let what = match &step.kind {
            StepKind::Visit(visit) => format!("{}:", visit.describe()),
            StepKind::Consent(consent) => titled("consent", &consent.page),
            StepKind::Instructions(page) => titled("instructions", page),
            StepKind::Media(media) => {
                format!("{} {}: {}", media.kind.name(), media.name, media.file)
            }
            StepKind::Break(page) => titled("break", page),
            StepKind::End(end) => titled("end (screened out)", &end.page),
            StepKind::Timed(timed) => timed.describe(),
            StepKind::Wait(wait) => format!("wait for {}", wait.keys.join(" or ")),
            StepKind::Questionnaire(form) => {
                let ids: Vec<_> = form
                    .questions
                    .iter()
                    .map(|question| question.id.as_str())
                    .collect();
                format!(
                    "{}: {}",
                    titled("questionnaire", &form.page),
                    ids.join(", ")
                )
            }
            StepKind::Games(games) => format!(
                "{}: {}{}, {}{}",
                if games.practice { "practice" } else { "games" },
                games.conditions.join(", "),
                if games.repeats > 1 {
                    format!(", {} times each", games.repeats)
                } else {
                    String::new()
                },
                match games.order {
                    Order::Fixed => "in this order",
                    Order::Random => "in random order",
                    Order::LatinSquare => "in a balanced Latin square",
                },
                games.pacing.describe(&games.seeds),
            ),
        };
        let only = if step.groups.is_empty() {
            String::new()
        } else {
            format!(" (only {})", step.groups.join(", "))
        };
        let only = step
            .when
            .iter()
            .fold(only, |only, when| format!("{only}, when {when}"));
        writeln!(out, "{indent}{when}{what}{only}")?;
        if let StepKind::Games(games) = &step.kind {
            write_steps(out, &games.before_each, "    ", "before each: ")?;
            write_steps(out, &games.after_each, "    ", "after each: ")?;
            write_steps(out, &games.between, "    ", "between: ")?;
        }
    }
    Ok(())
}

/// How long each game of one step lasts at most, or all together if they share a play time.
fn play_limits(run: &[&PlannedGame]) -> Vec<Option<Duration>> {
    let own = run.iter().map(|game| game.condition.time_limit());
    match run[0].run.pacing.play_time() {
        Some(shared) => vec![Some(
            own.sum::<Option<Duration>>()
                .map_or(shared, |all| all.min(shared)),
        )],
        None => own.collect(),
    }
}

fn write_length(out: &mut impl Write, study: &Study) -> Result<()> {
    for slot in 1..=study.groups.len().max(1) as u32 {
        let plan = Plan::new(study, &"anyone".parse()?, Some(slot));
        let games: Vec<_> = plan.games(0).collect();
        let runs = games.chunk_by(|a, b| a.run.first_game == b.run.first_game);
        let limits: Vec<_> = runs.flat_map(play_limits).collect();
        let played: Duration = limits.iter().flatten().sum();
        let open = limits.iter().filter(|limit| limit.is_none()).count();
        let play = match open {
            0 => format!("at most {} of play", in_minutes(played)),
            open => format!("{open} of them with no time limit"),
        };
        let group = plan.group.as_ref().map(|group| format!("Group {group}: "));
        let by_the_clock = games
            .iter()
            .any(|game| game.run.pacing.play_time().is_some());
        let up_to = if by_the_clock { "up to " } else { "" };
        let is_paced = |stage: &&Stage| !matches!(stage, Stage::Game(_) | Stage::Timed(_));
        let screens = plan.stages.iter().filter(is_paced).count();
        let screens = match screens {
            0 => counted(0, "screen"),
            some => format!("{up_to}{}", counted(some, "screen")),
        };
        let games = format!("{up_to}{}", counted(games.len(), "game"));
        writeln!(
            out,
            "  {}{games}, {play}, and {screens} at the participant's pace.",
            group.unwrap_or_default()
        )?;
        let timed: Duration = plan.stages.iter().map(Stage::longest_timed).sum();
        if !timed.is_zero() {
            writeln!(out, "    Timed screens add at most {}.", in_minutes(timed))?;
        }
        let pages = plan.stages.iter().filter_map(Stage::page);
        let held = Duration::from_secs(pages.map(|page| u64::from(page.min_s)).sum());
        if !held.is_zero() {
            let total = format!(
                ", which makes {} with the games",
                in_minutes(played + timed + held)
            );
            writeln!(
                out,
                "    Waiting for min_s adds {} ({} s){}.",
                in_minutes(held),
                held.as_secs(),
                if open == 0 { &total } else { "" }
            )?;
        }
    }
    if let Some(steps) = study
        .steps_before_slot()
        .filter(|_| study.roster.is_empty())
    {
        writeln!(out, "  The slot is given after {}.", counted(steps, "step"))?;
    }
    if let [.., last] = &study.visits()[..] {
        let (count, day) = (last.index + 1, last.days.end());
        writeln!(
            out,
            "  That is spread over {count} visits, from day 0 to day {day}."
        )?;
    }
    if let Some(blocks) = &study.allocation {
        let sizes: Vec<_> = blocks.block_sizes.iter().map(u32::to_string).collect();
        let strata = blocks.stratify_by.as_ref().map(|question| {
            let strata = study.strata().join(", ");
            format!(", with a list for each answer to {question} ({strata})")
        });
        let (sizes, strata) = (sizes.join(" or "), strata.unwrap_or_default());
        writeln!(out, "  Groups come in permuted blocks of {sizes}{strata}.")?;
    } else if study.cycle() > 1 {
        writeln!(
            out,
            "  The design is balanced over every {} participants.",
            study.cycle()
        )?;
    }
    if !study.media().is_empty() {
        writeln!(out, "  Each sound and video adds its own length.")?;
    }
    if let Some(why) = study.needs_browser() {
        writeln!(out, "  Note: {why}.")?;
    }
    if !study.roster.is_empty() {
        writeln!(out, "  The roster has {} IDs.", study.roster.len())?;
    }
    Ok(())
}
