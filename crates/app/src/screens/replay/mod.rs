//! A logged game, played back.

mod bar;
mod blocks;
mod facts;
mod gomoku;
mod keys;
mod panel;
mod playhead;
mod status;

use std::time::Duration;

use eframe::egui::{Rect, Ui, vec2};
use fourfive_study::log::{Ending, GameResult, Header, Playback, Timeline};

use self::{bar::Bar, playhead::Playhead};
use super::{Screen, TabOrder, repeat::Repeat, words::clock};
use crate::{
    Start,
    look::{stage, widgets::Button},
    platform::{Event, Platform},
};

const START_KEY: &str = "Home";
const BACK_KEY: &str = "ArrowLeft";
const PLAY_KEY: &str = "Space";
const NEXT_KEY: &str = "ArrowRight";
const END_KEY: &str = "End";
const SLOWER_KEY: &str = "ArrowDown";
const FASTER_KEY: &str = "ArrowUp";

const FRAME: Duration = Duration::from_micros(16_667);

/// What a replay shows of one game. Each game has a module that implements it.
trait PlaybackView {
    /// Draws the game as it stands at the playhead.
    fn show(
        &self,
        ui: &Ui,
        room: Rect,
        header: &Header,
        playhead: &Playhead,
        platform: &dyn Platform,
    );

    /// The times between which the arrow keys step.
    fn stops(&self) -> Vec<Duration>;

    /// Who won, in a game against an opponent.
    fn result(&self) -> Option<GameResult> {
        None
    }

    fn chart_name(&self) -> &'static str;

    /// For each column of the bar the height of the chart, from 0 to 1.
    fn chart(&self, duration: Duration) -> Vec<f32>;
}

fn view(timeline: &Timeline) -> &dyn PlaybackView {
    match timeline.playback() {
        Playback::Blocks(playback) => &**playback,
        Playback::Gomoku(playback) => &**playback,
    }
}

pub(crate) struct Replay {
    timeline: Timeline,
    playhead: Playhead,
    bar: Bar,
    repeat: Repeat,
    /// While the bar is held, whether to play on afterwards.
    scrubbing: Option<bool>,
}

impl Replay {
    pub(crate) fn new(timeline: Timeline) -> Self {
        Self {
            playhead: Playhead::new(timeline.duration()),
            bar: Bar::new(&timeline),
            timeline,
            repeat: Repeat::default(),
            scrubbing: None,
        }
    }

    pub(crate) fn playing(mut self, now: Duration) -> Self {
        self.playhead.play(now);
        self
    }

    /// Does what `key` does, whether it was pressed or its button clicked.
    fn command(&mut self, key: &str, now: Duration) {
        self.playhead.advance(now);
        let (position, end) = (self.playhead.position(), self.timeline.duration());

        match key {
            PLAY_KEY if self.playhead.is_playing() => self.playhead.pause_at(position),
            PLAY_KEY => self.playhead.play(now),
            START_KEY => self.playhead.pause_at(Duration::ZERO),
            END_KEY => self.playhead.pause_at(end),
            BACK_KEY => {
                let earlier = view(&self.timeline)
                    .stops()
                    .into_iter()
                    .rfind(|stop| *stop < position);
                self.playhead.pause_at(earlier.unwrap_or_default());
            }
            NEXT_KEY => {
                let next = view(&self.timeline)
                    .stops()
                    .into_iter()
                    .find(|stop| *stop > position);
                self.playhead.pause_at(next.unwrap_or(end));
            }
            SLOWER_KEY => self.playhead.change_speed(-1),
            FASTER_KEY => self.playhead.change_speed(1),
            _ => {}
        }
    }

    /// Goes to `position`, playing on from there if `play` is set and something is left.
    fn jump(&mut self, position: Duration, play: bool, now: Duration) {
        self.playhead.pause_at(position);
        if play && !self.playhead.at_end() {
            self.playhead.play(now);
        }
    }

