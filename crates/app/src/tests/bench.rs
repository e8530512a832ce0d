//! The whole app without a window.

use std::{
    cell::RefCell,
    path::{Path, PathBuf},
    rc::Rc,
    sync::mpsc,
    time::Duration,
};

use eframe::egui::{self, Pos2, Rect, ViewportCommand, ViewportId};
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};
use fourfive_client::Network;
use fourfive_gomoku::{Reply, Request};
use fourfive_player::{Disk, PlayerFiles};
use fourfive_sound::{Effect, Onset, ScheduledTone, Tone, Tune};
use fourfive_study::Study;

use crate::{
    Start,
    app::App,
    disk::{self, dialog::DiskDialog},
    look::{stage, theme},
    platform::{
        Applicant, Claim, Event, FileDialog, FileRequest, KeyEvent, Modifiers, OpenedFile,
        Platform, Refusal, Thought, keys::Layout,
    },
};

/// What the platform tells the app, and what the app has asked of it.
#[derive(Default)]
pub(super) struct System {
    pub(super) now: Duration,
    pub(super) events: Vec<Event>,
    pub(super) sound_problem: Option<String>,
    pub(super) refuses_copying: bool,
    pub(super) layout: Layout,
    modifiers: Modifiers,
    pub(super) music: bool,
    pub(super) tune: Option<Tune>,
    pub(super) effects: Vec<Effect>,
    /// All that were scheduled, with their times.
    pub(super) tones: Vec<(Tone, Duration)>,
    pub(super) volumes: Option<(f32, f32)>,
    /// Without one, a player's files go nowhere.
    pub(super) home: Option<PathBuf>,
    pub(super) server: Rc<RefCell<super::network::Server>>,
    write_failure: Option<mpsc::Receiver<()>>,
    /// While this is set, the engine seems to be still thinking.
    pub(super) hold_replies: bool,
    /// All that the engine has been asked.
    pub(super) requests: Vec<Request>,
    /// The thoughts that have not been dropped.
    pub(super) thoughts: usize,
}

/// Works its request out when the reply is first wanted and not held back.
struct InstantThought {
    request: Option<Request>,
    system: Rc<RefCell<System>>,
}

impl Thought for InstantThought {
    fn take_reply(&mut self) -> Option<Reply> {
        let request = self
            .request
            .take_if(|_| !self.system.borrow().hold_replies)?;
        Some(request.reply())
    }
}

impl Drop for InstantThought {
    fn drop(&mut self) {
        self.system.borrow_mut().thoughts -= 1;
    }
}

struct PunctualTone;

impl ScheduledTone for PunctualTone {
    fn onset(&self) -> Option<Onset> {
        Some(Onset {
            late_us: 0,
            latency: Some(Duration::from_millis(40)),
        })
    }

    fn cancel(&mut self) -> bool {
        true
    }
}

impl Platform for Rc<RefCell<System>> {
    fn now(&self) -> Duration {
        self.borrow().now
    }

    fn wall_clock(&self) -> jiff::ZonedDateTime {
        jiff::ZonedDateTime::default()
    }

    fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.borrow_mut().events)
    }

    fn key_label(&self, code: &str) -> String {
        self.borrow().layout.label(code)
    }

    fn random_seed(&mut self) -> u64 {
        self.now().as_micros() as u64
    }

    fn sound_problem(&self) -> Option<String> {
        self.borrow().sound_problem.clone()
    }

    fn set_music(&mut self, tune: Option<&Tune>) {
        let tune = tune.filter(|_| self.sound_problem().is_none());
        let mut system = self.borrow_mut();
        (system.music, system.tune) = (tune.is_some(), tune.cloned());
    }

    fn play_effect(&mut self, effect: Effect) {
        self.borrow_mut().effects.push(effect);
    }

    fn schedule_tone(&mut self, tone: Tone, at: Duration) -> Option<Box<dyn ScheduledTone>> {
        if self.sound_problem().is_some() {
            return None;
        }
        self.borrow_mut().tones.push((tone, at));
        Some(Box::new(PunctualTone))
    }

    fn set_volumes(&mut self, volumes: Option<(f32, f32)>) {
        self.borrow_mut().volumes = volumes;
    }

    fn player_files(&mut self) -> PlayerFiles {
        let disk = self.borrow().home.as_deref().map(Disk::at);
        let why = "Nothing is saved, because this user has no home folder.";
        PlayerFiles::open(disk.ok_or(why), || {})
    }

    fn can_copy(&self) -> bool {
        !self.borrow().refuses_copying
    }

    fn is_out_of_sight(&self) -> bool {
        false
    }

    fn network(&self) -> Rc<dyn Network> {
        Rc::new(super::network::TestNetwork(Rc::clone(
            &self.borrow().server,
        )))
    }

    fn think(&mut self, request: Request) -> Box<dyn Thought> {
        let mut system = self.borrow_mut();
        system.requests.push(request.clone());
        system.thoughts += 1;
        Box::new(InstantThought {
            request: Some(request),
            system: Rc::clone(self),
        })
    }

    fn ask_for_file(&mut self, request: FileRequest) -> Box<dyn FileDialog> {
        Box::new(DiskDialog::new(
            request,
            Rc::new(RefCell::new(self.borrow().home.clone().unwrap())),
        ))
    }

    fn read_dropped(&mut self, file: &egui::DroppedFileHandle) -> Result<OpenedFile, String> {
        disk::dialog::read(file.path())
    }

    fn data_folder(&self) -> PathBuf {
        // No system allows this name, so a test that forgets its own folder writes nowhere.
        "\0".into()
    }

    fn claim(
        &mut self,
        data: &Path,
        study: &Study,
        applicant: Applicant,
    ) -> Result<Option<(Claim, Study)>, Refusal> {
        let (failed, failure) = mpsc::channel();
        self.borrow_mut().write_failure = Some(failure);
        disk::claim(data, study, applicant, move || _ = failed.send(()))
    }
}

pub(super) struct Bench {
    pub(super) harness: Harness<'static, App>,
    pub(super) system: Rc<RefCell<System>>,
}

impl AsMut<Bench> for Bench {
    fn as_mut(&mut self) -> &mut Bench {
        self
    }
}

impl Bench {
    pub(super) fn open(start: Start) -> Self {
        Self::open_with(start, None)
    }

    pub(super) fn open_with(start: Start, sound_problem: Option<&str>) -> Self {
        let sound_problem = sound_problem.map(str::to_owned);
        Self::on(
            System {
                sound_problem,
                ..System::default()
            },
            start,
        )
    }

    /// With a player's files in `home`.
    pub(super) fn open_in(home: &Path, start: Start) -> Self {
        let home = Some(home.to_owned());
        Self::on(
            System {
                home,
                ..System::default()
            },
            start,
        )
    }

    pub(super) fn on(system: System, start: Start) -> Self {
        let system = Rc::new(RefCell::new(system));
        let app = App::new(Box::new(Rc::clone(&system)), start);
        let frame = |ui: &mut egui::Ui, app: &mut App| {
            app.think(&ui.ctx().clone());
            app.draw(ui);
        };
        let harness = Harness::builder()
            .with_size(stage::SIZE)
            .with_context_setup(theme::install)
            .allow_missing_glyphs()
            .build_ui_state(frame, app);
        Self { harness, system }
    }

    pub(super) fn send(&mut self, event: Event) {
        self.system.borrow_mut().events.push(event);
        self.harness.step();
    }

    pub(super) fn key(&mut self, code: &str, down: bool) {
        let (at, mut modifiers) = (self.system.now(), self.system.borrow().modifiers);
        match code.trim_end_matches("Left").trim_end_matches("Right") {
            "Control" => modifiers.ctrl = down,
            "Alt" => modifiers.alt = down,
            "Meta" => modifiers.meta = down,
            "Shift" => modifiers.shift = down,
            _ => {}
        }
        self.system.borrow_mut().modifiers = modifiers;
        self.send(Event::Key(KeyEvent {
            code: code.into(),
            down,
            at,
            clock: "test",
            modifiers,
        }));
    }

