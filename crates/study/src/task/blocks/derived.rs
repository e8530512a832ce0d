//! The records that a game's events become.

use fourfive_blocks::{Event, EventKind};

use super::{BlocksPlay, LockRecord, Notes, PieceRecord, SpeedRecord};
use crate::{
    jsonl::micros,
    task::{End, GameRecord, Reason},
};

impl BlocksPlay {
    pub(super) fn derive(&self, event: &Event, notes: Notes) -> Option<GameRecord> {
        let (game, t_us) = (&self.game, micros(event.at));
        Some(match event.kind {
            EventKind::Speed(per_row) => GameRecord::Speed(SpeedRecord {
                t_us,
                ms_per_row: micros(per_row) as f64 / 1000.0,
            }),
            EventKind::Piece {
                deal,
                from_hold,
                ref grid,
                lines,
                ..
            } => {
                let board = grid.board();
                GameRecord::Piece(PieceRecord {
                    t_us,
                    piece: deal.piece,
                    lines,
                    pile_height: board.pile_height(),
                    bumpiness: board.bumpiness(),
                    holes: board.holes(),
                    closed_holes: board.closed_holes(),
                    fits: board.fits(),
                    fallback: deal.fell_back,
                    from_hold,
                    grid: grid.text_rows(game.rules().height),
                    notes,
                })
            }
            EventKind::Lock(ref lock) => GameRecord::Lock(LockRecord {
                t_us,
                piece: lock.placement.piece(),
                orientation: lock.placement.orientation(),
                cells: lock
                    .placement
                    .cells()
                    .map(|cell| [cell.x as u8 + 1, cell.y as u8 + 1]),
                cleared: lock.rows.len() as u32,
                rows: lock.rows.iter().map(|y| y + 1).collect(),
                spin: lock.spin,
                combo: lock.combo,
                back_to_back: lock.back_to_back,
                perfect_clear: lock.perfect_clear,
                points: lock.points,
                score: lock.score,
                attack: self.has_garbage().then(|| lock.attack()),
                sent: self.has_garbage().then_some(lock.sent),
            }),
            EventKind::Incoming(rows) => GameRecord::Incoming { t_us, rows },
            EventKind::Garbage(ref holes) => GameRecord::Garbage {
                t_us,
                holes: holes.iter().map(|x| x + 1).collect(),
            },
            EventKind::Restart => GameRecord::Restart { t_us },
            EventKind::End(reason) => GameRecord::End(End {
                t_us,
                reason: if self.is_cut {
                    Reason::Cut
                } else {
                    reason.into()
                },
                lines: Some(game.lines()),
                pieces: Some(game.pieces()),
                score: Some(game.score()),
                result: self.other.as_ref().map(|other| other.result(reason)),
                moves: None,
            }),
            _ => return None,
        })
    }
}