    fn scrub(&mut self, ui: &Ui, rect: Rect, now: Duration) {
        let before = self.playhead.position();
        if let Some(position) = self.bar.show(ui, rect, before) {
            self.scrubbing.get_or_insert(self.playhead.is_playing());
            self.playhead.pause_at(position);
        }
        if !ui.input(|input| input.pointer.any_down())
            && let Some(play) = self.scrubbing.take()
        {
            self.jump(self.playhead.position(), play, now);
        }
        // The bar has been drawn where it stood before.
        if self.playhead.position() != before {
            ui.ctx().request_repaint();
        }
    }

    /// Draws the buttons across `room`, and returns the key of one that was clicked.
    fn buttons(&self, ui: &Ui, room: Rect, platform: &dyn Platform) -> Option<&'static str> {
        let playhead = &self.playhead;
        let (begun, unfinished) = (!playhead.position().is_zero(), !playhead.at_end());
        let play = if playhead.is_playing() {
            "Pause"
        } else {
            "Play"
        };
        let buttons = [
            ("Start", START_KEY, 136.0, begun),
            ("Back", BACK_KEY, 112.0, begun),
            (play, PLAY_KEY, 148.0, true),
            ("Next", NEXT_KEY, 112.0, unfinished),
            ("End", END_KEY, 116.0, unfinished),
            ("Slower", SLOWER_KEY, 126.0, playhead.can_change_speed(-1)),
            ("Faster", FASTER_KEY, 126.0, playhead.can_change_speed(1)),
        ];
        let (mut left, mut clicked) = (room.left(), None);
        for (label, key, width, enabled) in buttons {
            let cap = platform.key_label(key);
            let button = Button::new(label, &cap).enabled(enabled);
            if button.primary_if(key == PLAY_KEY).show(
                ui,
                Rect::from_x_y_ranges(left..=left + width, room.y_range()),
            ) {
                clicked = Some(key);
            }
            left += width + 6.0;
        }
        clicked
    }
}

impl Screen for Replay {
    fn event(&mut self, event: &Event, platform: &mut dyn Platform) -> Option<Start> {
        self.repeat.notice(event);
        let (code, now) = (event.pressed()?, platform.now());
        if matches!(code, BACK_KEY | NEXT_KEY) {
            self.repeat.start(code, now);
        }
        match event.digit() {
            Some(tenths) => {
                let position = self.timeline.duration() * tenths as u32 / 10;
                self.jump(position, self.playhead.is_playing(), now);
            }
            None => self.command(code, now),
        }
        None
    }

    fn tab_order(&self) -> TabOrder {
        TabOrder::BUTTONS
    }

    fn title(&self) -> String {
        let header = self.timeline.header();
        let state = if self.playhead.is_playing() {
            "playing".into()
        } else {
            format!("paused at {}", clock(self.playhead.position()))
        };
        if facts::is_free_play(header) {
            return format!("Replay: {state}");
        }
        format!(
            "Replay of {}, game {}: {state}",
            header.participant, header.game
        )
    }

    fn advance(&mut self, platform: &mut dyn Platform) {
        let now = platform.now();
        if let Some(key) = self.repeat.take_due(now) {
            self.command(&key, now);
        }
        self.playhead.advance(now);
    }

    fn deadline(&self) -> Option<Duration> {
        let frame = self.playhead.playing_since().map(|since| since + FRAME);
        frame.or(self.repeat.deadline())
    }

    fn ui(&mut self, ui: &mut Ui, platform: &mut dyn Platform) -> Option<Start> {
        let corner = stage::rect(ui).min;
        let place =
            |x, y, width, height| Rect::from_min_size(corner + vec2(x, y), vec2(width, height));
        self.scrub(ui, place(24.0, 538.0, 912.0, 54.0), platform.now());
        let (timeline, room) = (&self.timeline, place(24.0, 16.0, 912.0, 480.0));
        view(timeline).show(ui, room, timeline.header(), &self.playhead, platform);
        if let Ending::Fault(fault) = timeline.ending()
            && self.playhead.at_end()
        {
            status::fault(ui, place(298.0, 28.0, 364.0, 456.0), fault);
        }
        status::line(
            ui,
            place(24.0, 504.0, 912.0, 28.0),
            timeline,
            &self.playhead,
        );

        let key = self.buttons(ui, place(24.0, 604.0, 912.0, 42.0), platform)?;
        self.command(key, platform.now());
        None
    }
}
