//! Blocks, played for its own sake.

mod by_touch;
mod chart;
mod feedback;
mod menus;
mod motion;
mod play;
mod practice;
mod question;
mod review;
mod sidebar;
mod title;
mod versus;
mod viewer;

use std::time::Duration;

use eframe::egui::{Align2, Rect, Stroke, StrokeKind, Ui, UiBuilder, ViewportCommand, vec2};
use fourfive_player::{Bounded, PartialChoice, Preset, Profile};
use fourfive_protocol::RoomTarget;
use fourfive_sound::Tune;

use self::title::Title;
use super::{Screen, TabOrder, rooms::RoomRequest};
use crate::{
    BlocksOptions, BlocksPage, Online, Start,
    look::{palette, stage, widgets::Text},
    platform::{Event, KeyEvent, Platform, gamepad},
};

const MUTE_KEY: &str = "KeyM";

/// One of the screens within Blocks. The methods are those of [`Screen`].
trait Page {
    fn event(
        &mut self,
        event: &Event,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go>;

    fn title(&self) -> String;

    fn tab_order(&self) -> TabOrder;

    fn advance(&mut self, _: &mut Profile, _: &mut dyn Platform) {}

    fn deadline(&self) -> Option<Duration> {
        None
    }

    /// What went wrong on this page.
    fn notice(&self) -> Option<String> {
        None
    }

    fn fits_a_phone(&self) -> bool {
        true
    }

    fn wants_music(&self) -> bool {
        false
    }

    fn takes_shortcut(&self, _: &KeyEvent) -> bool {
        false
    }

    fn gamepad_key<'a>(&self, button: &'a str) -> &'a str {
        gamepad::menu_key(button)
    }

    /// Whether closing the window would lose a game.
    fn has_unfinished_game(&self) -> bool {
        false
    }

    /// The window has been kept open for the sake of an unfinished game.
    fn close_requested(&mut self, _: &mut dyn Platform) -> Option<Go> {
        None
    }

    fn ui(&mut self, ui: &mut Ui, profile: &mut Profile, platform: &mut dyn Platform)
    -> Option<Go>;
}

/// Where a page leads.
enum Go {
    /// To a page in its place.
    To(Box<dyn Page>),
    /// To a page that leads back to it.
    Into(Box<dyn Page>),
    Back,
    /// Back, and on from that page.
    BackThen(Box<Self>),
    Home,
    CloseWindow,
}

pub(crate) struct Blocks {
    profile: Profile,
    page: Box<dyn Page>,
    /// The pages that [`Go::Back`] leads to, the nearest last.
    behind: Vec<Box<dyn Page>>,
    /// What went wrong with the player's files or script. They are shown until the page changes.
    notices: Vec<String>,
    /// Whether the player has agreed to close the window.
    closing: bool,
    /// Whether the player last used a finger, not a key. Unknown at first.
    by_touch: Option<bool>,
}

impl Blocks {
    pub(crate) fn new(options: BlocksOptions, platform: &mut dyn Platform) -> Self {
        let flags = PartialChoice {
            rules: options.rules,
            mode: options.mode,
            dealer: options.dealer.map(Preset),
            level: options.level.map(Bounded),
        };
        let mut profile = Profile::open(platform.player_files(), &flags, options.seed);
        (profile.script, profile.other_bot) = (options.script, options.other_bot);
        let mut blocks = Self {
            profile,
            page: Box::new(Title),
            behind: Vec::new(),
            notices: Vec::new(),
            closing: false,
            by_touch: None,
        };
        if let Some(Err(error)) = options.page.map(|page| blocks.arrive(page, platform)) {
            blocks.notices.push(error);
        }
        blocks
    }

    /// Goes where the command line or the page's address says.
    fn arrive(&mut self, page: BlocksPage, platform: &mut dyn Platform) -> Result<(), String> {
        let profile = &mut self.profile;
        let request = match page {
            BlocksPage::Practice(position) => {
                let page =
                    practice::open(profile.settings.versus_rules(), position, profile, platform);
                self.go(page.map(Go::Into));
                return Ok(());
            }
            BlocksPage::Versus(level) => {
                profile.versus_level = level.unwrap_or(profile.versus_level);
                let menu = menus::versus(profile, platform);
                self.go(Some(Go::Into(menu)));
                return Ok(());
            }
            BlocksPage::Online(Online::BadLink(error)) => {
                return Err(format!("The room was not joined: {error}."));
            }
            BlocksPage::Online(Online::Join(link)) => RoomRequest::Join(link),
            BlocksPage::Online(Online::Host { listen, public }) => RoomRequest::Host {
                listen,
                public,
                door: RoomTarget::MakeBlocks,
            },
        };
        let room = versus::online::enter(request, profile, platform)?;
        self.go(Some(Go::Into(room)));
        Ok(())
    }

