//! `[[step]]`

use std::collections::BTreeSet;

use super::{
    Findings, Mistake, TomlTable,
    assets::Assets,
    conditions::{Design, MOST_GROUPS},
    doubts, expressions, key_names, markup, questions, timed,
};
use crate::{
    Condition, Consent, Debrief, EndStep, Games, Order, Outcome, Page, Questionnaire, Step,
    StepKind, Text, Wait,
};

const PAGE: &[&str] = &["type", "title", "text", "file"];
const RUN: &[&str] = &[
    "type",
    "groups",
    "conditions",
    "repeats",
    "order",
    "seeds",
    "play_time_s",
    "countdown_s",
    "game_over_s",
    "before_each",
    "after_each",
    "between",
];
const TIMED: &[&str] = &["type", "groups", "duration_s"];
const KINDS: [(&str, [&[&str]; 2]); 16] = [
    ("visit", [PAGE, super::visits::KEYS]),
    ("consent", [PAGE, &["groups", "accept", "decline"]]),
    ("instructions", [PAGE, &["groups", "show_keys", "min_s"]]),
    ("questionnaire", [PAGE, &["groups", "question", "shuffle"]]),
    ("sound", [PAGE, &["groups", "name"]]),
    ("video", [PAGE, &["groups", "name"]]),
    ("practice", [RUN, &[]]),
    ("games", [RUN, &[]]),
    ("break", [PAGE, &["groups", "show_keys", "min_s"]]),
    ("wait", [PAGE, &["groups", "show_keys", "key"]]),
    ("fixation", [TIMED, &[]]),
    ("rest", [PAGE, &["groups", "duration_s", "show_time"]]),
    ("watch", [TIMED, &["logs"]]),
    (
        "reaction",
        [TIMED, &["id", "trials", "wait_s", "timeout_s", "key"]],
    ),
    ("end", [PAGE, &["outcome"]]),
    ("debrief", [PAGE, &["link", "link_text"]]),
];
const MOST_STEPS: usize = 2000;
/// As laid out for one participant, without the games.
const MOST_SCREENS: usize = 10_000;
const MOST_GAMES: usize = 999;
const MOST_STEPS_AROUND_A_GAME: usize = 20;
/// In characters. Unlike a text, a title is in the session's log each time that it is shown.
const LONGEST_TITLE: usize = 1000;
/// Of all the screens' text as laid out for one participant, in bytes.
const MOST_TEXT: usize = 8 << 20;

pub(super) struct Steps<'a, 'f> {
    design: &'a Design<'a>,
    assets: &'a mut Assets<'f>,
    findings: &'a mut Findings,
    /// The keys that any condition binds.
    steering: BTreeSet<&'a str>,
    played: Vec<String>,
    screens: usize,
    games: usize,
    text_size: usize,
}

