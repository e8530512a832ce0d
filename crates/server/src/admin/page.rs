//! `GET admin`: a study, or one of its participants.

use std::sync::Arc;

use askama::Template;
use axum::{
    extract::{Query, State},
    http::{HeaderMap, Uri},
    response::Html,
};
use rusqlite::Connection;
use serde::Deserialize;

use super::{
    Admin, Problem,
    actions::{Action, can_free, can_release},
    overview::{self, Tally},
    person::{Person, Standing},
    sign_in::{Researcher, SignInPage},
};
use crate::{
    StudyLinks,
    studies::{Log, Participant, is_open},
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
}

/// What is around every page.
struct Frame {
    studies: Vec<String>,
    study: String,
    form_key: String,
    notice: Option<&'static str>,
}

#[derive(Template)]
#[template(path = "no_study.html")]
struct NoStudyPage {
    frame: Frame,
}

#[derive(Template)]
#[template(path = "study.html")]
struct StudyPage<'a> {
    frame: Frame,
    open: bool,
    /// `None` if the server was started without this study.
    links: Option<StudyLinks>,
    current: Option<&'a str>,
    standings: [usize; Standing::ALL.len()],
    tallies: Vec<Tally>,
    flagged: Vec<&'a Person>,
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
    can_release: bool,
    person: Person,
}

pub(super) async fn show(
    State(admin): State<Arc<Admin>>,
    headers: HeaderMap,
    uri: Uri,
    Query(view): Query<View>,
) -> Result<Html<String>, Problem> {
    let Some(researcher) = Researcher::of(&admin, &headers) else {
        return Ok(Html(SignInPage::before(&uri).to_string()));
    };
    let database = admin.studies.database.clone();
    let page = database.read(move |connection| admin.render(connection, &view, researcher));
    Ok(Html(page.await?))
}

impl Admin {
    fn render(
        &self,
        connection: &Connection,
        view: &View,
        researcher: Researcher,
    ) -> rusqlite::Result<String> {
        let studies = self.study_names(connection)?;
        let named = studies.iter().find(|s| s.eq_ignore_ascii_case(&view.study));
        let frame = Frame {
            study: named.or(studies.first()).cloned().unwrap_or_default(),
            studies,
            form_key: researcher.form_key.unwrap_or_default(),
            notice: view.done.map(Action::done),
        };
        if frame.studies.is_empty() {
            return Ok(NoStudyPage { frame }.to_string());
        }
        let Some(row) = Participant::find(connection, &frame.study, &view.participant)? else {
            return self.render_study(connection, frame, view.find.trim());
        };
        let page = ParticipantPage {
            frame,
            can_free: can_free(&row),
            can_release: can_release(&row) && !row.released,
            person: self.person(connection, row)?,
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
        let people = rows.map(|row| self.person(connection, row));
        let people = people.collect::<Result<Vec<_>, _>>()?;
        let (catalogue, token) = (&self.studies.catalogue, &self.studies.token);
        let served = catalogue.served(&frame.study);
        let current = served.map(|served| served.hash.as_str());
        let wanted = find.to_ascii_lowercase();
        let found = |p: &&Person| p.row.id.as_str().to_ascii_lowercase().contains(&wanted);
        let page = StudyPage {
            open: is_open(connection, &frame.study)?,
            frame,
            links: served.map(|served| StudyLinks::new(&self.base, &served.study, token)),
            current,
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

    fn person(&self, connection: &Connection, row: Participant) -> rusqlite::Result<Person> {
        let logs = Log::of(connection, row.key)?;
        Ok(Person::new(row, &logs, &self.studies.catalogue))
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
