//! The card that lies on the board until there is a game.

use eframe::egui::{Rect, Ui};
use fourfive_protocol::Presence;

use super::OnlineGame;
use crate::screens::{
    gomoku::command::Command,
    rooms::{self, RoomCard},
};

pub(crate) fn show(ui: &Ui, board: Rect, game: &OnlineGame) -> Option<Command> {
    let has_opponent = game
        .room
        .state()
        .is_some_and(|state| state.opponent != Presence::Awaited);
    if has_opponent && !game.room.has_given_up() {
        return None;
    }
    let card = RoomCard {
        trouble: (game.room.trouble()).map(|trouble| rooms::trouble(trouble, &game.location)),
        link: game.link(),
        is_hosted: game.location.hosted.is_some(),
    };
    let mut offered = match card.trouble {
        Some(_) => vec![Command::Retry, Command::OtherSeat],
        None => vec![Command::CopyLink],
    };
    offered.retain(|&command| game.allows(command) == Some(true));
    let words = offered.iter().map(|command| command.words());
    let buttons: Vec<_> = words.map(|(key, name)| (key.to_owned(), name)).collect();
    Some(offered[card.show(ui, board, &buttons)?])
}
