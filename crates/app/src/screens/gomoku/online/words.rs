//! How a game in a room stands, in words.

use fourfive_gomoku::Seat;
use fourfive_protocol::{Presence, Proposal, RoomCommand};

use super::OnlineGame;
use crate::screens::rooms;

/// What the player in the seat `own` calls the one in `seat`.
pub(crate) fn name(own: Seat, seat: Seat) -> String {
    if seat == own { "You" } else { "Your opponent" }.into()
}

/// What stands in the way of play.
pub(crate) fn headline(game: &OnlineGame) -> Option<&'static str> {
    rooms::headline(
        game.room.trouble(),
        game.room.state().map(|state| state.opponent),
    )
}

/// What the player should know before anything about the game.
pub(crate) fn detail(game: &OnlineGame) -> Option<String> {
    let Some(sent) = game.room.unanswered().next() else {
        return standing(game).map(str::to_owned);
    };
    let what = match sent {
        RoomCommand::Play(point) => format!("move {point}"),
        RoomCommand::Offer(point) => format!("offer of {point}"),
        RoomCommand::Take(_) | RoomCommand::Swap | RoomCommand::Declare(_) => "choice".into(),
        RoomCommand::Resign => "resignation".into(),
        RoomCommand::Propose(_) => "request".into(),
        RoomCommand::Accept(_) | RoomCommand::Decline => "answer".into(),
    };
    Some(match game.room.trouble() {
        Some(_) => format!("Your {what} will be sent when the connection is back."),
        None => format!("Sending your {what}…"),
    })
}

fn standing(game: &OnlineGame) -> Option<&'static str> {
    let Some(state) = game.room.state().filter(|_| !game.room.has_given_up()) else {
        return Some("");
    };
    let offer = state
        .offer
        .map(|offer| (offer.proposal, offer.by == state.seat));
    let is_over = state.contest.ending().is_some();
    Some(match (offer, state.opponent) {
        _ if game.room.trouble().is_some() => "The connection was lost. Your game is kept.",
        (_, Presence::Awaited) => "The game begins when your friend opens the link.",
        (Some((Proposal::Undo, false)), _) => "Your opponent asks to undo their last move.",
        (Some((Proposal::Undo, true)), _) => "You have asked to undo your last move.",
        (Some((Proposal::Rematch, false)), _) if !is_over => {
            "Your opponent offers to drop this game for a rematch."
        }
        (Some((Proposal::Rematch, false)), _) => {
            "Your opponent offers a rematch, with colours swapped."
        }
        (Some((Proposal::Rematch, true)), _) => "You have offered a rematch.",
        (None, _) if state.clocks_wait && !is_over && !game.room.is_own_turn() => {
            "The clocks start when your opponent is here."
        }
        (None, Presence::Away) if !is_over && !game.room.is_own_turn() => {
            "Your opponent is away, and can rejoin."
        }
        (None, _) => return None,
    })
}
