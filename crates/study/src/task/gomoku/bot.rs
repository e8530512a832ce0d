//! How a bot plays Gomoku. It also makes the computer's moves, since no window is there to do so.

use std::ops::Range;

use fourfive_gomoku::{Level, Point, Reply, Request};

use super::{GomokuPlay, Mover};
use crate::{
    Input,
    task::{
        TaskPlay,
        player::{BotMove, Player},
        skill::{LEVELS, Skill, scale},
    },
};

/// What the computer's moves take on the simulated clock.
const REPLY_MS: Range<u32> = 500..600;

pub(in crate::task) fn next_move(play: &GomokuPlay, player: &mut Player) -> BotMove {
    if play.to_move() != Some(Mover::Participant) {
        let reply = play.request().map(|request| answer(&request));
        return BotMove::Wait(REPLY_MS, reply.map(Input::ComputerMove));
    }
    let point = answer(&Request::Move {
        game: play.game().clone(),
        level: level(&player.skill),
        seed: player.rng.below(u32::MAX).into(),
    });
    let mut thinking_ms = player.skill.reaction_ms(&mut player.rng);
    scale(&mut thinking_ms, 600);
    BotMove::Wait(thinking_ms, point.map(Input::Stone))
}

/// The computer's level that chooses the bot's own moves: 1 for a novice, up to 4 for an expert,
/// and 2 for a policy.
fn level(skill: &Skill) -> Level {
    let place = LEVELS.iter().position(|level| level.name == skill.name);
    Level::new(place.map_or(2, |place| place as u8 + 1)).expect("there are more than four levels")
}

fn answer(request: &Request) -> Option<Point> {
    match request.reply() {
        Reply::Move(point) => point,
        _ => None,
    }
}
