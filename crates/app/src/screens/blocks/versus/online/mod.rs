//! Versus in a room, against a player on another machine.

mod view;

use std::{rc::Rc, time::Duration};

use eframe::egui::Ui;
use fourfive_blocks::{Action, Bindings, Event as GameEvent, Input, RuleSet};
use fourfive_client::{BlocksClient, Network};
use fourfive_player::HeldSeat;
use fourfive_protocol::{RoomGame, RoomLink};
use fourfive_study::{
    BlocksOpponent, TouchControl, gamepad,
    log::{Recording, Timeline},
};

use super::match_log;
use crate::{
    platform::{Event, KeyEvent, Platform},
    screens::{
        TabOrder,
        blocks::{Go, MUTE_KEY, Page, Profile, feedback::Feedback, play::header, review, viewer},
        rooms::{self, Location, RoomRequest, Way},
        touch::TouchControls,
    },
};

const READY_KEY: &str = "Enter";
const COPY_KEY: &str = "KeyL";
const OTHER_SEAT_KEY: &str = "KeyO";
const RESIGN_KEY: &str = "Escape";
const REPLAY_KEY: &str = "KeyV";
const REVIEW_KEY: &str = "KeyR";
const LEAVE_KEY: &str = "KeyQ";
/// A game cannot be paused for a question, so giving up takes a second press within this time.
const SECOND_PRESS: Duration = Duration::from_secs(2);

struct Online {
    client: BlocksClient,
    location: Location,
    network: Rc<dyn Network>,
    keys: Bindings,
    controls: TouchControls,
    feedback: [Feedback; 2],
    /// The link under which the seat has been saved, and whether as one with a game in play.
    kept: Option<(RoomLink, bool)>,
    /// The number of the last game that has ended, its log, and what makes its review.
    finished: Option<(u32, String, Recording, Vec<GameEvent>)>,
    /// Until when a second press gives up.
    resigning: Duration,
    /// Whether the link is to be copied in the next frame, or has been.
    copied: Option<bool>,
}

/// Sets out for a room, or says why it cannot.
pub(in crate::screens::blocks) fn enter(
    request: RoomRequest,
    profile: &Profile,
    platform: &mut dyn Platform,
) -> Result<Box<dyn Page>, String> {
    let seats = rooms::held_seats(RoomGame::Blocks, &profile.files, platform);
    let request = request.or_back_to(seats.in_play().cloned());
    let Way {
        location,
        door,
        secret,
    } = request.connect(RoomGame::Blocks, &profile.files, platform)?;
    let (network, rules) = (platform.network(), profile.settings.versus_rules());
    Ok(Box::new(Online {
        client: BlocksClient::new(Rc::clone(&network), location.socket_url(), secret, door),
        location,
        network,
        keys: TouchControl::bind(&profile.keys_for(RuleSet::Modern, &rules), &rules),
        controls: TouchControls::default(),
        feedback: fresh_feedback(),
        kept: None,
        finished: None,
        resigning: Duration::ZERO,
        copied: None,
    }))
}

fn fresh_feedback() -> [Feedback; 2] {
    [false, true].map(|is_remote| Feedback::new(is_remote, true))
}

impl Online {
    /// The link by which the player came, or that was made here.
    fn own_link(&self) -> Option<RoomLink> {
        Some(
            self.location
                .server
                .link(self.client.code()?.clone())
                .to(RoomGame::Blocks),
        )
    }

    fn is_in_play(&self) -> bool {
        !self.client.has_given_up() && self.client.play().is_some_and(|play| play.ending.is_none())
    }

    /// Saves the seat as soon as its room is known, so that a reload returns to it.
    fn keep_seat(&mut self, profile: &Profile) {
        // Until the room answers, what was saved of its game still holds.
        let is_known = self.client.state().is_some() || self.client.has_given_up();
        let saved = |link| {
            profile
                .files
                .seats(RoomGame::Blocks)
                .find(link)
                .is_some_and(|seat| seat.in_play)
        };
        let Some(link) = self.own_link().filter(|_| is_known || self.kept.is_none()) else {
            return;
        };
        let in_play = if is_known {
            self.is_in_play()
        } else {
            saved(&link)
        };
        if self.kept == Some((link.clone(), in_play)) {
            return;
        }
        if self.network.page().as_ref() == Some(&link.server) {
            self.network.show_room(Some(&link));
        }
        self.network.keep_seat(self.client.secret());
        let seat = HeldSeat {
            link: link.to_string(),
            secret: self.client.secret().clone(),
            hosted: self.location.hosted,
            in_play,
            setup: None,
        };
        profile
            .files
            .edit_seats(RoomGame::Blocks, |seats| seats.keep(seat));
        self.kept = Some((link, in_play));
    }

    fn steer(&mut self, key: &KeyEvent) {
        if let Some(action) = self.keys.action(&key.code) {
            self.observe(None);
            self.client.key(
                Input {
                    action,
                    down: key.down,
                },
                key.at,
            );
            self.observe(key.down.then_some(action));
        }
    }

    fn observe(&mut self, pressed: Option<Action>) {
        let sides = self.client.take_events().into_iter().flatten();
        for (((game, events), feedback), pressed) in
            sides.zip(&mut self.feedback).zip([pressed, None])
        {
            feedback.observe(game, events, pressed);
        }
    }

