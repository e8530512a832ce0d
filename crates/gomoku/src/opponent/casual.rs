//! The lower levels. They weigh what one stone makes and spoils, with a casual player's blind spots.

use super::{Dice, shape::Shape, style::Habits};
use crate::{
    Colour, Game, Point,
    board::{DIRECTIONS, Direction},
};

/// The lines in one direction on the largest board.
const LINES: usize = 43;

/// What a stone makes along its four lines together.
enum Danger {
    None,
    TwoThrees,
    FourAndThreat,
    OpenFour,
    Five,
}

/// Least urgent first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    None,
    StopTwoThrees,
    MakeTwoThrees,
    StopFourAndThreat,
    StopOpenFour,
    MakeFourAndThreat,
    MakeOpenFour,
    StopFive,
    MakeFive,
}

pub(super) fn choose(
    game: &Game,
    colour: Colour,
    habits: &Habits,
    dice: &mut Dice,
) -> Option<Point> {
    let board = game.board();
    let player = CasualPlayer {
        game,
        colour,
        habits,
        attention: std::array::from_fn(|_| std::array::from_fn(|_| dice.below(100))),
    };
    let allowed = |point: &Point| {
        board.stone(*point).is_none()
            && !(game.rule().restricts(colour) && board.forbidden(*point).is_some())
    };
    let mut points = board.points_near_stones();
    points.retain(allowed);
    if points.is_empty() {
        points.extend(board.size().points().filter(allowed));
    }
    points
        .into_iter()
        .max_by_key(|point| player.appeal(*point, dice))
}

struct CasualPlayer<'a> {
    game: &'a Game,
    colour: Colour,
    habits: &'a Habits,
    /// By direction and line, below 100. One throw a line, so that a three is missed at both ends.
    attention: [[u32; LINES]; 4],
}

impl CasualPlayer<'_> {
    /// What is urgent comes first, then what pleases, then the nearness to the centre.
    fn appeal(&self, point: Point, dice: &mut Dice) -> (Urgency, u32, u8) {
        let (board, rule) = (self.game.board(), self.game.rule());
        let shapes = |colour| DIRECTIONS.map(|along| Shape::at(board, rule, colour, point, along));
        let (own, mut theirs) = (shapes(self.colour), shapes(self.colour.other()));
        for (direction, shape) in theirs.iter_mut().enumerate() {
            if self.overlooks(point, direction, *shape) {
                *shape = Shape::default();
            }
        }
        let sum = |shapes: [Shape; 4]| shapes.map(worth).iter().sum::<u32>();
        let plain = 100 * sum(own) + self.habits.defence * sum(theirs);
        let recent = self.game.moves().iter().rev().take(2);
        let away = recent.map(|last| last.distance(point)).min().unwrap_or(0);
        let pleasure = plain * (100 + dice.below(self.habits.whim + 1))
            / (100 + self.habits.nearsightedness * u32::from(away));
        let centrality = u8::MAX - point.distance(board.size().centre());
        (self.urgency(own, theirs), pleasure, centrality)
    }

    fn urgency(&self, own: [Shape; 4], theirs: [Shape; 4]) -> Urgency {
        let own = match self.danger(own) {
            Danger::None => Urgency::None,
            Danger::TwoThrees => Urgency::MakeTwoThrees,
            Danger::FourAndThreat => Urgency::MakeFourAndThreat,
            Danger::OpenFour => Urgency::MakeOpenFour,
            Danger::Five => Urgency::MakeFive,
        };
        own.max(match self.danger(theirs) {
            Danger::None => Urgency::None,
            Danger::TwoThrees => Urgency::StopTwoThrees,
            Danger::FourAndThreat => Urgency::StopFourAndThreat,
            Danger::OpenFour => Urgency::StopOpenFour,
            Danger::Five => Urgency::StopFive,
        })
    }

    fn danger(&self, shapes: [Shape; 4]) -> Danger {
        let count = |wanted: fn(Shape) -> bool| shapes.into_iter().filter(|s| wanted(*s)).count();
        if count(Shape::is_five) > 0 {
            Danger::Five
        } else if count(|shape| shape.is_four() && shape.open) > 0 {
            Danger::OpenFour
        } else if !self.habits.sees_forks || count(Shape::is_threat) < 2 {
            Danger::None
        } else if count(Shape::is_four) > 0 {
            Danger::FourAndThreat
        } else {
            Danger::TwoThrees
        }
    }

    /// Whether the opponent's line through `point` goes unseen. A four never does.
    fn overlooks(&self, point: Point, direction: usize, shape: Shape) -> bool {
        let (habits, along) = (self.habits, DIRECTIONS[direction]);
        let line = line_number(point, along);
        let last = self.game.moves().last();
        let is_fresh =
            last.is_some_and(|last| line_number(*last, along) == line && last.distance(point) < 5);
        let chance = habits.overlooks_any
            + habits.overlooks_diagonal * u32::from(along.0 * along.1 != 0)
            + habits.overlooks_broken * u32::from(shape.broken)
            + habits.overlooks_old * u32::from(!is_fresh);
        !shape.is_five() && self.attention[direction][line] < chance
    }
}

const fn worth(shape: Shape) -> u32 {
    let [blocked, open] = match shape.stones {
        0 => [0, 0],
        1 => [1, 2],
        2 => [4, 14],
        3 => [16, 45],
        _ => [40, 100],
    };
    if shape.open { open } else { blocked }
}

const fn line_number(point: Point, along: Direction) -> usize {
    let (column, row) = (point.column as usize, point.row as usize);
    match along {
        (_, 0) => row,
        (0, _) => column,
        (_, 1) => column + LINES / 2 - row,
        _ => column + row,
    }
}