    fn go(&mut self, go: Option<Go>) -> Option<Start> {
        match go? {
            Go::To(page) => self.page = page,
            Go::Into(page) => self.behind.push(std::mem::replace(&mut self.page, page)),
            Go::Back => self.page = self.behind.pop()?,
            Go::BackThen(next) => {
                self.page = self.behind.pop()?;
                return self.go(Some(*next));
            }
            Go::Home => return Some(Start::Home),
            Go::CloseWindow => self.closing = true,
        }
        self.notices.clear();
        None
    }

    /// Draws them in the room above the stage.
    fn paint_notices(&self, ui: &Ui) {
        let words = self.notices.join("\n");
        let stage = stage::rect(ui);
        let above = if stage::is_compact(ui) {
            0.0
        } else {
            self.headroom()
        };
        let size = vec2(stage.width() - 40.0, self.headroom() - 12.0);
        let rect = Rect::from_min_size(stage.min + vec2(20.0, 12.0 - above), size);
        let text = Text::body(&words, 15.0).fit(rect.size() - vec2(32.0, 12.0));
        let edge = Stroke::new(2.0, palette::alert());
        ui.painter()
            .rect(rect, 12.0, palette::raised(), edge, StrokeKind::Inside);
        text.announce(
            ui,
            Align2::LEFT_CENTER,
            rect.left_center() + vec2(16.0, 0.0),
        );
    }
}

impl Screen for Blocks {
    fn event(&mut self, event: &Event, platform: &mut dyn Platform) -> Option<Start> {
        if matches!(event, Event::Touch(_)) || event.pressed().is_some() {
            self.by_touch = Some(event.pressed().is_none());
        }
        let go = self.page.event(event, &mut self.profile, platform);
        self.go(go)
    }

    fn tab_order(&self) -> TabOrder {
        match self.page.tab_order() {
            TabOrder::Buttons { .. } => TabOrder::Buttons {
                page: self.behind.len(),
            },
            order => order,
        }
    }

    fn title(&self) -> String {
        self.page.title()
    }

    fn takes_shortcut(&self, key: &KeyEvent, _: &dyn Platform) -> bool {
        self.page.takes_shortcut(key)
    }

    fn gamepad_key<'a>(&self, button: &'a str) -> &'a str {
        self.page.gamepad_key(button)
    }

    fn may_close(&mut self, platform: &mut dyn Platform) -> bool {
        let is_behind = self.behind.iter().any(|page| page.has_unfinished_game());
        if self.closing || !(is_behind || self.page.has_unfinished_game()) {
            return true;
        }
        // Only a question can lie over an unfinished game, and this one takes its place.
        if is_behind {
            self.go(Some(Go::Back));
        }
        let go = self.page.close_requested(platform);
        self.go(go);
        false
    }

    fn catch_up(&mut self) {
        self.profile.refresh_settings();
        // A file that could not be read has been named once already.
        if self.profile.bests_were_read {
            self.profile.refresh_bests();
        }
    }

    fn advance(&mut self, platform: &mut dyn Platform) {
        let profile = &mut self.profile;
        self.page.advance(profile, platform);
        for notice in profile
            .files
            .take_notices()
            .into_iter()
            .chain(self.page.notice())
        {
            if !self.notices.contains(&notice) {
                self.notices.push(notice);
            }
        }
        let (music, effects) = (
            profile.settings.music_percent.0,
            profile.settings.effects_percent.0,
        );
        let share = |percent| {
            if profile.muted {
                0.0
            } else {
                percent as f32 / 100.0
            }
        };
        platform.set_volumes(Some((share(music), share(effects))));
        let on = self.page.wants_music() && share(music) > 0.0;
        platform.set_music(on.then_some(&Tune::KOROBEINIKI));
    }

    fn deadline(&self) -> Option<Duration> {
        self.page.deadline()
    }

    fn fits_a_phone(&self) -> bool {
        self.by_touch == Some(true) && self.page.fits_a_phone()
    }

    fn headroom(&self) -> f32 {
        match self.notices.len() {
            0 => 0.0,
            count => 32.0 + 36.0 * count.min(3) as f32,
        }
    }

    fn ui(&mut self, ui: &mut Ui, platform: &mut dyn Platform) -> Option<Start> {
        if self.closing {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
        if self.by_touch.is_none() {
            self.by_touch =
                Some(platform.is_touch_only() || ui.input(|input| input.has_touch_screen()));
            ui.ctx().request_repaint();
        }
        by_touch::set(ui, self.by_touch == Some(true));
        let below = ui
            .max_rect()
            .with_min_y(ui.max_rect().top() + self.headroom());
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(below));
        let go = self.page.ui(ui, &mut self.profile, platform);
        if !self.notices.is_empty() {
            self.paint_notices(ui);
        }
        self.go(go)
    }
}
