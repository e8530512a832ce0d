//! What a link shows until its study has come. The study's own words are not known yet.

use eframe::egui::Ui;
use fourfive_study::Texts;

use super::{notices, setup::Setup};
use crate::{
    StudyLink,
    platform::{Platform, Refusal},
    screens::words::Words,
};

pub(crate) struct Fetching {
    link: StudyLink,
    pub(super) texts: Texts,
    refusal: Option<Refusal>,
}

impl Fetching {
    pub(super) fn new(link: StudyLink) -> Self {
        Self {
            link,
            texts: Texts::default(),
            refusal: None,
        }
    }

    /// A word for the window's title.
    pub(super) fn state(&self) -> &'static str {
        self.refusal.as_ref().map_or("loading", |_| "refused")
    }

    pub(super) fn advance(&mut self, platform: &dyn Platform) -> Option<Setup> {
        let study = self.link.remote.take_study()?;
        let study = study.map_err(|refusal| self.refusal = Some(refusal)).ok()?;
        Some(Setup::by_link(study, &self.link, platform))
    }

    pub(super) fn ui(&self, ui: &Ui, platform: &dyn Platform) {
        let words = Words {
            texts: &self.texts,
            platform,
        };
        match &self.refusal {
            Some(refusal) => _ = notices::refused(ui, refusal, words),
            None => notices::loading(ui, Some(self.link.remote.as_ref()), words),
        }
    }
}