    /// Makes the log of a game that has just ended.
    fn settle(&mut self, profile: &Profile, platform: &mut dyn Platform) -> Option<()> {
        let (number, play) = (self.client.state()?.game, self.client.play()?);
        let is_new = self
            .finished
            .as_ref()
            .is_none_or(|(last, ..)| *last != number);
        let ending = play.ending.filter(|_| is_new)?;
        let (rules, opponent) = (play.handling[0].rules(), play.handling[1].rules());
        let opponent = BlocksOpponent::Link { rules: opponent };
        let mut header = header::versus(
            rules,
            RuleSet::Modern.bindings(),
            opponent,
            profile,
            platform,
        );
        header.seed = play.seed.into();
        let (mut recording, events) = match_log::record(header, self.client.tracks()?, ending)?;
        let log = recording.take_text();
        let name = format!("room-{}-{number}", self.client.code()?);
        profile.files.save_match(&name, log.clone());
        if !ending.lost[0] {
            self.feedback[0].sounds.push(fourfive_sound::Effect::Finish);
        }
        self.finished = Some((number, log, recording, events));
        Some(())
    }

    /// Does what a key that is no game action does, whether it was pressed or its button clicked.
    fn command(
        &mut self,
        key: &str,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        let (is_in_play, has_given_up) = (self.is_in_play(), self.client.has_given_up());
        let finished = self.finished.as_ref().filter(|_| !is_in_play);
        match key {
            MUTE_KEY => profile.muted = !profile.muted,
            READY_KEY if has_given_up => self.client.reconnect(None),
            OTHER_SEAT_KEY if has_given_up => {
                let secret = rooms::other_secret(
                    &self.own_link()?,
                    self.client.secret(),
                    &profile.files,
                    platform,
                );
                self.client.reconnect(Some(secret));
                self.kept = None;
            }
            RESIGN_KEY | gamepad::SELECT if is_in_play => match platform.now() < self.resigning {
                true => self.client.resign(),
                false => self.resigning = platform.now() + SECOND_PRESS,
            },
            _ if is_in_play && self.client.trouble().is_none() => {}
            LEAVE_KEY | gamepad::SELECT => return Some(Go::Back),
            RESIGN_KEY if self.client.play().is_none() => return Some(Go::Back),
            READY_KEY | gamepad::START => {
                let handling = (&profile.settings.versus_rules()).into();
                self.client
                    .set_ready((!self.client.is_ready()).then_some(handling));
            }
            COPY_KEY => self.copied = Some(false),
            // Nobody may be counted ready who is not looking.
            REPLAY_KEY if !self.client.is_ready() => {
                return Some(viewer::open(
                    Timeline::read(finished?.1.as_bytes()).ok()?,
                    platform.now(),
                ));
            }
            REVIEW_KEY if !self.client.is_ready() => {
                let (.., recording, events) = finished?;
                return review::open(recording.game(), events, true);
            }
            _ => {}
        }
        None
    }
}

impl Page for Online {
    fn event(
        &mut self,
        event: &Event,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        match event {
            Event::Key(key) if self.keys.action(&key.code).is_some() => self.steer(key),
            Event::Key(key) => return self.command(key.pressed()?, profile, platform),
            Event::Touch(touch) => {
                let own = self.client.tracks().filter(|_| self.client.is_on());
                self.controls.touch(touch, own.map(|[own, _]| &own.game));
                while let Some(key) = self
                    .controls
                    .next_key(self.client.tracks().map(|[own, _]| &own.game))
                {
                    self.steer(&key);
                }
            }
            Event::Focus { focused: false }
            | Event::Gamepad {
                connected: false, ..
            } => {
                for &action in Action::ALL {
                    self.client.key(Input::release(action), platform.now());
                }
            }
            _ => {}
        }
        None
    }

    fn takes_shortcut(&self, key: &KeyEvent) -> bool {
        key.steers_beside_ctrl(|code| self.keys.action(code).is_some())
    }

    fn gamepad_key<'a>(&self, button: &'a str) -> &'a str {
        button
    }

    fn title(&self) -> String {
        format!("Blocks: {}", self.headline().to_lowercase())
    }

    fn tab_order(&self) -> TabOrder {
        match self.client.is_on() {
            true => TabOrder::Own,
            false => TabOrder::BUTTONS,
        }
    }

    fn advance(&mut self, profile: &mut Profile, platform: &mut dyn Platform) {
        let is_anew = self.client.advance(platform.now());
        if is_anew {
            self.feedback = fresh_feedback();
        }
        self.observe(None);
        self.keep_seat(profile);
        self.settle(profile, platform);
        let [own, theirs] = &mut self.feedback;
        theirs.sounds.clear();
        for effect in own.sounds.drain(..).filter(|_| !is_anew) {
            platform.play_effect(effect);
        }
    }

    fn deadline(&self) -> Option<Duration> {
        self.client.deadline()
    }

    fn wants_music(&self) -> bool {
        self.client.is_on()
    }

    fn ui(
        &mut self,
        ui: &mut Ui,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        let clicked = self.show(ui, profile, platform)?;
        ui.ctx().request_repaint();
        self.command(clicked, profile, platform)
    }
}

impl Drop for Online {
    fn drop(&mut self) {
        self.network.show_room(None);
    }
}