    /// Presses and releases each of the keys in `codes`.
    pub(super) fn tap(&mut self, codes: &str) {
        for code in codes.split_whitespace() {
            self.key(code, true);
            self.key(code, false);
        }
    }

    /// Types `text` and presses Enter, all within one frame.
    pub(super) fn type_and_enter(&mut self, text: &str) {
        let text = egui::Event::Text(text.into());
        self.harness.input_mut().events.push(text);
        self.tap("Enter");
    }

    pub(super) fn await_write_failure(&mut self) {
        let failure = self.system.borrow_mut().write_failure.take().unwrap();
        failure.recv_timeout(Duration::from_mins(1)).unwrap();
        self.harness.step();
    }

    /// Lets time pass, waking the app often enough that it finds no stall.
    pub(super) fn wait(&mut self, mut millis: u64) {
        while let Some(late) = self.alarm().map(|alarm| alarm as u64 + 900)
            && late < millis
        {
            self.freeze(late);
            millis -= late;
        }
        self.freeze(millis);
    }

    /// Lets time pass without waking the app.
    pub(super) fn freeze(&mut self, millis: u64) {
        self.system.borrow_mut().now += Duration::from_millis(millis);
        self.harness.step();
    }

    pub(super) fn place_of(&self, label: &str) -> Rect {
        self.harness.get_by_label(label).rect()
    }

    pub(super) fn place_of_words(&self, words: &str) -> Rect {
        self.harness.get_by_label_contains(words).rect()
    }

    pub(super) fn click(&mut self, label: &str) {
        self.click_at(self.place_of(label).center());
    }

    pub(super) fn click_at(&mut self, at: Pos2) {
        self.harness.hover_at(at);
        self.harness.drag_at(at);
        self.harness.drop_at(at);
        self.harness.run_steps(2);
    }

    /// What a click on the button called `label` puts on the clipboard.
    pub(super) fn copied_by(&mut self, label: &str) -> String {
        let pos = self.place_of(label).center();
        let (button, modifiers) = (egui::PointerButton::Primary, egui::Modifiers::NONE);
        for pressed in [true, false] {
            let click = egui::Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers,
            };
            self.harness
                .input_mut()
                .events
                .extend([egui::Event::PointerMoved(pos), click]);
            self.harness.step();
        }
        match &self.harness.output().platform_output.commands[..] {
            [egui::OutputCommand::CopyText(text)] => text.clone(),
            other => panic!("{other:?}"),
        }
    }

    pub(super) fn shows(&self, words: &str) -> bool {
        self.harness
            .query_all_by_label_contains(words)
            .next()
            .is_some()
    }

    /// The name of what a screen reader is told has the keyboard.
    pub(super) fn focus(&self) -> String {
        let focused = self.harness.get_by(|node| node.is_focused());
        focused.accesskit_node().label().unwrap_or_default()
    }

    pub(super) fn shift_tab(&mut self) {
        self.key("ShiftLeft", true);
        self.tap("Tab");
        self.key("ShiftLeft", false);
    }

    pub(super) fn title(&self) -> String {
        self.harness.state().screen().title()
    }

    pub(super) fn holds_the_window(&self) -> bool {
        self.harness.state().screen().holds_the_window()
    }

    /// Whether the last frame gave the window this command.
    pub(super) fn commanded(&self, command: &ViewportCommand) -> bool {
        let window = &self.harness.output().viewport_output[&ViewportId::ROOT];
        window.commands.contains(command)
    }

    /// In how many milliseconds the screen wants to be woken.
    pub(super) fn alarm(&self) -> Option<u128> {
        let deadline = self.harness.state().screen().deadline()?;
        Some(deadline.saturating_sub(self.system.now()).as_millis())
    }

    /// Whether the app stops asking for frames.
    pub(super) fn rests(&mut self) -> bool {
        self.harness.run_ok().is_some() && self.alarm().is_none()
    }
}
