//! `GET admin`: a study, or one of its participants.

use std::{sync::Arc, time::Duration};

use askama::Template;
use axum::{
    extract::{Query, State},
    http::{HeaderMap, StatusCode, Uri},
    response::Html,
};
use rusqlite::Connection;
use serde::Deserialize;

use super::{
    Admin, Problem,
    actions::{Action, can_free},
    overview::{self, Tally},
    person::{Person, Standing},
    sign_in::{Researcher, SignInPage},
};
use crate::{
    StudyLinks,
    links::release_link,
    studies::{Log, Participant, ServedStudy, is_open},
};

const MOST_ROWS: usize = 500;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct View {
    study: String,
    participant: String,
    /// A part of the IDs to list.
    find: String,
    done: Option<Action>,
    /// The change that is to be confirmed.
    ask: Option<Action>,
}

/// What is around every page.
struct Frame {
    studies: Vec<String>,
    study: String,
    form_key: String,
    notice: Option<&'static str>,
    /// Why the server cannot store records, if it cannot.
    trouble: Option<String>,
}

#[derive(Template)]
#[template(path = "no_study.html")]
struct NoStudyPage<'a> {
    frame: Frame,
    asked: &'a str,
}

#[derive(Template)]
#[template(path = "study.html")]
struct StudyPage<'a> {
    frame: Frame,
    open: bool,
    /// `None` if the server was started without this study.
    links: Option<StudyLinks>,
    /// Why its file may begin no new session.
    unfit: Option<&'a str>,
    /// The silence that frees a slot, in words.
    silence: Option<String>,
    current: Option<&'a str>,
    standings: [usize; Standing::ALL.len()],
    tallies: Vec<Tally>,
    flagged: Vec<&'a Person>,
    /// Those who are due for a visit come first.
    visitors: Vec<&'a Person>,
    listed: Vec<&'a Person>,
    find: &'a str,
    has_groups: bool,
    has_data: bool,
}

#[derive(Template)]
#[template(path = "participant.html")]
struct ParticipantPage {
    frame: Frame,
    can_free: bool,
    asks_to_free: bool,
    can_release: bool,
    release_link: Option<String>,
    person: Person,
}

pub(super) async fn show(
    State(admin): State<Arc<Admin>>,
    headers: HeaderMap,
    uri: Uri,
    Query(view): Query<View>,
) -> Result<(StatusCode, Html<String>), Problem> {
    let Some(researcher) = Researcher::of(&admin, &headers) else {
        return Ok((StatusCode::OK, Html(SignInPage::before(&uri).to_string())));
    };
    let (database, studies) = (admin.studies.database.clone(), admin.studies.clone());
    let freed = database.write(move |connection| {
        let mut served = studies.catalogue.all_served().iter();
        served.try_for_each(|served| studies.free_silent(connection, &served.study.name))
    });
    let unwritten = freed.await.err().map(|error| error.to_string());
    let trouble = admin.studies.health.trouble().await.or(unwritten);
    let page = database.read(move |c| admin.render(c, &view, researcher, trouble));
    let (status, page) = page.await?;
    Ok((status, Html(page)))
}

impl Admin {
    fn render(
        &self,
        connection: &Connection,
        view: &View,
        researcher: Researcher,
        trouble: Option<String>,
    ) -> rusqlite::Result<(StatusCode, String)> {
        let (studies, asked) = (self.study_names(connection)?, view.study.trim());
        let is_meant = |name: &&String| asked.is_empty() || name.eq_ignore_ascii_case(asked);
        let frame = Frame {
            study: studies.iter().find(is_meant).cloned().unwrap_or_default(),
            studies,
            form_key: researcher.form_key.unwrap_or_default(),
            notice: view.done.map(Action::done),
            trouble,
        };
        if frame.study.is_empty() {
            let status = match asked {
                "" => StatusCode::OK,
                _ => StatusCode::NOT_FOUND,
            };
            return Ok((status, NoStudyPage { frame, asked }.to_string()));
        }
        let page = match Participant::find(connection, &frame.study, &view.participant)? {
            Some(row) => self.render_participant(connection, frame, row, view.ask)?,
            None => self.render_study(connection, frame, view.find.trim())?,
        };
        Ok((StatusCode::OK, page))
    }

