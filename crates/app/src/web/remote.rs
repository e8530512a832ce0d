//! A study by link: the page's side of [`Remote`] and of a session's [`Logs`].

use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use eframe::egui::Context;
use fourfive_client::{
    Enrolled, IndexedDb, StorageError, StudyClient, StudyError, WebPack, WebPage,
};
use fourfive_protocol as protocol;
use fourfive_study::{Enrolment, Event, ParticipantId, Placement, Study, Text};
use wasm_bindgen_futures::spawn_local;

use super::{files, storage::local_time, waker};
use crate::{
    StudyLink,
    platform::{
        Admission, Claim, Delivery, Entry, Logs, NoteKind, Refusal, Remote, ResumeNote, Saved,
        dom::{self, window},
    },
};

thread_local! {
    /// By how many milliseconds the server's clock is ahead of this device's, in a study with visits.
    static CLOCK_ERROR_MS: Cell<i64> = const { Cell::new(0) };
    static REMOTE: OnceCell<Rc<PageRemote>> = const { OnceCell::new() };
}

/// The local date and time. In a study with visits only the time zone is the device's.
pub(super) fn corrected_time() -> jiff::ZonedDateTime {
    local_time().saturating_add(jiff::SignedDuration::from_millis(CLOCK_ERROR_MS.get()))
}

/// Keeps the client's answers until a screen takes them, since screens cannot wait.
struct PageRemote {
    client: StudyClient<WebPage>,
    ctx: Context,
    study: RefCell<Option<Result<Study, Refusal>>>,
    admission: RefCell<Option<Admission>>,
    slot: RefCell<Option<Enrolment>>,
    asked_for_placement: Cell<bool>,
    placement: RefCell<Option<Placement>>,
    /// While the session stands between games, whether the host has let it go on.
    released: Cell<Option<bool>>,
}

/// Where the page's host has the study's file with this hash.
pub(super) fn file_route(sha256: &str) -> String {
    let route = REMOTE.with(|remote| Some(remote.get()?.client.file_route(sha256)));
    route.unwrap_or_default()
}

/// Begins to fetch the study that the page is a pack of, or that its parameters name, if there is one.
pub(super) fn study_of_page(ctx: &Context) -> Option<StudyLink> {
    let pack = WebPack::in_page();
    let search = match &pack {
        Some(pack) => pack.query.clone(),
        None => window().location().search().ok()?,
    };
    let query = form_urlencoded::parse(search.trim_start_matches('?').as_bytes());
    let query: Vec<_> = query.into_owned().collect();
    let save_file = |name: &str, bytes: &[u8]| {
        if let Err(problem) = files::download(name, bytes) {
            dom::show_notice(&problem);
        }
    };
    let scope = pack.as_ref().map(|pack| pack.scope.clone());
    let page = Rc::new(WebPage::new(waker(ctx), save_file, scope));
    let client = match pack {
        Some(pack) => StudyClient::packed(page, &query, &pack.study, Box::new(pack.site))
            .inspect_err(|error| dom::report_failure(&format!("study.json: {error}")))
            .ok()?,
        None => StudyClient::new(page, &query)?,
    };
    let remote = Rc::new(PageRemote {
        client,
        ctx: ctx.clone(),
        study: RefCell::default(),
        admission: RefCell::default(),
        slot: RefCell::default(),
        asked_for_placement: Cell::default(),
        placement: RefCell::default(),
        released: Cell::default(),
    });
    REMOTE.with(|cell| _ = cell.set(Rc::clone(&remote)));
    remote.listen();
    remote.spawn(async |remote| {
        let study = remote.client.fetch_study().await;
        remote.study.replace(Some(study.map_err(Refusal::from)));
    });
    let remote = Rc::new(remote);
    Some(StudyLink { query, remote })
}

impl PageRemote {
    /// Does `task` in the background, and then wakes the app.
    fn spawn(self: &Rc<Self>, task: impl AsyncFnOnce(Rc<Self>) + 'static) {
        let remote = Rc::clone(self);
        spawn_local(async move {
            task(Rc::clone(&remote)).await;
            remote.ctx.request_repaint();
        });
    }

    fn listen(self: &Rc<Self>) {
        for name in ["beforeunload", "online", "visibilitychange"] {
            let remote = Rc::clone(self);
            dom::listen(&window(), name, move |event: web_sys::Event| {
                remote.client.hurry();
                if name == "beforeunload" && !remote.client.may_close() {
                    event.prevent_default();
                }
            });
        }
    }
}

impl Remote for Rc<PageRemote> {
    fn take_study(&self) -> Option<Result<Study, Refusal>> {
        self.study.take()
    }

    fn files_fetched(&self) -> (usize, usize) {
        self.client.files_fetched()
    }

    fn is_unreachable(&self) -> bool {
        self.client.is_unreachable()
    }

    fn claim(&self, id: ParticipantId, parameters: BTreeMap<String, String>) {
        self.spawn(async move |remote| {
            let logs = Box::new(Rc::clone(&remote));
            let grant = |entry| Admission::Granted(Claim { logs, entry });
            let admission = match remote.client.enrol(id, parameters).await {
                Ok(Enrolled::New(enrolment)) => grant(Entry::New(enrolment)),
                Ok(Enrolled::Resumed(history)) => grant(Entry::Resume(history)),
                Ok(Enrolled::Finished(outcome, debrief)) => Admission::Finished(outcome, debrief),
                Ok(Enrolled::OtherVersion(study)) => Admission::OtherVersion(study),
                Err(error) => Admission::Refused(error.into()),
            };
            if let Some(visits) = remote.client.visits() {
                CLOCK_ERROR_MS.set(visits.now_ms - local_time().timestamp().as_millisecond());
            }
            remote.admission.replace(Some(admission));
        });
    }

