//! From the board to a room: the pages on the way, and where the command line leads.

use fourfive_player::{HeldSeat, HeldSeats, Setup};
use fourfive_protocol::{RoomGame, RoomTarget};

use super::{
    Gomoku, Page,
    command::Command,
    entries,
    menu::{Content, Menu},
    online::{OnlineGame, room_setup},
    set_up::Purpose,
};
use crate::{
    Online,
    platform::Platform,
    screens::rooms::{self, Form, FormAnswer, RoomRequest},
};

impl Gomoku {
    fn seats(&mut self, platform: &dyn Platform) -> HeldSeats {
        rooms::held_seats(RoomGame::Gomoku, &self.scene.local.files, platform)
    }

    /// Goes where `online` says. The room whose game was cut off comes first, if no other kind of
    /// game `is_asked_for` and no other address.
    pub(super) fn arrive(
        &mut self,
        online: Option<Online>,
        setup: Setup,
        is_asked_for: bool,
        platform: &mut dyn Platform,
    ) {
        let seats = self.seats(platform);
        let is_wanted = |seat: &&HeldSeat| {
            !is_asked_for || online.is_some() && seat.setup == Some(room_setup(setup))
        };
        let cut_off = seats.in_play().filter(is_wanted).cloned();
        let request = match (online, cut_off) {
            (Some(Online::Join(link)), _) => RoomRequest::Join(link),
            (Some(Online::BadLink(error)), _) => {
                return self
                    .notices
                    .push(format!("The room was not joined: {error}."));
            }
            (Some(Online::Host { listen, public }), cut_off) => {
                let door = RoomTarget::Make(room_setup(setup));
                RoomRequest::Host {
                    listen,
                    public,
                    door,
                }
                .or_back_to(cut_off)
            }
            (None, Some(seat)) => RoomRequest::Rejoin(seat),
            (None, None) => return,
        };
        self.enter(request, platform);
    }

    /// Carries out a command on the way into a room.
    pub(super) fn obey_in_lobby(&mut self, command: Command, platform: &mut dyn Platform) {
        let terms = |purpose| Page::Menu(Menu::new(Content::SetUp(self.setup(), purpose)));
        match command {
            Command::Make => self.page = terms(Purpose::Server),
            Command::Host => self.page = terms(Purpose::Host),
            Command::Join => self.page = Page::Form(Form::join()),
            Command::Online => {
                let in_a_browser = platform.network().page().is_some();
                let entries = entries::online(&self.seats(platform), in_a_browser);
                self.page = Page::Menu(Menu::new(Content::Commands("Play online", entries)));
            }
            Command::Rejoin(index) => {
                if let Some(seat) = self.seats(platform).seats.get(index) {
                    self.enter(RoomRequest::Rejoin(seat.clone()), platform);
                }
            }
            _ => {}
        }
    }

    /// Goes on from the set-up of a room.
    pub(super) fn make_room(
        &mut self,
        setup: Setup,
        purpose: Purpose,
        platform: &mut dyn Platform,
    ) {
        let door = RoomTarget::Make(room_setup(setup));
        match platform.network().page() {
            Some(server) => self.enter(RoomRequest::Make(server, door), platform),
            None if purpose == Purpose::Host => self.page = Page::Form(Form::host(door)),
            None => {
                let server = self.scene.local.files.seats(RoomGame::Gomoku).server;
                self.page = Page::Form(Form::make(door, server));
            }
        }
    }

    pub(super) fn leave_form(&mut self, answer: FormAnswer, platform: &mut dyn Platform) {
        match answer {
            FormAnswer::Cancelled => self.obey_in_lobby(Command::Online, platform),
            FormAnswer::Submitted(request) => self.enter(request, platform),
        }
    }

    pub(super) fn enter(&mut self, request: RoomRequest, platform: &mut dyn Platform) {
        let files = &self.scene.local.files;
        let way = request.connect(RoomGame::Gomoku, files, platform);
        match (
            way.map(|way| OnlineGame::new(way, files, platform.network())),
            &mut self.page,
        ) {
            (Ok(online), _) => {
                self.page = Page::Board;
                self.scene.online = Some(online);
                self.scene.look_at(None);
            }
            (Err(error), Page::Form(form)) => form.error = Some(error),
            (Err(error), _) => self.notices.push(error),
        }
    }
}
