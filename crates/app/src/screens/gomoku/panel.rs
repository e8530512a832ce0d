//! What stands beside the board: the players, the status, the moves and the buttons.

use eframe::egui::{
    Align, Align2, Color32, Id, Rect, Role, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};
use fourfive_gomoku::{Colour, Seat};

use super::{command::Command, graph, grid::stone, moves::MoveList, scene::Scene, status};
use crate::look::{
    keycap,
    list::elide,
    palette,
    widgets::{self, Text},
};

const GAP: f32 = 6.0;
const BUTTON: f32 = 34.0;

#[derive(Default)]
pub(super) struct Panel {
    moves: MoveList,
}

/// Takes a strip off the top of `area`.
fn cut(area: &mut Rect, height: f32) -> Rect {
    let strip = area.with_max_y(area.top() + height);
    area.min.y = strip.bottom() + GAP;
    strip
}

/// `strip` in `count` equal parts, side by side.
fn columns(strip: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let pitch = (strip.width() + GAP) / count as f32;
    let first = strip.with_max_x(strip.left() + pitch - GAP);
    (0..count).map(move |index| first.translate(vec2(index as f32 * pitch, 0.0)))
}

impl Panel {
    pub(super) fn show(&mut self, ui: &mut Ui, mut area: Rect, scene: &Scene) -> Option<Command> {
        players(ui, cut(&mut area, 100.0), scene);
        standing(ui, cut(&mut area, 98.0), scene);
        let rows = buttons(scene);
        let below = (rows.len() + 1) as f32 * (BUTTON + GAP);
        let height = area.height() - below;
        let mut list = cut(&mut area, height);
        widgets::panel(ui, list);
        list = list.shrink(8.0);
        let mut asked = scene.review().and_then(|review| {
            let turns = scene.game().turns().len();
            graph::show(ui, cut(&mut list, 64.0), review, turns, scene.turn())
        });
        asked = asked.or(self.moves.show(ui, list, scene));
        let mut command = asked.map(Command::Show);

        let steps = [
            (Command::First, "«"),
            (Command::Previous, "←"),
            (Command::Next, "→"),
            (Command::Last, "»"),
        ];
        for (rect, (step, sign)) in columns(cut(&mut area, BUTTON), steps.len()).zip(steps) {
            let (clicked, ink) = face(ui, rect, step, scene.allows(step), false);
            Text::bold(sign, 15.0)
                .colour(ink)
                .paint(ui, Align2::CENTER_CENTER, rect.center());
            command = command.or(clicked.then_some(step));
        }
        for (index, row) in rows.into_iter().enumerate() {
            for (rect, own) in columns(cut(&mut area, BUTTON), row.len()).zip(row) {
                let primary =
                    index == 0 && own != Command::Stop || own == Command::Resign && scene.resigning;
                command =
                    command.or(button(ui, rect, own, scene.allows(own), primary).then_some(own));
            }
        }
        command
    }
}

/// The rows of buttons. The first is what most needs doing now.
fn buttons(scene: &Scene) -> [Vec<Command>; 6] {
    use Command::*;
    let alone = scene.table.desk().setup.level.is_none() && scene.record.is_none();
    let urgent = [Take(Colour::Black), Stop, GoOn, Mistake, Review];
    let first = match urgent.into_iter().find(|&command| scene.allows(command)) {
        Some(Take(_)) => vec![Take(Colour::Black), Take(Colour::White)],
        Some(command) => vec![command],
        None if alone => vec![Computer],
        None => vec![Stop],
    };
    let (second, third) = match scene.is_present() {
        true => (vec![Undo, Redo], vec![Hint, Resign]),
        false => (vec![PlayOn], vec![Back]),
    };
    [
        first,
        second,
        third,
        vec![NewGame, SetUp],
        vec![Open, SaveSgf, More],
        vec![History, Home],
    ]
}

/// A button without its words: whether it was clicked, and the colour for them.
fn face(ui: &Ui, rect: Rect, command: Command, enabled: bool, primary: bool) -> (bool, Color32) {
    let info = WidgetInfo::labeled(Role::Button, enabled, command.words().1);
    let response = widgets::control(ui, rect, false, info);
    let (fill, ink) = match (enabled, primary) {
        (false, _) => (palette::PANEL, palette::MUTED.gamma_multiply(0.6)),
        (true, true) => (palette::ACCENT, palette::BACKGROUND),
        (true, false) => (palette::RAISED, palette::TEXT),
    };
    let glow = if enabled && response.hovered() {
        0.12
    } else {
        0.0
    };
    ui.painter()
        .rect_filled(rect, 8.0, fill.lerp_to_gamma(Color32::WHITE, glow));
    (enabled && response.clicked(), ink)
}

