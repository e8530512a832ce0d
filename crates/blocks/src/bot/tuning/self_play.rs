//! Games of a network against itself, and what they teach: TD(lambda) on the wells after moves.

use fearless_simd::{Level, dispatch};

use super::Player;
use crate::{
    Duel, Move, Piece, PieceSet, Position, Rng,
    bot::{
        search::{DISCOUNT, PAR, TOP_OUT},
        well::Well,
    },
};

/// How much of a well's target comes from what followed, and not from the next well's value.
const LAMBDA: f32 = 0.75;
/// One move in so many is a random one, so that the network also meets the wells that it avoids.
const EXPLORE: u32 = 60;
const LONGEST_GAME: u32 = 500;

/// A well, the pieces that followed it, and what it should be worth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub(super) well: Well,
    pub(super) queue: [Piece; 5],
    /// The bag after each number of those pieces.
    pub(super) bags: [PieceSet; 6],
    pub(super) target: f32,
}

/// A move, and what the best move would have given, which is the same unless it explored.
struct Step {
    sample: Sample,
    explored: bool,
    reward: f32,
    value: f32,
}

/// The samples of recent games.
#[derive(Debug, Default)]
pub struct SelfPlay {
    pub(super) samples: Vec<Sample>,
    /// How many were ever made.
    pub pieces: u64,
    /// The rows that those moves sent or cancelled.
    pub attack: u64,
    /// How many games were played.
    pub games: u64,
}

impl SelfPlay {
    /// Plays a game, and keeps its samples in place of the oldest beyond `memory`.
    pub fn play(&mut self, player: &Player, rng: &mut Rng, memory: usize) {
        let mut duel = Duel::new(rng.below(u32::MAX).into());
        let mut steps = [Vec::new(), Vec::new()];
        let mut lost = [false; 2];
        while lost == [false; 2] && duel.rounds() < LONGEST_GAME {
            for (side, steps) in steps.iter_mut().enumerate() {
                let position = duel.position(side);
                let mut search = player.search(position);
                let best = search.finish().expect("the current piece has room").first;
                let (mut sample, reward) = after(position, best);
                let value = value(player, &sample);
                // The sides have the same pieces, and would otherwise play the same game.
                let explored = rng.below(if duel.rounds() < 3 { 4 } else { EXPLORE }) == 0;
                let mut played = best;
                if explored {
                    played = plausible(player, position, search.first_moves(), rng);
                    sample = after(position, played).0;
                }
                self.attack += u64::from(duel.play_unchecked(side, played).attack());
                steps.push(Step {
                    sample,
                    explored,
                    reward,
                    value,
                });
            }
            lost = duel.end_round();
        }
        self.games += 1;
        for (steps, lost) in steps.iter().zip(lost) {
            let mut target = lost.then_some(TOP_OUT);
            for step in steps.iter().rev() {
                let mut ahead = step.value;
                if let Some(target) = target {
                    self.keep(
                        Sample {
                            target,
                            ..step.sample
                        },
                        memory,
                    );
                    if !step.explored {
                        ahead += LAMBDA * (target - ahead);
                    }
                }
                target = Some(step.reward + DISCOUNT * ahead);
            }
        }
    }

    fn keep(&mut self, sample: Sample, memory: usize) {
        match self.samples.len() < memory {
            true => self.samples.push(sample),
            false => self.samples[self.pieces as usize % memory] = sample,
        }
        self.pieces += 1;
    }
}

fn value(player: &Player, sample: &Sample) -> f32 {
    let network = &player.style.network;
    let context = network.context(&sample.queue, Some(sample.bags[5]));
    dispatch!(Level::new(), simd => network.value(simd, &sample.well, &context))
}

/// The best-looking of a few random moves: a mistake of the kind that a beam holds.
fn plausible(player: &Player, position: &Position, moves: &[Move], rng: &mut Rng) -> Move {
    let tries = 1 + rng.below(16);
    let value = |mv: &Move| value(player, &after(position, *mv).0);
    let drawn = (0..tries).map(|_| moves[rng.below(moves.len() as u32) as usize]);
    drawn
        .max_by(|a, b| value(a).total_cmp(&value(b)))
        .unwrap_or(moves[0])
}

/// The well after `mv`, and the move's reward.
fn after(position: &Position, mv: Move) -> (Sample, f32) {
    let mut position = position.clone();
    let attack = position.play_unchecked(mv).attack();
    let reserve = position.hold.or_else(|| position.queue.pop_front());
    let mut well = Well::new(&position, reserve.expect("a duel has previews"));
    well.raised = position.incoming.min(20) as u8;
    // Until the first hold one piece fewer is known, and any of the bag will do for it.
    while position.queue.len() < 5 {
        position.deal(
            position
                .bag
                .iter()
                .flat_map(|bag| bag.iter())
                .next()
                .unwrap_or(Piece::T),
        );
    }
    let queue: [Piece; 5] = std::array::from_fn(|i| position.queue[i]);
    let mut bags = [position.bag.unwrap_or(PieceSet::ALL); 6];
    for i in (0..5).rev() {
        let later = bags[i + 1].iter().filter(|_| bags[i + 1] != PieceSet::ALL);
        bags[i] = later.chain([queue[i]]).collect();
    }
    let sample = Sample {
        well,
        queue,
        bags,
        target: 0.0,
    };
    (sample, attack as f32 - PAR)
}
