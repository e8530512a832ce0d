//! Figures as SVG. Every series is named beside its marks, so colour is never needed to read one.

use std::ops::Range;

use plotters::{
    coord::{Shift, types::RangedCoordf64},
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::{estimate::Estimate, figure::Series};

/// Twice the width on the page, because marks are placed on whole units.
const WIDTH: u32 = 1600;
const FONT_SIZE: u32 = 32;
/// A generous guess at a Latin letter's width, since no font is at hand to measure.
const LETTER: u32 = 15;
const INK: RGBColor = RGBColor(28, 32, 38);
const RULE: RGBColor = RGBColor(226, 229, 233);
/// Okabe and Ito's palette for colour-blind readers, without its yellow and black.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Plane<'a> = DrawingArea<SVGBackend<'a>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// The axis along which values lie.
pub(super) struct Axis {
    title: String,
    range: Range<f64>,
}

/// What a panel has from left to right.
#[derive(Clone, Copy)]
pub(super) enum Levels<'a> {
    Named(&'a [String]),
    Time { length_s: usize },
}

pub(super) struct Bar {
    pub(super) label: String,
    pub(super) count: usize,
    pub(super) colour: usize,
}

impl Axis {
    pub(super) fn scale(title: &str, min: f64, max: f64) -> Self {
        let margin = (max - min) * 0.03;
        Self {
            title: title.to_owned(),
            range: min - margin..max + margin,
        }
    }

    /// Holds zero and every point, and the intervals unless they would crush the points.
    pub(super) fn around(title: &str, series: &[Series]) -> Self {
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
    fn cut(&self, (low, high): (f64, f64)) -> [f64; 2] {
        [low.max(self.range.start), high.min(self.range.end)]
    }
}

/// A row per series: its participants' points, and under them the mean and its interval.
pub(super) fn strips(series: &[Series], axis: &Axis) -> String {
    let labels: Vec<_> = series.iter().map(|series| series.cell.label()).collect();
    rows(&labels, 88, axis, |plane, row, y| {
        let values = series[row].values(0);
        points(
            plane,
            &values,
            series_colour(series, row),
            |value, jitter| (value, y + 0.12 + 0.36 * jitter),
        )?;
        let estimate = series[row].estimate(0);
        estimate.map_or(Ok(()), |estimate| {
            whisker(plane, estimate, axis, |value| (value, y - 0.24))
        })
    })
}

pub(super) fn bars(bars: &[Bar]) -> String {
    let labels: Vec<_> = bars.iter().map(|bar| bar.label.clone()).collect();
    let most = bars.iter().map(|bar| bar.count).max().unwrap_or(0).max(5);
    let axis = Axis {
        title: "Answers".to_owned(),
        range: 0.0..most as f64 * 1.05,
    };
    rows(&labels, 52, &axis, |plane, row, y| {
        let corners = [(0.0, y + 0.32), (bars[row].count as f64, y - 0.32)];
        plane.draw(&Rectangle::new(
            corners,
            COLOURS[bars[row].colour % COLOURS.len()].filled(),
        ))
    })
}

/// A panel per series, all on the same axes.
pub(super) fn panels(series: &[Series], axis: &Axis, levels: Levels) -> String {
    let columns = if series.len() == 4 {
        2
    } else {
        series.len().clamp(1, 3)
    };
    let rows = series.len().div_ceil(columns).max(1);
    svg(rows as u32 * 440, |root| {
        for (index, area) in root
            .split_evenly((rows, columns))
            .iter()
            .enumerate()
            .take(series.len())
        {
            let (colour, series) = (series_colour(series, index), &series[index]);
            let room = area.dim_in_pixel().0 - 120;
            let style = font().style(FontStyle::Bold).color(&INK);
            area.draw_text(
                &fitted(&series.cell.label(), room - room / 8),
                &style,
                (104, 14),
            )?;
            let plane = panel(
                area,
                axis,
                index % columns == 0,
                levels,
                series.levels.len(),
            )?;
            match levels {
                Levels::Named(names) => categories(&plane, series, colour, axis, names)?,
                Levels::Time { length_s } => course(&plane, series, colour, axis, length_s as f64)?,
            }
        }
        Ok(())
    })
}

fn svg(height: u32, draw: impl FnOnce(&Area) -> Drawn) -> String {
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

fn font() -> FontDesc<'static> {
    ("Helvetica, Arial, sans-serif", FONT_SIZE).into_font()
}

fn tick(value: &f64) -> String {
    (format!("{value:.6}").parse().unwrap_or(*value) + 0.0).to_string()
}

/// A condition has the same colour in every group.
fn series_colour(all: &[Series], index: usize) -> RGBColor {
    let condition = &all[index].cell.condition;
    let first = all
        .iter()
        .position(|series| condition.is_some() && series.cell.condition == *condition);
    COLOURS[first.unwrap_or(index) % COLOURS.len()]
}

fn letter_width(letter: char) -> u32 {
    if letter >= '\u{2e80}' {
        2 * LETTER
    } else {
        LETTER
    }
}

/// Cuts the middle out of `text` if it is wider than `room`, and drops what XML cannot hold.
fn fitted(text: &str, room: u32) -> String {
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

/// Draws labelled rows along a horizontal axis. `draw` gets each row's index and its height.
fn rows(
    labels: &[String],
    row_height: u32,
    axis: &Axis,
    draw: impl Fn(&Plane, usize, f64) -> Drawn,
) -> String {
    let labels: Vec<_> = labels
        .iter()
        .map(|label| fitted(label, WIDTH / 3))
        .collect();
    let widest = labels
        .iter()
        .map(|label| label.chars().map(letter_width).sum())
        .max();
    let left = widest.unwrap_or(0).max(160) + 24;
    svg(labels.len() as u32 * row_height + 116, |root| {
        let mut chart = ChartBuilder::on(root)
            .margin_top(8)
            .margin_right(40)
            .margin_left(left)
            .margin_bottom(8)
            .x_label_area_size(100)
            .build_cartesian_2d(axis.range.clone(), 0.0..labels.len() as f64)?;
        // A short scale of whole numbers gets no ticks between them.
        let ticks = (axis.range.end - axis.range.start + 1.0).clamp(3.0, 11.0) as usize;
        // Bands keep a mean with its own row's points.
        for top in (1..=labels.len()).rev().step_by(2).map(|top| top as f64) {
            let corners = [(axis.range.start, top), (axis.range.end, top - 1.0)];
            chart
                .plotting_area()
                .draw(&Rectangle::new(corners, RULE.mix(0.35).filled()))?;
        }
        chart
            .configure_mesh()
            .disable_y_mesh()
            .max_light_lines(0)
            .bold_line_style(RULE.stroke_width(2))
            .axis_style(INK.stroke_width(2))
            .label_style(font().color(&INK))
            .set_all_tick_mark_size(8)
            .x_labels(ticks)
            .x_label_formatter(&tick)
            .x_desc(fitted(&axis.title, WIDTH - left))
            .draw()?;
        let style = font().color(&INK).pos(Pos::new(HPos::Right, VPos::Center));
        for (row, label) in labels.iter().enumerate() {
            let y = (labels.len() - row) as f64 - 0.5;
            let (left, middle) = chart.backend_coord(&(axis.range.start, y));
            root.draw_text(label, &style, (left - 16, middle))?;
            draw(chart.plotting_area(), row, y)?;
        }
        Ok(())
    })
}

fn panel<'a>(
    area: &Area<'a>,
    axis: &Axis,
    titled: bool,
    levels: Levels,
    count: usize,
) -> Drawn<Plane<'a>> {
    let (width, title, ticks) = match levels {
        Levels::Named(_) => (count, "", 0),
        Levels::Time { length_s } => (count * length_s, "Time (s)", 5),
    };
    let mut chart = ChartBuilder::on(area)
        .margin_top(52)
        .margin_right(28)
        .margin_left(4)
        .margin_bottom(12)
        .x_label_area_size(if title.is_empty() { 56 } else { 84 })
        .y_label_area_size(100)
        .build_cartesian_2d(0.0..width as f64, axis.range.clone())?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(RULE.stroke_width(2))
        .axis_style(INK.stroke_width(2))
        .label_style(font().color(&INK))
        .set_all_tick_mark_size(8)
        .x_labels(ticks)
        .y_labels(6)
        .x_label_formatter(&tick)
        .y_label_formatter(&tick)
        .x_desc(title)
        .y_desc(if titled { axis.title.as_str() } else { "" })
        .draw()?;
    Ok(chart.plotting_area().clone())
}

/// `place` gets a value and an offset from -0.5 to 0.5 that keeps equal values apart.
fn points(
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
    for (index, value) in values.iter().enumerate() {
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

fn whisker(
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

fn categories(
    plane: &Plane,
    series: &Series,
    colour: RGBColor,
    axis: &Axis,
    names: &[String],
) -> Drawn {
    let style = font().color(&INK).pos(Pos::new(HPos::Center, VPos::Top));
    for (level, name) in names.iter().enumerate() {
        let x = level as f64 + 0.5;
        plane.draw(
            &(EmptyElement::at((x, axis.range.start))
                + Text::new(name.clone(), (0, 16), style.clone())),
        )?;
        points(plane, &series.values(level), colour, |value, jitter| {
            (x - 0.12 + 0.32 * jitter, value)
        })?;
        if let Some(estimate) = series.estimate(level) {
            whisker(plane, estimate, axis, |value| (x + 0.24, value))?;
        }
    }
    Ok(())
}

fn course(plane: &Plane, series: &Series, colour: RGBColor, axis: &Axis, length_s: f64) -> Drawn {
    let stretches =
        || (0..series.levels.len()).map(|level| (level, (level as f64 + 0.5) * length_s));
    let estimates: Vec<_> = stretches()
        .filter_map(|(level, x)| Some((x, series.estimate(level)?)))
        .collect();
    let band = estimates
        .iter()
        .filter_map(|(x, estimate)| Some((*x, axis.cut(estimate.interval?))));
    let opacity = (1.5 / (series.values(0).len() as f64).sqrt()).clamp(0.04, 0.5);
    for person in 0..series.levels[0].len() {
        let path: Vec<_> = stretches()
            .filter_map(|(level, x)| Some((x, series.levels[level][person]?)))
            .collect();
        match path[..] {
            [] => {}
            [only] => plane.draw(&Circle::new(only, 4, colour.mix(opacity).filled()))?,
            _ => plane.draw(&PathElement::new(path, colour.mix(opacity).stroke_width(2)))?,
        }
    }
    let lower = band.clone().map(|(x, [low, _])| (x, low));
    let outline: Vec<_> = lower
        .chain(band.rev().map(|(x, [_, high])| (x, high)))
        .collect();
    plane.draw(&Polygon::new(outline, INK.mix(0.18).filled()))?;
    let means: Vec<_> = estimates
        .iter()
        .map(|(x, estimate)| (*x, estimate.mean))
        .collect();
    for mean in &means {
        plane.draw(&Circle::new(*mean, 5, INK.filled()))?;
    }
    plane.draw(&PathElement::new(means, INK.stroke_width(4)))
}