fn kind(table: &TomlTable<'_>) -> Result<&'static str, Mistake> {
    let all = KINDS.map(|(_, keys)| keys.concat()).concat();
    let all = [all, vec!["when"]].concat();
    let name = table.kind("type", &all)?;
    if name.word()?.eq_ignore_ascii_case("gomoku") {
        return Err(
            name.mistake(r#"write type = "games" here, and game = "gomoku" in a [[condition]]"#)
        );
    }
    let (kind, keys) = name.one_of("step type", &KINDS.map(|kind| (kind.0, kind)))?;
    if let Some(field) = table.get("question").filter(|_| keys[0] == RUN) {
        return Err(field.mistake(
            "a question after each game is a [[step.after_each.question]], below its questionnaire",
        ));
    }
    let when: &[&str] = if ["debrief", "visit"].contains(&kind) {
        &[]
    } else {
        &["when"]
    };
    table.allow(&[&keys.concat(), when].concat())?;
    Ok(kind)
}

impl<'a, 'f> Steps<'a, 'f> {
    pub(super) fn new(
        design: &'a Design<'a>,
        assets: &'a mut Assets<'f>,
        findings: &'a mut Findings,
    ) -> Self {
        let bindings = design.conditions.iter().filter_map(Condition::bindings);
        let bound = bindings.flat_map(|keys| keys.iter());
        Self {
            steering: bound.map(|(code, _)| code).collect(),
            screens: 0,
            design,
            assets,
            findings,
            played: Vec::new(),
            games: 0,
            text_size: 0,
        }
    }

    pub(super) fn read(
        mut self,
        root: &TomlTable<'_>,
    ) -> Result<(Vec<Step>, Option<Debrief>), Mistake> {
        let (mut steps, mut debrief) = (Vec::new(), None);
        let tables = root.tables("step")?;
        if let Some(table) = tables.get(MOST_STEPS) {
            return Err(table.mistake(format!("a study has at most {MOST_STEPS} steps")));
        }
        let (mut last_visit, mut repeats) = (None, 1);
        for table in tables {
            match kind(&table)? {
                _ if debrief.is_some() => {
                    return Err(table.mistake("no step can follow the debrief; move it to the end"));
                }
                "consent" if self.games > 0 => {
                    return Err(
                        table.mistake("consent must come before the first game; move it up")
                    );
                }
                "debrief" => debrief = Some(self.debrief(&table)?),
                "visit" => {
                    repeats = super::visits::add(&table, self.page(&table, 1)?, &mut steps)?;
                    last_visit = Some(table);
                }
                kind => {
                    steps.push(self.step(kind, &table, 1)?);
                    // Each repeat of a visit counts towards the limits.
                    for _ in 1..repeats {
                        self.step(kind, &table, 1)?;
                    }
                }
            }
        }
        if let Some(table) = last_visit {
            super::visits::finish(&table, &steps)?;
        }
        if steps.is_empty() {
            return Err(
                root.mistake(r#"the study has nothing to do; add a [[step]] with type = "games""#)
            );
        }
        for (name, table) in self.design.names.iter().zip(&self.design.tables) {
            if !self.played.contains(name) {
                self.findings
                    .warnings
                    .push(table.mistake(format!("no step plays the condition {name:?}")));
            }
        }
        timed::refuse_count_of_games(root, &steps, debrief.as_ref())?;
        Ok((steps, debrief))
    }

    /// A step that a participant meets up to `times` times.
    fn step(&mut self, kind: &str, table: &TomlTable<'_>, times: usize) -> Result<Step, Mistake> {
        let groups = table
            .get("groups")
            .map(|field| self.design.named(&field, true, MOST_GROUPS));
        let groups = groups.transpose()?.unwrap_or_default();
        let kind = match kind {
            "practice" | "games" => {
                StepKind::Games(self.games(kind == "practice", table, &groups)?)
            }
            "consent" => StepKind::Consent(Consent {
                page: self.page(table, times)?,
                accept: table.text_or("accept", Text::ConsentAccept.english())?,
                decline: table.text_or("decline", Text::ConsentDecline.english())?,
            }),
            "instructions" => StepKind::Instructions(self.page(table, times)?),
            "end" => {
                table.need("when")?;
                let outcomes = [("screened-out", Outcome::ScreenedOut)];
                StepKind::End(EndStep {
                    page: self.page(table, times)?,
                    outcome: table.need("outcome")?.one_of("outcome", &outcomes)?,
                })
            }
            "break" => StepKind::Break(self.page(table, times)?),
            "sound" | "video" => {
                let page = self.page(table, times)?;
                StepKind::Media(super::media::read(table, page, self.assets)?)
            }
            "fixation" | "rest" | "watch" | "reaction" => {
                let page = self.page(table, times)?;
                StepKind::Timed(timed::read(kind, table, page, self.assets)?)
            }
            "wait" => {
                let key = table.need("key")?;
                let keys = key_names::codes(&key)?;
                if keys.is_empty() {
                    return Err(key.must_be(r#"a key's name, like "5""#));
                }
                let steers = |code: &&String| self.steering.contains(code.as_str());
                if let Some(code) = keys.iter().find(steers) {
                    self.findings.warnings.push(key.mistake(format!("{code} also steers the piece, so a scanner that goes on sending it would play")));
                }
                StepKind::Wait(Wait {
                    page: self.page(table, times)?,
                    keys,
                })
            }
            _ => {
                let questions = questions::read(table, self.assets, self.findings)?;
                self.text_size +=
                    times * serde_json::to_vec(&questions).map_or(0, |json| json.len());
                StepKind::Questionnaire(Questionnaire {
                    page: self.page(table, times)?,
                    questions,
                })
            }
        };
        let when = expressions::when(table)?;
        Ok(Step { kind, groups, when })
    }

    fn page(&mut self, table: &TomlTable<'_>, times: usize) -> Result<Page, Mistake> {
        let file = table
            .get("file")
            .filter(|_| super::media::kind(table).is_none());
        let text = match (table.get("text"), file) {
            (Some(_), Some(file)) => {
                return Err(file.mistake("a step has either text or file; remove one"));
            }
            (None, Some(file)) => self.assets.text(&file)?.trim().to_owned(),
            _ => table.text_or("text", "")?,
        };
        // Text that is indented with its key would be a code block in Markdown.
        let text = unindent::unindent(&text);
        if let Some(field) = table.get("text").or(file) {
            self.assets.markdown(&field, &text)?;
            let refusal = markup::page(&field, &text, &self.assets.files);
            self.findings.refusals.extend(refusal);
            self.findings
                .warnings
                .extend(doubts::empty_file(&field, &text));
            self.findings
                .warnings
                .extend(doubts::unseen_image(&field, &text));
        }
        let title = table.text_or("title", "")?;
        if title.chars().count() > LONGEST_TITLE {
            let what = format!("at most {LONGEST_TITLE} characters; put the rest into text");
            return Err(table.need("title")?.must_be(&what));
        }
        let labels = ["title", "accept", "decline", "link_text"];
        self.findings
            .refusals
            .extend(markup::labels(table, &labels));
        self.screens += times;
        if self.screens > MOST_SCREENS {
            return Err(table.mistake(format!(
                "with this step a session passes the limit of {MOST_SCREENS} screens"
            )));
        }
        self.text_size += times * (title.len() + text.len());
        if self.text_size > MOST_TEXT {
            return Err(table.mistake("with this step a session passes the limit of 8 MiB of text"));
        }
        Ok(Page {
            title,
            text,
            show_keys: table.flag_or("show_keys", false)?,
            min_s: table.whole_or("min_s", 0, 0..=86_400)? as u32,
        })
    }

    fn debrief(&mut self, table: &TomlTable<'_>) -> Result<Debrief, Mistake> {
        let link = Some(table.text_or("link", "")?).filter(|link| !link.is_empty());
        let is_web = |link: &String| link.starts_with("https://") || link.starts_with("http://");
        if !link.as_ref().is_none_or(is_web) {
            return Err(table
                .need("link")?
                .must_be("an address that begins with https://"));
        }
        if let Some(mistake) = table
            .get("link")
            .zip(link.as_ref())
            .and_then(|(field, link)| doubts::placeholder(&field, link))
        {
            return Err(mistake);
        }
        Ok(Debrief {
            page: self.page(table, 1)?,
            link,
            link_text: table.text_or("link_text", Text::DebriefLink.english())?,
        })
    }

    fn games(
        &mut self,
        practice: bool,
        table: &TomlTable<'_>,
        groups: &[String],
    ) -> Result<Games, Mistake> {
        let design = self.design;
        let conditions = match table.get("conditions") {
            Some(field) => design.named(&field, false, MOST_GAMES)?,
            None if design.names.is_empty() => {
                return Err(
                    table.mistake("there is nothing to play; add a [[condition]] with a name")
                );
            }
            None => design.main_conditions(),
        };
        for group in if groups.is_empty() {
            &design.groups
        } else {
            groups
        } {
            if !design
                .conditions
                .iter()
                .any(|c| c.group.as_ref() == Some(group) && conditions.contains(&c.name))
            {
                self.findings.warnings.push(table.mistake(format!(
                    "the group {group:?} has none of this step's conditions, so skips it"
                )));
            }
        }
        let pacing = timed::pacing(table)?;
        let repeats = timed::default_repeats(&pacing, conditions.len());
        let repeats = table.whole_or("repeats", repeats, 1..=MOST_GAMES as i64)? as u32;
        let count = conditions.len() * repeats as usize;
        self.games += count;
        if self.games > MOST_GAMES {
            return Err(table.mistake(format!(
                "with this step the study passes the limit of {MOST_GAMES} games"
            )));
        }
        self.played.extend_from_slice(&conditions);
        let orders = [
            ("fixed", Order::Fixed),
            ("random", Order::Random),
            ("latin-square", Order::LatinSquare),
        ];
        let played = design
            .conditions
            .iter()
            .filter(|it| conditions.contains(&it.name));
        Ok(Games {
            seeds: timed::seeds(table, count, played, self.findings)?,
            pacing,
            practice,
            conditions,
            repeats,
            order: table
                .get("order")
                .map_or(Ok(Order::Fixed), |order| order.one_of("order", &orders))?,
            before_each: self.around_games(table, "before_each", count)?,
            after_each: self.around_games(table, "after_each", count)?,
            between: self.around_games(table, "between", count)?,
        })
    }

    fn around_games(
        &mut self,
        run: &TomlTable<'_>,
        key: &str,
        times: usize,
    ) -> Result<Vec<Step>, Mistake> {
        let tables = run.tables(key)?;
        if let Some(table) = tables.get(MOST_STEPS_AROUND_A_GAME) {
            return Err(table.mistake(format!(
                "{key} has at most {MOST_STEPS_AROUND_A_GAME} steps"
            )));
        }
        let step = |table: TomlTable<'_>| match kind(&table)? {
            kind @ ("visit" | "consent" | "practice" | "games" | "end" | "debrief") => Err(table
                .mistake(format!(
                    "{} {kind} step cannot be in {key}; make it a [[step]] of its own",
                    if kind == "end" { "an" } else { "a" }
                ))),
            kind => self.step(kind, &table, times),
        };
        tables.into_iter().map(step).collect()
    }
}
