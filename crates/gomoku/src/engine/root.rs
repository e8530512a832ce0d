//! Iterative deepening over the moves of the position itself.

use super::{
    node::{DECIDED, Node, PLY, WIN},
    search::Search,
    square::Square,
    tactics::Forced,
};

pub(super) struct Best {
    pub(super) square: Square,
    pub(super) score: i32,
    /// In plies; 0 if no search was needed or finished.
    pub(super) depth: u32,
}

impl Search<'_> {
    /// `None` if the rule allows no move. `deepen` says after each depth whether to try the next.
    pub(super) fn deepen(&mut self, mut deepen: impl FnMut(&Best) -> bool) -> Option<Best> {
        let (wanted, score) = self.wanted();
        if score > 0 {
            return Some(Best {
                square: wanted[0],
                score,
                depth: 0,
            });
        }
        let mut moves = self.allowed(wanted);
        if moves.is_empty() {
            moves = self.allowed(self.position.empty.iter().collect());
        }
        let mut best = Best {
            square: *moves.first()?,
            score,
            depth: 0,
        };
        if score != 0 {
            return Some(best);
        }
        // A line that loses is searched on a little, in case it only seemed to; one that wins, for a shorter win.
        let mut decided_for = 0;
        for depth in 1..=60 {
            self.aspire(&mut moves, &mut best, depth);
            decided_for = if best.score.abs() > DECIDED {
                decided_for + 1
            } else {
                0
            };
            if self.stopped || decided_for > 3 || moves.len() == 1 && depth == 4 || !deepen(&best) {
                break;
            }
        }
        Some(best)
    }

    /// The moves to choose among, and their score if the threats on the board settle it.
    fn wanted(&mut self) -> (Vec<Square>, i32) {
        let side = self.position.side;
        match self.position.forced() {
            Forced::Win(square) => (vec![square], WIN - 1),
            Forced::Block(square) => (vec![square], 0),
            Forced::Lose => {
                let fives = self.position.points(side ^ 1, super::pattern::Threat::Five);
                (fives.iter().collect(), 2 - WIN)
            }
            Forced::Nothing => match self.position.open_four(side) {
                Some(square) => (vec![square], WIN - 3),
                None => {
                    let defences = self.position.defences();
                    let moves = defences.unwrap_or_else(|| self.position.candidates());
                    (moves.iter().collect(), 0)
                }
            },
        }
    }

    fn allowed(&mut self, mut moves: Vec<Square>) -> Vec<Square> {
        moves.retain(|square| self.position.allows(*square, self.position.side));
        moves.sort_by_key(|square| -self.position.rank(*square));
        moves
    }

    /// Searches in a window around the last score, and widens that until the score is inside.
    fn aspire(&mut self, moves: &mut [Square], best: &mut Best, depth: u32) {
        let mut reach = if depth < 5 || best.score.abs() > DECIDED {
            2 * WIN
        } else {
            40
        };
        let (mut alpha, mut beta) = (best.score - reach, best.score + reach);
        loop {
            let node = Node {
                alpha: alpha.max(-WIN),
                beta: beta.min(WIN),
                depth: depth as i32 * PLY,
                ply: 0,
            };
            let score = self.search_root(moves, best, node);
            reach *= 2;
            if self.stopped {
                return;
            } else if score <= alpha {
                alpha = score - reach;
            } else if score >= beta {
                beta = score + reach;
            } else {
                return best.depth = depth;
            }
        }
    }

    fn search_root(&mut self, moves: &mut [Square], best: &mut Best, mut node: Node) -> i32 {
        let mut highest = -WIN;
        for index in 0..moves.len() {
            let square = moves[index];
            let reduction = (index + 1).ilog2() as i32 * (node.depth / PLY).ilog2() as i32;
            let mut score = node.alpha + 1;
            if index > 2 && reduction > 0 {
                score = self.try_move(square, node.narrowed(), PLY + reduction);
            }
            if index > 0 && score > node.alpha {
                score = self.try_move(square, node.narrowed(), PLY);
            }
            if score > node.alpha {
                score = self.try_move(square, node, PLY);
            }
            if self.stopped {
                break;
            }
            highest = highest.max(score);
            if score > node.alpha {
                (node.alpha, best.square, best.score) = (score, square, score);
                moves[..=index].rotate_right(1);
            }
            if score >= node.beta {
                break;
            }
        }
        highest
    }
}
