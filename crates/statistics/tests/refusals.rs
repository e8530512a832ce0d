//! Data that allow no result get a reason, and extreme data get a sound number.

use fourfive_statistics::*;

/// Every function, with the table taken as rows, as groups or as two samples.
fn all_tests(table: &[Vec<f64>]) -> Vec<Result<Test>> {
    let (a, b, weights) = (&table[0], &table[1], [1., 1., -2.]);
    let pairs = |row: &Vec<f64>| row.iter().zip(a).map(|(&x, &y)| (x, y)).collect();
    let games = |(who, row): (usize, &Vec<f64>)| {
        let game = |(condition, &value): (usize, &f64)| {
            let position = ((condition + who) % 3) as f64;
            Game {
                condition,
                position,
                value,
            }
        };
        row.iter().enumerate().map(game).collect()
    };
    let mut tests = vec![
        paired_t(a, b),
        welch_t(a, b),
        wilcoxon(a, b),
        mann_whitney(a, b),
        friedman(table),
        kruskal_wallis(table),
        within_contrast(table, &weights),
        between_contrast(table, &weights),
        within_rank_contrast(table, &weights),
        between_rank_contrast(table, &weights),
        rm_correlation(&table.iter().map(pairs).collect::<Vec<_>>()),
        trend(&table.iter().enumerate().map(games).collect::<Vec<_>>()).map(|trend| trend.test),
    ];
    let other = table.iter().map(|row| row.iter().rev().copied().collect());
    let design = Design {
        between: vec![2],
        within: vec![3],
        groups: vec![table.to_vec(), other.collect()],
    };
    for terms in [anova(&design), rank_anova(&design)] {
        match terms {
            Ok(terms) => tests.extend(terms.into_iter().map(|term| term.test)),
            Err(refusal) => tests.push(Err(refusal)),
        }
    }
    tests
}

#[test]
fn rounding_noise_is_no_variance() {
    let noisy = 0.1 + 0.2;
    let table = [
        vec![0.3, noisy, 0.3],
        vec![noisy, 0.3, 0.3],
        vec![0.3, 0.3, noisy],
    ];
    for test in all_tests(&table) {
        assert_eq!(test, Err(Refusal::NoVariance));
    }
    assert_eq!(within_intervals(&table), Err(Refusal::NoVariance));
    assert_eq!(cronbach_alpha(&table), Err(Refusal::NoVariance));
    assert_eq!(mean_interval(&table[0]), Err(Refusal::NoVariance));
    assert_eq!(
        paired_t(&[0.3, 0.4, 0.8], &[0.2, 0.3, 0.7]),
        Err(Refusal::NoVariance)
    );
}

#[test]
fn a_value_that_is_no_number_is_refused() {
    for bad in [f64::NAN, f64::INFINITY, 1e300] {
        for test in all_tests(&[vec![1., bad, 3.], vec![2., 5., 4.], vec![7., 1., 1.]]) {
            assert_eq!(test, Err(Refusal::NotFinite));
        }
    }
}

#[test]
fn too_few_people_and_empty_groups_are_refused() {
    for table in [
        [vec![], vec![]],
        [vec![1., 2., 4.], vec![]],
        [vec![1.], vec![2.]],
    ] {
        assert!(all_tests(&table).iter().all(Result::is_err));
    }
    assert_eq!(
        paired_t(&[1., 2.], &[3., 7.]),
        Err(Refusal::TooFew { needed: 3 })
    );
    assert_eq!(welch_t(&[1., 2., 4.], &[]), Err(Refusal::EmptyCell));
}

#[test]
fn weights_must_be_a_contrast() {
    let rows = [vec![1., 2.], vec![2., 5.], vec![7., 1.]];
    for weights in [
        &[1., 1.][..],
        &[0., 0.],
        &[1., -1., 0.],
        &[f64::NAN, 1.],
        &[],
    ] {
        assert_eq!(within_contrast(&rows, weights), Err(Refusal::Weights));
    }
}

#[test]
fn one_order_for_everybody_allows_no_trend() {
    let games = |who: usize| {
        let game = |condition: usize| Game {
            condition,
            position: condition as f64,
            value: (who * condition % 5) as f64,
        };
        (0..3).map(game).collect()
    };
    let people: Vec<_> = (0..9).map(games).collect();
    assert_eq!(trend(&people), Err(Refusal::Confounded));
}

#[test]
fn every_effect_lies_within_an_interval_of_some_width() {
    // Every table of two values, with no gap, a wide one and a vast one between its rows.
    for gap in [0., 50., 1e4] {
        for bits in 0..512 {
            let value = |row: i32, column: i32| {
                f64::from(bits >> (3 * row + column) & 1) + gap * f64::from(row)
            };
            let table: Vec<_> = (0..3)
                .map(|row| (0..3).map(|column| value(row, column)).collect())
                .collect();
            for test in all_tests(&table).into_iter().flatten() {
                let Estimate { value, low, high } = test.effect;
                let inside = low <= value + 1e-12 && value <= high + 1e-12;
                assert!(
                    inside && low < high && (high - low).is_finite(),
                    "{test:?} of {table:?}"
                );
                assert!((0. ..=1.).contains(&test.p), "{test:?} of {table:?}");
            }
        }
    }
}
