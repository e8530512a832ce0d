//! The card that is shown until there is a game: the link to share, or what went wrong.

use eframe::egui::{Align2, Rect, Ui, vec2};
use fourfive_protocol::RoomLink;

use super::words;
use crate::look::{
    palette, stage,
    widgets::{self, Button, Text},
};

const PADDING: f32 = 16.0;
const GAP: f32 = 10.0;

pub(crate) struct RoomCard {
    pub(crate) trouble: Option<String>,
    pub(crate) link: Option<RoomLink>,
    pub(crate) is_hosted: bool,
}

impl RoomCard {
    /// Each of `buttons` is a key's label and a name. Returns the place of one that was clicked.
    pub(crate) fn show(&self, ui: &Ui, area: Rect, buttons: &[(String, &str)]) -> Option<usize> {
        if let Some(trouble) = &self.trouble {
            return card(ui, area, vec![Text::body(trouble, 16.0)], buttons);
        }
        let link = self.link.as_ref()?;
        let address = link.to_string();
        let mut texts = vec![
            Text::bold("Send this link to your friend", 19.0),
            Text::body(&address, 16.0).colour(palette::accent()),
        ];
        let warning = words::warning(link);
        texts.extend(warning.map(|warning| Text::body(warning, 14.0).colour(palette::alert())));
        let hosting = "You are the host, so keep this window open.";
        texts.extend(self.is_hosted.then(|| Text::muted(hosting, 14.0)));
        card(ui, area, texts, buttons)
    }
}

fn card(ui: &Ui, board: Rect, texts: Vec<Text<'_>>, buttons: &[(String, &str)]) -> Option<usize> {
    let width = (board.width() - 16.0).min(540.0) - 2.0 * PADDING;
    let texts: Vec<_> = texts.into_iter().map(|text| text.wrap(width)).collect();
    let height = texts.iter().map(|text| text.size(ui).y + GAP).sum::<f32>()
        + buttons.len() as f32 * (stage::FINGER + GAP);
    let inner = Rect::from_center_size(board.center(), vec2(width, height - GAP));
    widgets::panel(ui, inner.expand(PADDING));
    let mut at = inner.min;
    for text in texts {
        at.y = text.show(ui, Align2::LEFT_TOP, at).bottom() + GAP;
    }
    let mut asked = None;
    for (index, (key, name)) in buttons.iter().enumerate() {
        if Button::new(name, key)
            .primary()
            .show(ui, Rect::from_min_size(at, vec2(width, stage::FINGER)))
        {
            asked = Some(index);
        }
        at.y += stage::FINGER + GAP;
    }
    asked
}