    fn render_participant(
        &self,
        connection: &Connection,
        frame: Frame,
        row: Participant,
        ask: Option<Action>,
    ) -> rusqlite::Result<String> {
        let served = self.studies.catalogue.served(&frame.study);
        let link = |served: &ServedStudy| {
            release_link(&self.base, &served.study, &row, &self.studies.token)
        };
        let study = frame.study.clone();
        let page = ParticipantPage {
            frame,
            can_free: can_free(&row),
            asks_to_free: can_free(&row) && ask == Some(Action::Free),
            can_release: served.is_some(),
            release_link: served.and_then(link),
            person: self.person(connection, &study, row)?,
        };
        Ok(page.to_string())
    }

    fn render_study(
        &self,
        connection: &Connection,
        frame: Frame,
        find: &str,
    ) -> rusqlite::Result<String> {
        let rows = Participant::all(connection, &frame.study)?.into_iter();
        let people = rows.map(|row| self.person(connection, &frame.study, row));
        let people = people.collect::<Result<Vec<_>, _>>()?;
        let (catalogue, token) = (&self.studies.catalogue, &self.studies.token);
        let served = catalogue.served(&frame.study);
        let current = served.map(|served| served.hash.as_str());
        let wanted = find.to_ascii_lowercase();
        let found = |p: &&Person| p.row.id.as_str().to_ascii_lowercase().contains(&wanted);
        let mut visitors: Vec<_> = people.iter().filter(found).collect();
        visitors.retain(|p| p.outlook.is_some() && p.row.visits.is_past_first());
        visitors.sort_by_key(|p| p.outlook.as_ref().map(|o| (!o.due, !o.awaited)));
        let page = StudyPage {
            open: is_open(connection, &frame.study)?,
            frame,
            links: served.map(|served| StudyLinks::new(&self.base, &served.study, token)),
            unfit: served.and_then(|served| served.unfit.as_deref()),
            silence: served
                .and_then(|served| served.free_slot_after)
                .map(in_words),
            current,
            visitors,
            standings: overview::standings(&people),
            tallies: overview::tallies(&people, current, catalogue),
            flagged: people.iter().filter(|p| !p.flags.is_empty()).collect(),
            listed: people.iter().filter(found).collect(),
            find,
            has_groups: people.iter().any(|person| person.group.is_some()),
            has_data: people.iter().any(|person| person.row.chunks > 0),
        };
        Ok(page.to_string())
    }

    fn person(
        &self,
        connection: &Connection,
        study: &str,
        row: Participant,
    ) -> rusqlite::Result<Person> {
        let logs = Log::of(connection, row.key)?;
        let query = self.studies.personal_query(study, &row);
        Ok(Person {
            personal_link: query.map(|query| format!("{}?{query}", self.base)),
            ..Person::new(row, &logs, &self.studies.catalogue)
        })
    }

    /// Those that are served, then those that only have data here.
    fn study_names(&self, connection: &Connection) -> rusqlite::Result<Vec<String>> {
        let catalogue = &self.studies.catalogue;
        let served = catalogue.all_served().iter();
        let mut names: Vec<_> = served.map(|served| served.study.name.clone()).collect();
        let mut query = connection.prepare_cached("SELECT DISTINCT study FROM participants")?;
        for name in query.query_map([], |row| row.get::<_, String>(0))? {
            names.extend(Some(name?).filter(|name| catalogue.served(name).is_none()));
        }
        Ok(names)
    }
}

fn in_words(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..120 => format!("{seconds} s"),
        seconds @ ..7200 => format!("{} min", seconds / 60),
        seconds => format!("{} hours", seconds / 3600),
    }
}
