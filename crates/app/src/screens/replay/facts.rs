//! The panels that say whose game it is, how it stands, and what became of the piece.

use std::time::Duration;

use eframe::egui::{Align2, Rect, Role, Ui, pos2, vec2};
use fourfive_blocks::{Piece, Rules};
use fourfive_study::log::{BlocksPlayback, Header, Scene, Turn};

use super::panel;
use crate::{
    look::{
        stage,
        widgets::{self, Text},
    },
    screens::{well::paint_piece, words::thousands},
};

/// Stands for a value that the log does not have.
const MISSING: &str = "–";

/// Whether the game belongs to no study.
pub(super) fn is_free_play(header: &Header) -> bool {
    header.study_hash.is_empty()
}

pub(super) fn header(ui: &Ui, column: &mut Rect, header: &Header) {
    let minute = header.started.get(..16).unwrap_or(&header.started);
    let started = ("Started", minute.replace('T', " "));
    let dealer = header
        .blocks()
        .map(|blocks| ("Dealer", blocks.dealer.clone()));
    if is_free_play(header) {
        let rows = [
            Some(("Game", header.condition.clone())),
            dealer,
            Some(started),
        ];
        let rows: Vec<_> = rows.into_iter().flatten().collect();
        panel::show(ui, column, "Replay", &rows);
        return;
    }
    let mut game = vec![header.game.to_string()];
    game.extend((header.attempt > 1).then(|| format!("attempt {}", header.attempt)));
    game.extend(header.practice.then(|| "practice".into()));
    game.extend(header.pilot.then(|| "pilot".into()));
    let mut rows = vec![
        ("Game", game.join(", ")),
        ("Condition", header.condition.clone()),
    ];
    rows.extend(dealer);
    rows.extend([("Player", header.player.clone()), started]);
    panel::show(ui, column, &header.participant.to_string(), &rows);
}

pub(super) fn standing(ui: &Ui, column: &mut Rect, scene: &Scene) {
    let per_row = scene.time_per_row.as_micros() as f64 / 1000.0;
    let rows = [
        ("Score", thousands(scene.score)),
        ("Lines", scene.lines.to_string()),
        ("Level", scene.level.to_string()),
        ("Gravity", format!("{per_row} ms a row")),
    ];
    panel::show(ui, column, "So far", &rows);
}

/// The previews and the held piece, where the rules have them.
pub(super) fn supply(ui: &Ui, column: &mut Rect, rules: &Rules, scene: &Scene) {
    let next = (rules.previews > 0).then_some(("Next", scene.previews.as_slice()));
    let hold = rules.hold.then_some(("Hold", scene.held.as_slice()));
    for (name, pieces) in next.into_iter().chain(hold) {
        let rect = column.with_max_y(column.top() + 62.0);
        column.min.y = rect.bottom() + 10.0;
        widgets::panel(ui, rect);
        let inner = rect.shrink2(vec2(panel::MARGIN, 0.0));
        Text::muted(name, 14.0).show(ui, Align2::LEFT_CENTER, inner.left_center());
        piece_row(
            ui,
            inner.with_min_x(inner.left() + 40.0),
            name,
            rules,
            pieces,
        );
    }
}

fn piece_row(ui: &Ui, room: Rect, name: &str, rules: &Rules, pieces: &[Piece]) {
    let slot = (room.width() / pieces.len() as f32).min(54.0);
    let side = stage::whole_pixels(ui, slot / 4.4);
    for (place, &piece) in pieces.iter().enumerate() {
        let x = room.right() - ((pieces.len() - place) as f32 - 0.5) * slot;
        let area = Rect::from_center_size(pos2(x, room.center().y), vec2(slot, slot));
        paint_piece(
            ui.painter(),
            area.center(),
            side,
            rules.spawn(piece).cells(),
            piece,
        );
        widgets::describe(
            ui,
            area,
            Role::Image,
            &format!("{name}: {}", piece.letter()),
        );
    }
}

/// The measures of the board that the present piece met, and how it was played.
pub(super) fn piece(
    ui: &Ui,
    column: &mut Rect,
    header: &Header,
    playback: &BlocksPlayback,
    time: Duration,
) {
    let begun = playback.turns_begun(time);
    let Some(turn) = begun.last() else { return };
    let (piece, lock) = (&turn.piece, turn.lock.as_ref());
    let origin = match (piece.from_hold, piece.fallback) {
        (true, _) => ", from hold",
        (false, true) => ", fallback",
        (false, false) => "",
    };
    let took = lock.map(|lock| format!("{} ms", (lock.t_us - piece.t_us) / 1000));
    let cleared = lock.map(|lock| lock.cleared.to_string());
    let rows = [
        ("Pile height", piece.pile_height.to_string()),
        ("Bumpiness", piece.bumpiness.to_string()),
        ("Holes", piece.holes.to_string()),
        ("Closed holes", piece.closed_holes.to_string()),
        ("Pieces that fit", piece.fits.to_string()),
        ("Key presses", turn.presses.to_string()),
        ("Locks after", took.unwrap_or_else(|| MISSING.into())),
        ("Rows it clears", cleared.unwrap_or_else(|| MISSING.into())),
    ];
    let (name, letter) = (
        piece_name(header, playback.turns(), begun.len()),
        piece.piece.letter(),
    );
    panel::show(ui, column, &format!("{name}: {letter}{origin}"), &rows);
}

/// A study counts each piece that appears, as its tables do. A player's result counts those that
/// lock.
fn piece_name(header: &Header, turns: &[Turn], begun: usize) -> String {
    if !is_free_play(header) {
        return format!("Piece {begun} of {}", turns.len());
    }
    let locks = |turns: &[Turn]| turns.iter().filter(|turn| turn.lock.is_some()).count();
    match (locks(&turns[..begun - 1]) + 1, locks(turns)) {
        (number, count) if number <= count => format!("Piece {number} of {count}"),
        _ => "Not placed".to_owned(),
    }
}
