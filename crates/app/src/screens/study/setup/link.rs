//! Set-up in a browser: the link gives the ID, and the server gives the place.

use std::{collections::BTreeMap, rc::Rc};

use eframe::egui::Ui;
use fourfive_study::{Device, Link, ParticipantId, Study, Text};

use super::{ClaimTrigger, Files, Next, Setup};
use crate::{
    StudyLink, StudyOptions,
    look::widgets::Button,
    platform::{Admission, Platform, Refusal, Remote},
    screens::{
        Origin,
        study::{closing::Closing, materials::Loading, notices},
        words::Words,
    },
};

pub(super) struct ByLink {
    pub(super) remote: Rc<dyn Remote>,
    pub(super) parameters: BTreeMap<String, String>,
    /// An ID from the link cannot be exchanged for another.
    pub(super) gives_id: bool,
    /// Set while the server has not answered.
    pub(super) asked: Option<ClaimTrigger>,
    /// Why the visitor gets no further.
    pub(super) barred: Option<Refusal>,
}

impl ByLink {
    pub(super) fn ask(&mut self, id: ParticipantId, trigger: ClaimTrigger) {
        self.remote.claim(id, self.parameters.clone());
        self.asked = Some(trigger);
    }
}

impl Setup {
    pub(crate) fn by_link(study: Study, study_link: &StudyLink, platform: &dyn Platform) -> Self {
        let query = study_link.query.iter().map(|(name, value)| (name, value));
        let (link, barred) = match study.online.read_link(query) {
            Err(error) => (Link::default(), Some(Refusal::new(Text::LinkBad, error))),
            Ok(link) => {
                let (device, lack) = match study_link.remote.is_touch_only() {
                    true => (Device::Touch, Text::LinkNoKeyboard),
                    false => (Device::Keyboard, Text::LinkNoTouch),
                };
                (
                    link,
                    (!study.admits(device)).then(|| Refusal::new(lack, "")),
                )
            }
        };
        let by_link = ByLink {
            remote: Rc::clone(&study_link.remote),
            parameters: link.parameters,
            gives_id: link.id.is_some(),
            asked: None,
            barred,
        };
        let options = StudyOptions {
            study,
            participant: link.id,
            data: None,
            music: None,
            pilot: study_link
                .query
                .iter()
                .any(|(name, _)| name.eq_ignore_ascii_case("pilot")),
            newcomers: crate::Newcomers::default(),
        };
        Self {
            link: Some(by_link),
            // A phone's keyboard gives text without keys.
            takes_text: true,
            ..Self::new(options, Origin::CommandLine, platform)
        }
    }

    pub(super) fn barred(&self) -> Option<&Refusal> {
        self.link.as_ref()?.barred.as_ref()
    }

    pub(super) fn awaits_server(&self) -> bool {
        self.link.as_ref().is_some_and(|link| link.asked.is_some())
    }

    /// A tablet's keyboard, or a laptop's touch screen, shows itself only by being used. Says whether
    /// that has lifted the bar, which is worded by `lack`.
    pub(super) fn note_device(&mut self, lack: Text) -> bool {
        let lacks_one = |refusal: &mut Refusal| refusal.text == lack;
        let link = self.link.as_mut();
        link.is_some_and(|link| link.barred.take_if(lacks_one).is_some())
    }

    pub(super) fn hear_server(&mut self, platform: &mut dyn Platform) -> Option<Next> {
        let link = self.link.as_mut()?;
        let admission = link.remote.take_admission()?;
        let trigger = link.asked.take()?;
        match admission {
            Admission::Granted(claim) => self.take_claim(Ok(claim), trigger, platform),
            Admission::Refused(refusal) if link.gives_id || link.remote.can_download() => {
                link.barred = Some(refusal);
                None
            }
            Admission::Refused(refusal) => self.take_claim(Err(refusal), trigger, platform),
            Admission::OtherVersion(study) => {
                self.files = Files::Loading(Loading::start(&study));
                (self.study, self.opening, self.asks_id) = (*study, true, false);
                None
            }
            Admission::Finished(outcome, debrief) => {
                let (remote, now) = (Rc::clone(&link.remote), platform.now());
                let (debrief, materials) =
                    (debrief.map(|d| *d), std::mem::take(&mut self.materials));
                let closing = Closing::again(&self.study, outcome, debrief, materials, remote, now);
                Some(Next::Closing(Box::new(closing)))
            }
        }
    }

    /// Draws the screen of one who gets no further, and says whether this is such a one.
    pub(super) fn turn_away(&self, ui: &Ui, words: Words<'_>) -> bool {
        let (Some(link), Some(refusal)) = (&self.link, self.barred()) else {
            return false;
        };
        let mut layout = notices::refused(ui, refusal, words);
        let download = Button::new(words.get(Text::Download), "");
        if link.remote.can_download() && layout.button(ui, download) {
            link.remote.download();
        }
        true
    }
}
