//! The choice of an opponent, and the forms on the way to a room.

use eframe::egui::Ui;
use fourfive_blocks::Opponent;
use fourfive_player::{Bounded, HeldSeat};
use fourfive_protocol::{RoomGame, RoomTarget};

use super::{
    Content,
    keys::{Controls, KeysMenu},
};
use crate::{
    look::row::{Control, Row},
    platform::{Event, Platform},
    screens::{
        TabOrder,
        blocks::{
            Go, Page, Profile,
            play::{self, Player},
            versus::{Rival, online},
        },
        rooms::{self, Form, FormAnswer, RoomRequest},
    },
};

#[derive(Clone, Copy)]
enum Entry {
    Play(Rival),
    Level,
    SharedKeys,
    Make,
    Host,
    Join,
    Return,
}

pub(super) struct VersusMenu {
    /// The seat in the player's last room.
    last: Option<HeldSeat>,
    entries: Vec<Entry>,
    error: Option<String>,
}

impl VersusMenu {
    pub(super) fn new(profile: &Profile, platform: &dyn Platform) -> Self {
        let last = rooms::held_seats(RoomGame::Blocks, &profile.files, platform)
            .seats
            .into_iter()
            .next();
        let mut entries = vec![
            Entry::Play(Rival::Computer),
            Entry::Level,
            Entry::Play(Rival::Friend),
            Entry::SharedKeys,
        ];
        entries.extend(platform.network().page().is_none().then_some(Entry::Host));
        entries.extend([Entry::Make, Entry::Join]);
        entries.extend(last.as_ref().map(|_| Entry::Return));
        Self {
            last,
            entries,
            error: None,
        }
    }
}

impl Content for VersusMenu {
    fn heading(&self) -> &'static str {
        "Versus"
    }

    fn rows(&self, profile: &Profile, _: &dyn Platform) -> Vec<Row> {
        let level = profile.versus_level;
        let pace = Opponent::time_per_piece(level).map_or(0.0, |time| 1.0 / time.as_secs_f32());
        let button = |label, verb, about| Row::new(label, "", Control::Button(verb), about);
        let row = |entry: &Entry| match entry {
            Entry::Play(Rival::Computer) => button(
                if profile.other_bot.is_some() {
                    "Against the bot from the command line"
                } else {
                    "Against the computer"
                },
                "Play",
                "Clear two or more rows to send garbage. The red meter shows what is coming; a clear of your own cancels it.",
            ),
            Entry::Level => Row::new(
                &format!("Its level ({pace:.1} pieces a second)"),
                level,
                Control::Slider {
                    at: level.into(),
                    range: 1..=Opponent::HIGHEST_LEVEL.into(),
                    step: 1,
                },
                "Level 1 plays like a beginner. Level 8 is the bot at full strength.",
            ),
            Entry::Play(Rival::Friend) => button(
                "Against a friend at this keyboard",
                "Play",
                "Each has a side of the keyboard. The right one can take a gamepad instead.",
            ),
            Entry::SharedKeys => {
                button("Keys for two", "Open", "See and change both players' keys.")
            }
            Entry::Host => button(
                "Host a room",
                "Open",
                "Your friend connects to this machine, by a link.",
            ),
            Entry::Make => button(
                "Make a room",
                "Open",
                "A server holds the room, and you get a link for your friend.",
            ),
            Entry::Join => button(
                "Join by link",
                "Open",
                "Paste the link that your friend sent you.",
            ),
            Entry::Return => button(
                "Return to your last room",
                "Open",
                "Its score is kept for a week.",
            ),
        };
        self.entries.iter().map(row).collect()
    }

    fn set(&mut self, _: usize, to: u32, profile: &mut Profile, _: &mut dyn Platform) {
        profile.versus_level = to as u8;
        profile.edit(move |settings| settings.versus_level = Some(Bounded(to)));
    }

    fn open(
        &mut self,
        row: usize,
        _: bool,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        let form = |form| Some(Go::Into(Box::new(FormPage(form))));
        let request = match (self.entries[row], platform.network().page()) {
            (Entry::Play(rival), _) => {
                return play::start(Player::Versus(rival), profile, platform).map(Go::Into);
            }
            (Entry::Level, _) => return None,
            (Entry::SharedKeys, _) => {
                let menu = KeysMenu::new(Controls::Shared(0), profile.choice.rules);
                return Some(Go::Into(super::page(menu)));
            }
            (Entry::Host, _) => return form(Form::host(RoomTarget::MakeBlocks)),
            (Entry::Join, _) => return form(Form::join()),
            (Entry::Make, None) => {
                return form(Form::make(
                    RoomTarget::MakeBlocks,
                    profile.files.seats(RoomGame::Blocks).server,
                ));
            }
            (Entry::Make, Some(server)) => RoomRequest::Make(server, RoomTarget::MakeBlocks),
            (Entry::Return, _) => {
                let seats = rooms::held_seats(RoomGame::Blocks, &profile.files, platform).seats;
                RoomRequest::Rejoin(seats.into_iter().next().or(self.last.clone())?)
            }
        };
        let entered = online::enter(request, profile, platform);
        self.error = entered.as_ref().err().cloned();
        entered.ok().map(Go::Into)
    }

    fn remark(&self, _: &Profile) -> Option<String> {
        self.error.clone()
    }
}

struct FormPage(Form);

impl FormPage {
    fn leave(
        &mut self,
        answer: FormAnswer,
        profile: &Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        let FormAnswer::Submitted(request) = answer else {
            return Some(Go::Back);
        };
        let entered = online::enter(request, profile, platform);
        entered
            .map_err(|error| self.0.error = Some(error))
            .ok()
            .map(Go::To)
    }
}

impl Page for FormPage {
    fn event(
        &mut self,
        event: &Event,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        let answer = self.0.key(event.pressed()?)?;
        self.leave(answer, profile, platform)
    }

    fn title(&self) -> String {
        format!("Blocks: {}", self.0.heading().to_lowercase())
    }

    fn tab_order(&self) -> TabOrder {
        TabOrder::Rows
    }

    fn ui(
        &mut self,
        ui: &mut Ui,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        let answer = self.0.ui(ui)?;
        self.leave(answer, profile, platform)
    }
}
