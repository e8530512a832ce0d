//! One link to a study: what it has come to, and the session's records on their way.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use fourfive_protocol::{Application, SessionEnd, VisitAccess};
use fourfive_study::{Event, Output};

use super::{Page, StudyError, upload::Upload};

/// Fetches a study, enrols a participant, and uploads their session. What cannot get through is
/// tried again.
pub struct StudyClient<P: Page> {
    pub(super) page: Rc<P>,
    /// The study's.
    pub(super) name: String,
    /// The key that makes a session a trial.
    pub(super) pilot: Option<String>,
    /// The key of a one-time link to a released session.
    pub(super) release: Option<String>,
    /// Of the version that was last fetched.
    pub(super) study_hash: RefCell<String>,
    pub(super) files: Cell<(usize, usize)>,
    pub(super) unreachable: Cell<bool>,
    pub(super) upload: RefCell<Option<Rc<Upload<P>>>>,
    /// Of a session that was over before this page was opened.
    pub(super) session_end: RefCell<Option<SessionEnd>>,
    pub(super) visits: RefCell<Option<VisitAccess>>,
}

impl<P: Page> StudyClient<P> {
    /// For a link with these decoded parameters, if they name a study.
    pub fn new(page: Rc<P>, query: &[(String, String)]) -> Option<Self> {
        let parameter = |wanted| {
            let mut pairs = query.iter();
            let (_, value) = pairs.find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
            Some(value)
        };
        Some(Self {
            page,
            name: parameter("study")?.trim().to_owned(),
            pilot: parameter("pilot").cloned(),
            release: parameter(Application::RELEASE_PARAMETER).map(|key| key.trim().to_owned()),
            study_hash: RefCell::default(),
            files: Cell::default(),
            unreachable: Cell::default(),
            upload: RefCell::default(),
            session_end: RefCell::default(),
            visits: RefCell::default(),
        })
    }

    pub(super) fn upload(&self) -> Option<Rc<Upload<P>>> {
        self.upload.borrow().clone()
    }

    /// How many of the study's files have come, and how many it has.
    pub const fn files_fetched(&self) -> (usize, usize) {
        self.files.get()
    }

    /// Whether the last try to reach the server has failed.
    pub fn is_unreachable(&self) -> bool {
        let fails = |upload: Rc<Upload<P>>| upload.queue.borrow().failures() > 0;
        self.unreachable.get() || self.upload().is_some_and(fails)
    }

    /// The storage of the participant who last asked to enrol.
    pub fn storage(&self) -> Option<Rc<P::Storage>> {
        Some(Rc::clone(&self.upload()?.storage))
    }

    /// Queues the records of a session's events and returns at once.
    pub fn record(&self, events: &[Event]) {
        if let Some(upload) = self.upload() {
            upload.record(events.iter().map(Output::from).collect());
        }
    }

    /// Ends all waiting, because the network is back or the page is about to go.
    pub fn hurry(&self) {
        if let Some(upload) = self.upload() {
            upload.hurry();
        }
    }

    /// The session is over, so records that wait for a slot are sent without one.
    pub fn finish(&self) {
        if let Some(upload) = self.upload() {
            upload.finished.set(true);
            upload.stop_holding(str::to_owned);
        }
    }

    /// Whether the server has acknowledged every record that is to be sent.
    pub fn is_settled(&self) -> bool {
        self.upload()
            .is_none_or(|upload| upload.queue.borrow().is_settled())
    }

    /// Whether further records would be kept nowhere but in this page.
    pub fn has_failed(&self) -> bool {
        self.upload().is_none_or(|upload| upload.has_failed())
    }

    /// How the session ended once the server has all of it, or why no more can be recorded.
    pub fn outcome(&self) -> Option<Result<SessionEnd, StudyError>> {
        let earlier = self.session_end.borrow().clone();
        earlier.map(Ok).or_else(|| self.upload()?.outcome())
    }

    /// What came with the last admission, if the study has several visits.
    pub fn visits(&self) -> Option<VisitAccess> {
        self.visits.borrow().clone()
    }

    /// For a session that stands between two visits: `Some` once the server has every record, with
    /// the visit's end URL if it has one.
    pub fn visit_end(&self) -> Option<Option<String>> {
        let upload = self.upload().filter(|_| self.visits.borrow().is_some())?;
        let queue = upload.queue.borrow();
        let confirmed = queue.is_settled() && queue.end().is_none() && !upload.is_holding();
        confirmed.then(|| queue.visit_url().map(str::to_owned))
    }

    /// Whether this page holds records that the server may lack.
    pub fn can_download(&self) -> bool {
        self.upload()
            .is_some_and(|upload| !upload.logs.borrow().is_empty())
    }

    /// Saves those records and the rest of their session as a zip.
    pub fn download(&self) {
        if let Some(upload) = self.upload() {
            let (name, zip) = upload.pack().expect("writing to memory cannot fail");
            self.page.save_file(&name, &zip);
        }
    }
}
