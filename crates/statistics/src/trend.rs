//! Change over the order of games.

use std::collections::BTreeSet;

use crate::contrast::one_sample;
use crate::distribution::t_critical;
use crate::sample::{Noise, columns, cross_products, enough, squares};
use crate::{Estimate, Method, Refusal, Result, Test};

/// One game of a participant.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Game {
    /// Any number that tells its condition from the others.
    pub condition: usize,
    /// Its place in the participant's order of games.
    pub position: f64,
    /// What was measured.
    pub value: f64,
}

/// The change from one game to the next.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Trend {
    /// In the measure's units.
    pub slope: Estimate,
    /// Whether the slope differs from 0.
    pub test: Test,
}

/// The common slope over positions, with participants and conditions held constant. Its error comes
/// from leaving out each participant in turn, so people may differ in their slopes.
/// Participants with fewer than two games play no part.
pub fn trend(participants: &[Vec<Game>]) -> Result<Trend> {
    let used: Vec<_> = participants
        .iter()
        .filter(|games| games.len() >= 2)
        .collect();
    enough(used.len())?;
    let games = || used.iter().copied().flatten();
    Noise::of(games().map(|game| &game.position))?;
    let noise = Noise::of(games().map(|game| &game.value))?;
    let conditions: BTreeSet<usize> = games().map(|game| game.condition).collect();
    let row = |game: &Game| {
        let marks = conditions
            .iter()
            .map(|&condition| f64::from(condition == game.condition));
        marks
            .chain([game.position, game.value])
            .collect::<Vec<f64>>()
    };
    let products =
        |games: &&Vec<Game>| cross_products(&columns(&games.iter().map(row).collect::<Vec<_>>()));
    let each: Vec<Vec<f64>> = used.iter().map(products).collect();
    let all: Vec<f64> = columns(&each)
        .iter()
        .map(|cell| cell.iter().sum())
        .collect();
    let without = |own: &Vec<f64>| {
        slope(
            all.iter().zip(own).map(|(all, own)| all - own).collect(),
            conditions.len(),
        )
    };
    let others = each.iter().map(without).collect::<Result<Vec<f64>>>()?;
    let n = used.len() as f64;
    let error = noise.exceeded_by(squares(&others) * (n - 1.) / n)?.sqrt();
    let slope = slope(all, conditions.len())?;
    Ok(Trend {
        slope: Estimate::around(slope, t_critical(n - 1.) * error),
        test: one_sample(Method::Trend, slope / error, used.len()),
    })
}

/// The least-squares slope, from the cross products of the conditions, the position and the value.
fn slope(mut products: Vec<f64>, conditions: usize) -> Result<f64> {
    let width = conditions + 2;
    let position = conditions * width + conditions;
    let negligible = 1e-9 * products[position].max(1.);
    for pivot in 0..conditions {
        let size = products[pivot * width + pivot];
        // The other conditions and the participants may already account for this one.
        if size < 1e-7 {
            continue;
        }
        for row in pivot + 1..width {
            let factor = products[row * width + pivot] / size;
            for column in pivot..width {
                products[row * width + column] -= factor * products[pivot * width + column];
            }
        }
    }
    (products[position] > negligible)
        .then(|| products[position + 1] / products[position])
        .ok_or(Refusal::Confounded)
}