    fn take_admission(&self) -> Option<Admission> {
        self.admission.take()
    }

    fn ask_for_slot(&self) {
        self.spawn(async |remote| {
            if let Some(slot) = remote.client.fetch_slot().await {
                remote.slot.replace(Some(slot));
            }
        });
    }

    fn take_slot(&self) -> Option<Enrolment> {
        self.slot.take()
    }

    fn delivery(&self) -> Delivery {
        match self.client.outcome() {
            None => (self.client.visit_end()).map_or(Delivery::Sending, Delivery::Confirmed),
            Some(Ok(end)) if end.falls_short => {
                Delivery::Stopped(Refusal::new(Text::LinkIncomplete, ""))
            }
            Some(Ok(end)) if self.client.keeping().by_file => Delivery::ByFile {
                cause: self.client.keeping().refusal,
                taken: self.client.taken_file(),
                url: end.url,
            },
            Some(Ok(end)) => Delivery::Confirmed(end.url),
            Some(Err(error)) => Delivery::Stopped(error.into()),
        }
    }

    fn can_download(&self) -> bool {
        self.client.can_download()
    }

    fn download(&self) {
        self.client.download();
    }

    fn personal_link(&self) -> Option<String> {
        let (place, query) = (window().location(), self.client.visits()?.personal_query);
        Some(format!(
            "{}{}?{query}",
            place.origin().ok()?,
            place.pathname().ok()?
        ))
    }

    fn stops_between_games(&self) -> bool {
        self.client.keeping().stops_between_games
    }

    fn may_go_on(&self) -> bool {
        let released = self.released.get();
        self.released.set((released != Some(true)).then_some(false));
        if released.is_none() {
            self.spawn(async |remote| {
                let released = remote.client.between_games().await;
                remote.released.set(Some(released));
            });
        }
        released == Some(true)
    }

    fn sends_early(&self) -> bool {
        self.client.keeping().sends_early
    }

    fn continues(&self) -> bool {
        self.client.keeping().continues
    }

    fn leave(&self, url: Option<&str>) {
        let url = url.map(str::to_owned);
        self.spawn(async |remote| {
            if let Err(refusal) = remote.client.leave(url).await {
                dom::show_notice(&refusal.to_string());
            }
        });
    }

    fn is_touch_only(&self) -> bool {
        is_touch_only()
    }

    fn lacks_full_screen(&self) -> bool {
        let page = dom::document();
        page.fullscreen_enabled() && page.fullscreen_element().is_none()
    }
}

impl Logs for Rc<PageRemote> {
    fn note(&self, kind: NoteKind) -> Box<dyn ResumeNote> {
        Box::new(Draft(match kind {
            NoteKind::Draft => self.client.storage(),
            // The server gives the debrief whenever the link is opened again.
            NoteKind::DebriefDue => None,
        }))
    }

    fn append(&mut self, batch: Vec<Event>) {
        self.client.record(&batch);
    }

    fn place(&mut self, _: &Study, _: Option<String>) -> Option<Placement> {
        if !self.asked_for_placement.replace(true) {
            self.spawn(async move |remote| {
                let placement = remote.client.fetch_placement().await;
                remote.placement.replace(placement);
            });
        }
        self.placement.take()
    }

    fn have_failed(&self) -> bool {
        self.client.has_failed()
    }

    /// The server itself gives back the slot of one who declined.
    fn finish(self: Box<Self>, _: bool) -> Saved {
        self.client.finish();
        // So that a bookmark of the page is the personal link.
        if let (Some(link), Ok(history)) = (self.personal_link(), window().history()) {
            _ = history.replace_state_with_url(&wasm_bindgen::JsValue::NULL, "", Some(&link));
        }
        Saved::Sending
    }
}

/// A draft in IndexedDB; without that it keeps nothing. Local storage would not do: Chromium may
/// take a minute to write that to the disk.
struct Draft(Option<Rc<IndexedDb>>);

impl ResumeNote for Draft {
    fn read(&self) -> Option<String> {
        self.0.as_ref()?.draft()
    }

    fn write(&mut self, text: Option<String>) {
        if let Some(storage) = self.0.clone() {
            // Storage that refuses this refuses the records too, and the participant hears of that.
            spawn_local(async move { _ = storage.write_draft(text).await });
        }
    }
}

impl From<protocol::Refusal> for Refusal {
    fn from(refusal: protocol::Refusal) -> Self {
        match refusal {
            protocol::Refusal::NotFound => Self::new(Text::LinkUnknown, ""),
            protocol::Refusal::Closed => Self::new(Text::LinkClosed, ""),
            protocol::Refusal::NotListed => Self::new(Text::IdNotListed, ""),
            protocol::Refusal::Taken => Self::new(Text::LinkTaken, ""),
            protocol::Refusal::Deleted => Self::new(Text::LinkDeleted, ""),
            other => Self::new(Text::LinkRefused, other),
        }
    }
}

impl From<StudyError> for Refusal {
    fn from(error: StudyError) -> Self {
        match error {
            StudyError::Refused(refusal) => refusal.into(),
            StudyError::Storage(StorageError::Busy) => Self::new(Text::LinkBusy, ""),
            StudyError::Storage(StorageError::Unusable(cause)) => {
                Self::new(Text::LinkNoStorage, cause)
            }
            StudyError::Unreadable(fault) => Self::new(Text::LinkRefused, fault),
        }
    }
}

pub(super) fn is_touch_only() -> bool {
    let holds = |query| matches!(window().match_media(query), Ok(Some(list)) if list.matches());
    holds("(pointer: coarse)") && !holds("(any-hover: hover) and (any-pointer: fine)")
}
