//! Set-up of a study that was edited: newcomers wait for the researcher's word, and whoever has begun
//! goes on in the version that they began.

use eframe::egui::{Context, Ui, ViewportCommand};
use fourfive_study::{ParticipantId, Study, Text as Word};

use super::{Choice, ClaimTrigger, Files, Next, Setup};
use crate::{
    look::{palette, theme, widgets::Text},
    platform::{Applicant, Platform, Refusal},
    screens::{
        study::{
            layout::{Layout, paragraph},
            materials::{Loading, Materials},
        },
        words::Words,
    },
};

// These are for the researcher, so a study does not reword them.
const TITLE: &str = "The study has changed";
const INTRODUCTION: &str = "Since its last session in this data folder:";
const QUESTION: &str = "Begin new sessions with this version? Unfinished ones go on with the \
    version that they began. The report pools versions by itself only if they differ in no more \
    than the wording of consent or debrief.";

impl Setup {
    /// Claims a folder on this computer.
    pub(super) fn claim_folder(
        &mut self,
        participant: ParticipantId,
        trigger: ClaimTrigger,
        ctx: &Context,
        platform: &mut dyn Platform,
    ) -> Option<Next> {
        let terms = &self.newcomers;
        let applicant = Applicant {
            participant,
            pilot: self.pilot,
            draws_slot: terms.draw_slots,
            may_begin: terms.refusal.is_none()
                && terms.changes.is_empty()
                && matches!(self.files, Files::Ready),
        };
        let claim = match platform.claim(&self.data, &self.study, applicant) {
            Ok(Some((claim, version))) => {
                if version != self.study {
                    self.latest = Some(self.load(version, ctx));
                }
                Ok(claim)
            }
            // Without a refusal, the changes or a broken file are shown.
            Ok(None) => Err(Refusal::new(Word::SetupBadStudy, terms.refusal.as_ref()?)),
            Err(refusal) => Err(refusal),
        };
        self.take_claim(claim, trigger, platform)
    }

    /// Lets go of the session that was offered, and of its version.
    pub(super) fn ask_for_another_id(&mut self, ctx: &Context) {
        (self.claim, self.asks_id) = (None, true);
        if let Some(latest) = self.latest.take() {
            self.load(latest, ctx);
        }
    }

    /// Returns the version that `version` replaces.
    fn load(&mut self, version: Study, ctx: &Context) -> Study {
        // The other version's font must go even if this one has none.
        theme::install(ctx);
        self.materials = Materials::default();
        self.files = Files::Loading(Loading::start(&version));
        std::mem::replace(&mut self.study, version)
    }

    pub(super) fn asks_about_changes(&self) -> bool {
        !self.newcomers.changes.is_empty()
            && self.newcomers.refusal.is_none()
            && matches!(self.files, Files::Ready)
            && self.claim.is_none()
    }

    pub(super) fn answer_about_changes(&mut self, choice: Choice, ctx: &Context) {
        match choice {
            Choice::Begin => (self.newcomers.changes, self.opening) = (Vec::new(), true),
            Choice::Back => ctx.send_viewport_cmd(ViewportCommand::Close),
        }
    }

    pub(super) fn draw_changes(&mut self, ui: &mut Ui, words: Words<'_>) -> Option<Choice> {
        let mut layout = Layout::wide(ui, TITLE);
        let changes = &self.newcomers.changes;
        self.scroll.show(ui, layout.body, |ui, area| {
            paragraph(ui, area, Text::body(QUESTION, 19.0), 20.0);
            paragraph(ui, area, Text::bold(INTRODUCTION, 18.0), 10.0);
            for change in changes {
                let text = Text::body(change, 17.0).colour(palette::accent());
                paragraph(ui, area, text, 8.0);
            }
        });
        layout.scroll_hint(ui, &self.scroll, words);
        let yes = layout.button(ui, words.button(Word::Yes, "Enter").primary());
        let no = layout.other_button(ui, words.button(Word::No, "Escape"));
        yes.then_some(Choice::Begin).or(no.then_some(Choice::Back))
    }
}
