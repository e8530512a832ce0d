//! Where there is no effect, each test finds one in at most about 5% of studies.

use std::collections::BTreeMap;

use fourfive_statistics::*;
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

const STUDIES: usize = 1000;

/// The test's level, and about three standard errors of the simulation. The level is 5%, but
/// nearer 6% for two approximations in a sample of twelve.
fn most_rejections(method: &str) -> usize {
    if matches!(method, "friedman" | "rank-contrast") {
        82
    } else {
        73
    }
}

struct Population {
    /// From a standard normal value to what is measured.
    shape: fn(f64) -> f64,
    /// The noise in each of three conditions.
    conditions: [f64; 3],
    /// The size and the spread of each of three groups.
    groups: [(usize, f64); 3],
}

const NORMAL: Population = Population {
    shape: |z| z,
    conditions: [1.; 3],
    groups: [(12, 1.); 3],
};

fn normal(rng: &mut ChaCha8Rng) -> f64 {
    let mut uniform = || (f64::from(rng.next_u32()) + 0.5) / 2f64.powi(32);
    (-2. * uniform().ln()).sqrt() * (std::f64::consts::TAU * uniform()).cos()
}

impl Population {
    fn group(&self, (size, spread): (usize, f64), rng: &mut ChaCha8Rng) -> Vec<Vec<f64>> {
        let person = |_| {
            let level = normal(rng);
            let value =
                |noise: f64| (self.shape)(spread * (0.6 * level + 0.8 * noise * normal(rng)));
            self.conditions.map(value).to_vec()
        };
        (0..size).map(person).collect()
    }

    fn study(&self, rng: &mut ChaCha8Rng) -> Vec<Result<Test>> {
        let groups = self.groups.map(|group| self.group(group, rng)).to_vec();
        let (rows, other) = (&groups[0], self.group(self.groups[0], rng));
        let column =
            |rows: &[Vec<f64>], index: usize| rows.iter().map(|row| row[index]).collect::<Vec<_>>();
        let firsts: Vec<_> = groups.iter().map(|group| column(group, 0)).collect();
        let pairs =
            |(x, y): (&Vec<f64>, &Vec<f64>)| x.iter().copied().zip(y.iter().copied()).collect();
        // The conditions differ and the orders are not balanced, but position has no effect.
        let games = |(who, row): (usize, &Vec<f64>)| {
            let game = |condition: usize| Game {
                condition,
                position: ((condition + who % 4) % 3) as f64,
                value: row[condition] + 5. * condition as f64,
            };
            (0..3).map(game).collect()
        };
        let weights = [2., -1., -1.];
        let mut tests = vec![
            paired_t(&column(rows, 0), &column(rows, 2)),
            wilcoxon(&column(rows, 0), &column(rows, 2)),
            welch_t(&firsts[0], &firsts[2]),
            within_contrast(rows, &weights),
            within_rank_contrast(rows, &weights),
            between_contrast(&firsts, &weights),
            between_rank_contrast(&firsts, &weights),
            rm_correlation(&rows.iter().zip(&other).map(pairs).collect::<Vec<_>>()),
            trend(&rows.iter().enumerate().map(games).collect::<Vec<_>>()).map(|trend| trend.test),
            mann_whitney(&firsts[0], &firsts[2]),
        ];
        let singles = firsts
            .iter()
            .map(|group| group.iter().map(|&value| vec![value]).collect());
        let designs = [
            (vec![], vec![3], vec![rows.clone()]),
            (vec![3], vec![], singles.collect()),
            (vec![3], vec![3], groups.clone()),
        ];
        for (between, within, groups) in designs {
            let design = Design {
                between,
                within,
                groups,
            };
            let terms = [anova(&design).unwrap(), rank_anova(&design).unwrap()].concat();
            tests.extend(terms.into_iter().map(|term| term.test));
        }
        tests
    }

    fn check(&self, applies: impl Fn(Method) -> bool) {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut rejections = BTreeMap::new();
        for _ in 0..STUDIES {
            for (index, test) in self.study(&mut rng).into_iter().enumerate() {
                if let Some(test) = test.ok().filter(|test| applies(test.method)) {
                    *rejections.entry((index, test.method.name())).or_insert(0) +=
                        usize::from(test.p < 0.05);
                }
            }
        }
        assert!(rejections.len() >= 15, "{rejections:?}");
        for ((index, method), count) in rejections {
            assert!(
                (5..=most_rejections(method)).contains(&count),
                "{method} ({index}): {count}"
            );
        }
    }
}

#[test]
fn tests_keep_their_level_on_normal_values() {
    NORMAL.check(|_| true);
}

#[test]
fn tests_keep_their_level_on_skewed_values() {
    Population {
        shape: |z| (z / 2.).exp(),
        ..NORMAL
    }
    .check(|_| true);
}

#[test]
fn tests_keep_their_level_on_tied_ratings_in_unequal_groups() {
    let shape = |z: f64| (3.5 + 1.2 * z).round().clamp(1., 5.);
    Population {
        shape,
        groups: [(9, 1.), (14, 1.), (20, 1.)],
        ..NORMAL
    }
    .check(|_| true);
}

/// The repeated-measures correlation assumes like spread in all conditions, as the manual says.
#[test]
fn tests_keep_their_level_without_sphericity() {
    Population {
        conditions: [0.4, 1., 2.5],
        ..NORMAL
    }
    .check(|method| method != Method::RmCorrelation);
}

/// The tests left out here assume that the groups are alike in spread, as the manual says.
#[test]
fn unpooled_tests_keep_their_level_when_the_smallest_group_varies_most() {
    use Method::{KruskalWallis, MannWhitney, MixedAnova};
    Population {
        groups: [(10, 2.), (15, 1.), (24, 0.7)],
        ..NORMAL
    }
    .check(|method| !matches!(method, KruskalWallis | MannWhitney | MixedAnova));
}
