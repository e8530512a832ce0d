//! The card that lies on the board until there is a game: the link to share, or what went wrong.

use eframe::egui::{Align2, Rect, Ui, vec2};
use fourfive_protocol::Presence;

use super::{OnlineGame, words};
use crate::{
    look::{
        palette, stage,
        widgets::{self, Button, Text},
    },
    screens::gomoku::command::Command,
};

const PADDING: f32 = 16.0;
const GAP: f32 = 10.0;

pub(crate) fn show(ui: &Ui, board: Rect, game: &OnlineGame) -> Option<Command> {
    let is_awaited = game
        .room
        .state()
        .map(|state| state.opponent == Presence::Awaited);
    if is_awaited == Some(false) && !game.room.has_given_up() {
        return None;
    }
    let (trouble, link) = (words::trouble(game), game.link());
    let address = link.as_ref().map(ToString::to_string).unwrap_or_default();
    let (texts, offered) = match (&trouble, &link) {
        (Some(trouble), _) => (
            vec![Text::body(trouble, 16.0)],
            &[Command::Retry, Command::OtherSeat][..],
        ),
        (None, Some(link)) => {
            let mut texts = vec![
                Text::bold("Send this link to your friend", 19.0),
                Text::body(&address, 16.0).colour(palette::accent()),
            ];
            texts.extend(
                words::warning(link)
                    .map(|warning| Text::body(warning, 14.0).colour(palette::alert())),
            );
            if game.location.hosted.is_some() {
                texts.push(Text::muted(
                    "You are the host, so keep this window open.",
                    14.0,
                ));
            }
            (texts, &[Command::CopyLink][..])
        }
        (None, None) => return None,
    };
    let offered = offered
        .iter()
        .copied()
        .filter(|&command| game.allows(command) == Some(true));
    card(ui, board, texts, &offered.collect::<Vec<_>>())
}

fn card(ui: &Ui, board: Rect, texts: Vec<Text<'_>>, commands: &[Command]) -> Option<Command> {
    let width = (board.width() - 16.0).min(540.0) - 2.0 * PADDING;
    let texts: Vec<_> = texts.into_iter().map(|text| text.wrap(width)).collect();
    let height = texts.iter().map(|text| text.size(ui).y + GAP).sum::<f32>()
        + commands.len() as f32 * (stage::FINGER + GAP);
    let inner = Rect::from_center_size(board.center(), vec2(width, height - GAP));
    widgets::panel(ui, inner.expand(PADDING));
    let mut at = inner.min;
    for text in texts {
        at.y = text.show(ui, Align2::LEFT_TOP, at).bottom() + GAP;
    }
    let mut asked = None;
    for &command in commands {
        let (key, name) = command.words();
        if Button::new(name, key)
            .primary()
            .show(ui, Rect::from_min_size(at, vec2(width, stage::FINGER)))
        {
            asked = Some(command);
        }
        at.y += stage::FINGER + GAP;
    }
    asked
}