fn button(ui: &Ui, rect: Rect, command: Command, enabled: bool, primary: bool) -> bool {
    let (clicked, ink) = face(ui, rect, command, enabled, primary);
    let (key, name) = command.words();
    keycap::outlined(
        ui,
        Align::Max,
        rect.right_center() - vec2(4.0, 0.0),
        key,
        ink,
    );
    Text::bold(name, 14.0).colour(ink).paint(
        ui,
        Align2::LEFT_CENTER,
        rect.left_center() + vec2(9.0, 0.0),
    );
    clicked
}

/// The kind of game, then each seat with its clock and its wins; or where a record comes from.
fn players(ui: &Ui, card: Rect, scene: &Scene) {
    widgets::panel(ui, card);
    let mut inner = card.shrink2(vec2(12.0, 8.0));
    let (game, desk) = (scene.game(), scene.table.desk());
    let kind = format!("{0}×{0} {1}", game.board().size().lines(), game.rule());
    let top = cut(&mut inner, 16.0);
    Text::muted(&kind, 13.0).show(ui, Align2::LEFT_CENTER, top.left_center());
    if let Some(record) = &scene.record {
        Text::bold(&elide(&record.source, 70), 17.0)
            .fit(inner.size())
            .show(ui, Align2::LEFT_CENTER, inner.left_center());
        return;
    }
    let score = match desk.score.draws {
        0 => "Wins".to_owned(),
        draws => format!("{draws} drawn · Wins"),
    };
    Text::muted(&score, 13.0).show(ui, Align2::RIGHT_CENTER, top.right_center());
    for (seat, wins) in desk.setup.sides().into_iter().zip(desk.score.wins) {
        player(ui, cut(&mut inner, 27.0), scene, seat, wins);
    }
}

fn player(ui: &Ui, line: Rect, scene: &Scene, seat: Seat, wins: u32) {
    let (contest, setup) = (scene.table.contest(), &scene.table.desk().setup);
    let to_act = contest.to_act() == Some(seat);
    let (painter, disc) = (ui.painter(), line.left_center() + vec2(12.0, 0.0));
    if to_act {
        let edge = Stroke::new(1.0, palette::ACCENT);
        painter.rect(
            line.expand2(vec2(6.0, 2.0)),
            8.0,
            palette::RAISED,
            edge,
            StrokeKind::Inside,
        );
    }
    painter.circle_filled(disc, 12.0, palette::WOOD);
    if let Some(colour) = contest.colour_of(seat) {
        stone(painter, disc, 9.5, colour);
    }
    let name = status::player(contest, setup, seat);
    Text::bold(&name, 15.0).paint(ui, Align2::LEFT_CENTER, disc + vec2(20.0, 0.0));
    Text::bold(&wins.to_string(), 17.0).paint(
        ui,
        Align2::RIGHT_CENTER,
        line.right_center() - vec2(2.0, 0.0),
    );
    let mut spoken = format!("{name}: {wins} won");
    if let Some(left) = contest.time_left(seat).filter(|_| !setup.is_computer(seat)) {
        let seconds = left.as_nanos().div_ceil(1_000_000_000);
        let clock = format!("{}:{:02}", seconds / 60, seconds % 60);
        let ink = if seconds <= 10 {
            palette::ALERT
        } else {
            palette::TEXT
        };
        Text::bold(&clock, 17.0).colour(ink).paint(
            ui,
            Align2::LEFT_CENTER,
            pos2(line.right() - 104.0, disc.y),
        );
        spoken += &format!(", {clock} left");
    }
    widgets::describe(ui, line, Role::Label, &spoken);
}

fn standing(ui: &Ui, card: Rect, scene: &Scene) {
    widgets::panel(ui, card);
    let mut inner = card.shrink2(vec2(12.0, 8.0));
    let ink = match scene.is_present() && scene.is_over() {
        true => palette::ACCENT,
        false => palette::TEXT,
    };
    let headline = status::headline(scene);
    Text::bold(&headline, 20.0)
        .colour(ink)
        .paint(ui, Align2::LEFT_TOP, cut(&mut inner, 22.0).min);
    let (detail, ink) = match &scene.remark {
        Some(remark) => (remark.clone(), palette::ACCENT),
        None => (status::detail(scene), palette::MUTED),
    };
    Text::body(&detail, 14.0)
        .colour(ink)
        .fit(inner.size())
        .paint(ui, Align2::LEFT_TOP, inner.min);
    widgets::announce(
        ui,
        card,
        Id::unique("gomoku status"),
        &format!("{headline}. {detail}"),
    );
}
