//! What each placement of a game cost.

use std::{ops::Range, time::Duration};

use crate::{
    Event, EventKind, Game, Move, Piece, Placement, Position, Rotation, Rules, Search, Weights,
    versus::position::{ROWS, WIDTH},
};

const WIDTH_OF_SEARCH: usize = 16;

/// What a review holds a move against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Judge {
    /// The versus bot, in rows of attack: it wants spins and fours, and fears a top-out. It knows
    /// only `modern` on ten columns, and leaves other games to [`Stack`](Self::Stack).
    Attack,
    /// [`Weights::BCTS`], in holes' worth: it wants a low, even pile.
    Stack,
}

/// A placement, and what the player could see before it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Moment {
    /// Before any hold. Its queue has every piece that was to come, seen or not, up to 100. Its
    /// garbage is what waited when the piece locked.
    pub position: Position,
    /// What was played.
    pub played: Move,
    /// Whether hold was pressed first.
    pub held: bool,
    /// When the turn began, and when the piece locked, on the game's clock.
    pub time: Range<Duration>,
}

/// What a [`Judge`] would have played instead.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The better place. Another piece than the current one means a hold.
    pub better: Placement,
    /// By how much it is better, in the judge's unit.
    pub cost: f32,
}

impl Moment {
    /// One for each lock among `events`, which are all those of `game` so far.
    ///
    /// ```
    /// # use fourfive_blocks::{Action, DealerSpec, Game, Input, Judge, Moment, Rules};
    /// let mut game = Game::new(Rules::modern(), &DealerSpec::GrabBag, 7)?;
    /// (0..5).for_each(|_| game.apply(Input::press(Action::HardDrop), game.now()));
    /// let events = game.take_events();
    /// let moments = Moment::all(&game, &events);
    /// assert!(moments[4].judge(game.rules(), Judge::Stack).is_some());
    /// # Ok::<(), fourfive_blocks::RulesError>(())
    /// ```
    pub fn all(game: &Game, events: &[Event]) -> Vec<Self> {
        Self::of_events(game.rules(), events, &Vec::from_iter(game.previews()))
    }

    /// The same without the game. `previews` are those that the last event left.
    pub fn of_events(rules: &Rules, events: &[Event], previews: &[Piece]) -> Vec<Self> {
        let dealt = events.iter().filter_map(|event| match event.kind {
            EventKind::Piece {
                deal,
                from_hold: false,
                ..
            } => Some(deal.piece),
            _ => None,
        });
        let dealt: Vec<Piece> = dealt.chain(previews.iter().copied()).collect();
        let (mut moments, mut now, mut next) = (Vec::new(), Position::new(&[]), 0);
        now.may_hold = rules.hold;
        // The position of the turn under way, and the piece in play.
        let mut turn: Option<(Position, Piece)> = None;
        let (mut began, mut held) = (Duration::ZERO, false);
        for event in events {
            match &event.kind {
                EventKind::Piece {
                    deal,
                    from_hold,
                    grid,
                    ..
                } => {
                    if let Some((_, current)) = &mut turn {
                        now.hold = Some(std::mem::replace(current, deal.piece));
                        held = true;
                    } else {
                        (began, held) = (event.at, false);
                        let queue = dealt[next..].iter().take(100).copied().collect();
                        let position = Position {
                            grid: grid.clone(),
                            queue,
                            ..now.clone()
                        };
                        turn = Some((position, deal.piece));
                    }
                    next += usize::from(!from_hold);
                }
                EventKind::Lock(lock) => {
                    let incoming = now.incoming;
                    now.incoming -= (lock.attack() - lock.sent).min(now.incoming);
                    now.combo = if lock.rows.is_empty() {
                        0
                    } else {
                        lock.combo + 1
                    };
                    if !lock.rows.is_empty() {
                        now.back_to_back = lock.rows.len() == 4 || lock.spin.is_some();
                    }
                    let played = Move {
                        rest: lock.placement,
                        spin: lock.spin,
                    };
                    moments.extend(turn.take().map(|(position, _)| Self {
                        position: Position {
                            incoming,
                            ..position
                        },
                        played,
                        held,
                        time: began..event.at,
                    }));
                }
                EventKind::Incoming(rows) => now.incoming = now.incoming.saturating_add(*rows),
                EventKind::Garbage(holes) => now.incoming -= (holes.len() as u32).min(now.incoming),
                EventKind::Restart => {
                    (turn, now) = (
                        None,
                        Position {
                            may_hold: now.may_hold,
                            ..Position::new(&[])
                        },
                    );
                }
                _ => {}
            }
        }
        moments
    }

    /// A better move than the one played, if `judge` finds one from what `rules` let the player
    /// see. It takes a few milliseconds.
    pub fn judge(&self, rules: &Rules, judge: Judge) -> Option<Verdict> {
        let mut seen = self.position.clone();
        seen.queue.truncate(1 + usize::from(rules.previews));
        let board = seen.grid.board();
        let is_modern = rules.rotation == Rotation::Srs
            && rules.hold
            && (board.width(), board.height()) == (WIDTH, ROWS);
        let (better, cost) = if judge == Judge::Attack && is_modern {
            let best = Search::new(&seen, WIDTH_OF_SEARCH).finish()?.first;
            let value = |mv| {
                Some(
                    Search::new(&seen, WIDTH_OF_SEARCH)
                        .of_move(mv)
                        .finish()?
                        .value,
                )
            };
            if best.rest.cells() == self.played.rest.cells() {
                return None;
            }
            (best.rest, value(best)? - value(self.played)?)
        } else {
            let rating = |rest: Placement| Weights::BCTS.rate(board, rest.cells());
            let pieces = seen
                .queue
                .front()
                .copied()
                .into_iter()
                .chain(seen.other_piece());
            let rests = pieces.flat_map(|piece| rules.spawn(piece).resting_places(board));
            let best = rests.max_by_key(|rest| rating(*rest))?;
            // A new hole fills a row with holes, and adds two transitions each way.
            let w = Weights::BCTS;
            let hole = w.holes + w.rows_with_holes + 2 * (w.row_transitions + w.column_transitions);
            let cost = rating(best)? - rating(self.played.rest)?;
            (best, cost as f32 / (-2 * hole) as f32)
        };
        (cost > 0.0).then_some(Verdict { better, cost })
    }
}
