//! What all plots share: sizes, colours, axes and marks.

use std::ops::Range;

use plotters::{
    chart::MeshStyle,
    coord::{Shift, types::RangedCoordf64},
    prelude::*,
};

use crate::figure::{estimate::Estimate, series::Series};

/// Twice the width on the page, because marks are placed on whole units.
pub(super) const WIDTH: u32 = 1600;
const FONT_SIZE: u32 = 32;
/// A generous guess at a Latin letter's width, since no font is at hand to measure.
const LETTER: u32 = 15;
pub(super) const INK: RGBColor = RGBColor(28, 32, 38);
pub(super) const RULE: RGBColor = RGBColor(226, 229, 233);
/// Okabe and Ito's palette for colour-blind readers, without its yellow and black.
pub(super) const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Plane<'a> =
    DrawingArea<SVGBackend<'a>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
pub(super) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// The axis along which values lie.
pub(crate) struct Axis {
    pub(super) title: String,
    pub(super) range: Range<f64>,
}

impl Axis {
    pub(crate) fn scale(title: &str, min: f64, max: f64) -> Self {
        let margin = (max - min) * 0.03;
        Self {
            title: title.to_owned(),
            range: min - margin..max + margin,
        }
    }

    /// Holds zero and every point, and the intervals unless they would crush the points.
    pub(crate) fn around(title: &str, series: &[Series]) -> Self {
        let (mut min, mut max, mut reach) = (0.0_f64, 0.0_f64, 0.0_f64);
        for series in series {
            for level in 0..series.levels.len() {
                for value in series.values(level) {
                    (min, max) = (min.min(value), max.max(value));
                }
                let interval = series
                    .estimate(level)
                    .and_then(|estimate| estimate.interval);
                reach = interval.map_or(reach, |(_, high)| reach.max(high));
            }
        }
        let max = reach.clamp(max * 1.04, max * 1.2);
        Self::scale(title, min, if max - min < 1e-6 { min + 1.0 } else { max })
    }

    /// An interval as far as the axis goes.
    pub(super) fn cut(&self, (low, high): (f64, f64)) -> [f64; 2] {
        [low.max(self.range.start), high.min(self.range.end)]
    }
}

pub(super) fn svg(height: u32, draw: impl FnOnce(&Area) -> Drawn) -> String {
    let mut text = String::new();
    let root = SVGBackend::with_string(&mut text, (WIDTH, height)).into_drawing_area();
    let drawn = root
        .fill(&WHITE)
        .and_then(|()| draw(&root))
        .and_then(|()| root.present());
    drawn.expect("the figure is only written to memory");
    drop(root);
    text
}

pub(super) fn font() -> FontDesc<'static> {
    ("Helvetica, Arial, sans-serif", FONT_SIZE).into_font()
}

/// The grid and the axes, as every figure has them.
pub(super) fn mesh<'a, 'b, 'c>(
    chart: &'c mut ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>,
) -> MeshStyle<'a, 'c, RangedCoordf64, RangedCoordf64, SVGBackend<'b>> {
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0)
        .bold_line_style(RULE.stroke_width(2))
        .axis_style(INK.stroke_width(2))
        .label_style(font().color(&INK))
        .set_all_tick_mark_size(8);
    mesh
}

pub(super) fn tick(value: &f64) -> String {
    (format!("{value:.6}").parse().unwrap_or(*value) + 0.0).to_string()
}

/// A condition has the same colour in every group.
pub(super) fn series_colour(all: &[Series], index: usize) -> RGBColor {
    let condition = &all[index].cell.condition;
    let first = all
        .iter()
        .position(|series| condition.is_some() && series.cell.condition == *condition);
    COLOURS[first.unwrap_or(index) % COLOURS.len()]
}

pub(super) fn letter_width(letter: char) -> u32 {
    if letter >= '\u{2e80}' {
        2 * LETTER
    } else {
        LETTER
    }
}

/// Cuts the middle out of `text` if it is wider than `room`, and drops what XML cannot hold.
pub(super) fn fitted(text: &str, room: u32) -> String {
    let allowed = |c: char| {
        if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') {
            ' '
        } else {
            c
        }
    };
    let letters: Vec<_> = text.chars().map(allowed).collect();
    let width: u32 = letters.iter().copied().map(letter_width).sum();
    if width <= room {
        return letters.into_iter().collect();
    }
    let kept = letters.len() * (room - LETTER) as usize / width as usize / 2;
    letters[..kept]
        .iter()
        .chain(&['…'])
        .chain(&letters[letters.len() - kept..])
        .collect()
}

/// `place` gets a value and an offset from -0.5 to 0.5 that keeps equal values apart.
pub(super) fn points(
    plane: &Plane,
    values: &[f64],
    colour: RGBColor,
    place: impl Fn(f64, f64) -> (f64, f64),
) -> Drawn {
    let (radius, opacity) = match values.len() {
        ..=30 => (7, 0.6),
        31..=150 => (5, 0.45),
        _ => (3, 0.3),
    };
    // A simulation may have a million games, whose points no browser could draw.
    let step = values.len().div_ceil(1000).max(1);
    for (index, value) in values.iter().step_by(step).enumerate() {
        // Steps of the golden ratio spread any number of points evenly.
        let jitter = (0.5 + index as f64 * std::f64::consts::GOLDEN_RATIO).fract() - 0.5;
        plane.draw(&Circle::new(
            place(*value, jitter),
            radius,
            colour.mix(opacity).filled(),
        ))?;
    }
    Ok(())
}

pub(super) fn whisker(
    plane: &Plane,
    estimate: Estimate,
    axis: &Axis,
    place: impl Fn(f64) -> (f64, f64),
) -> Drawn {
    if let Some(interval) = estimate.interval {
        plane.draw(&PathElement::new(
            axis.cut(interval).map(&place),
            INK.stroke_width(4),
        ))?;
    }
    let diamond = Polygon::new([(-9, 0), (0, -9), (9, 0), (0, 9)], INK.filled());
    plane.draw(&(EmptyElement::at(place(estimate.mean)) + diamond))
}
