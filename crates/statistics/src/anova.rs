//! Analysis of variance for any factorial design, of values and of ranks.

use crate::design::contrasts;
use crate::distribution::f_above;
use crate::sample::{Noise, columns, cross_products, dot, mean, variance};
use crate::{Design, Method, Result, Term, Test, noncentral};
use crate::{friedman, kruskal_wallis, mann_whitney, wilcoxon};

/// Every term's F test, with type III sums of squares, Greenhouse and Geisser's correction and
/// partial eta squared. One factor with groups of unequal size gets Welch's F, since unequal
/// variances would then mislead the classic one.
pub fn anova(design: &Design) -> Result<Vec<Term>> {
    let noise = design.check()?;
    let unequal = design
        .groups
        .iter()
        .any(|group| group.len() != design.groups[0].len());
    let method = match (design.between.len(), design.within.len()) {
        (0, _) => Method::RmAnova,
        (1, 0) if unequal => Method::WelchAnova,
        (_, 0) => Method::Anova,
        _ => Method::MixedAnova,
    };
    Ok(design.terms(|between, within| {
        let classic = Scores::of(design, between, within).classic(method, noise)?;
        match design.levels() {
            Some(groups) if unequal => Ok(welch(&groups, noise)?.replace_in(classic)),
            _ => Ok(classic),
        }
    }))
}

/// The terms of [`anova`], tested by ranks: by the classic test if there is one factor, and by
/// Brunner's ANOVA-type statistic if there are more.
pub fn rank_anova(design: &Design) -> Result<Vec<Term>> {
    let noise = design.check()?;
    if let Some(levels) = design.levels() {
        return Ok(design.terms(|between, _| match (between, &levels[..]) {
            ([], [a, b]) => wilcoxon(a, b),
            ([], _) => friedman(&design.groups[0]),
            (_, [a, b]) => mann_whitney(a, b),
            _ => kruskal_wallis(&levels),
        }));
    }
    let ranked = design.ranked(noise);
    let noise = ranked.check()?;
    Ok(design.terms(|between, within| {
        let scores = Scores::of(&ranked, between, within);
        let classic = scores.classic(Method::RankAnova, noise)?;
        Ok(scores.anova_type().replace_in(classic))
    }))
}

struct Ratio {
    f: f64,
    df1: f64,
    df2: f64,
}

impl Ratio {
    /// This F as the test, beside the classic effect size.
    fn replace_in(self, classic: Test) -> Test {
        Test {
            statistic: self.f,
            df1: Some(self.df1),
            df2: Some(self.df2),
            p: f_above(self.f, self.df1, self.df2),
            epsilon: None,
            ..classic
        }
    }
}

/// What a term's test needs of the participants' scores on its contrasts within.
struct Scores {
    /// The term's contrasts of groups.
    between: Vec<Vec<f64>>,
    sizes: Vec<f64>,
    /// By score, then group.
    means: Vec<Vec<f64>>,
    /// Each group's cross products of the scores.
    products: Vec<Vec<f64>>,
}

impl Scores {
    fn of(design: &Design, between: &[usize], within: &[usize]) -> Self {
        let within = contrasts(&design.within, within);
        let (mut means, mut products) = (Vec::new(), Vec::new());
        for group in &design.groups {
            let score = |weights: &Vec<f64>| group.iter().map(|row| dot(row, weights)).collect();
            let scores: Vec<Vec<f64>> = within.iter().map(score).collect();
            means.push(scores.iter().map(|score| mean(score)).collect());
            products.push(cross_products(&scores));
        }
        Self {
            between: contrasts(&design.between, between),
            sizes: design
                .groups
                .iter()
                .map(|group| group.len() as f64)
                .collect(),
            means: columns(&means),
            products,
        }
    }

    fn trace(&self, matrix: &[f64]) -> f64 {
        matrix.iter().step_by(self.means.len() + 1).sum()
    }

    /// The sum of the squared contrasts of the means.
    fn squares(&self, contrasts: &[Vec<f64>]) -> f64 {
        let all = contrasts
            .iter()
            .flat_map(|row| self.means.iter().map(|means| dot(row, means)));
        all.map(|contrast| contrast * contrast).sum()
    }

    /// The contrasts, remade so that their estimates are independent and have a participant's
    /// variance. Their squares then add up to the type III sum of squares.
    fn independent_contrasts(&self) -> Vec<Vec<f64>> {
        let covariance = |a: &[f64], b: &[f64]| -> f64 {
            a.iter()
                .zip(b)
                .zip(&self.sizes)
                .map(|((a, b), n)| a * b / n)
                .sum()
        };
        let mut done: Vec<Vec<f64>> = Vec::new();
        for mut row in self.between.iter().cloned() {
            for earlier in &done {
                let shared = covariance(&row, earlier);
                row.iter_mut()
                    .zip(earlier)
                    .for_each(|(x, e)| *x -= shared * e);
            }
            let length = covariance(&row, &row).sqrt();
            done.push(row.iter().map(|x| x / length).collect());
        }
        done
    }

    fn classic(&self, method: Method, noise: Noise) -> Result<Test> {
        let pooled: Vec<f64> = columns(&self.products)
            .iter()
            .map(|cell| cell.iter().sum())
            .collect();
        let (n, scores) = (self.sizes.iter().sum::<f64>(), self.means.len() as f64);
        let df1 = self.between.len() as f64 * scores;
        let df2 = (n - self.sizes.len() as f64) * scores;
        let error = noise.exceeded_by(self.trace(&pooled) / df2)?;
        let f = self.squares(&self.independent_contrasts()) / df1 / error;
        let epsilon = self.trace(&pooled).powi(2) / (scores * dot(&pooled, &pooled));
        let (df1, df2) = (df1 * epsilon, df2 * epsilon);
        Ok(Test {
            method,
            statistic: f,
            df1: Some(df1),
            df2: Some(df2),
            p: f_above(f, df1, df2),
            effect: noncentral::eta_squared(f, df1, df2),
            n: n as usize,
            epsilon: (scores > 1.).then_some(epsilon),
        })
    }

    /// Brunner, Dette and Munk's statistic, which pools no variances. Some score must vary.
    fn anova_type(&self) -> Ratio {
        let weights = columns(&self.between);
        let to_error = |group: usize| 1. / (self.sizes[group] * (self.sizes[group] - 1.));
        let (mut error, mut spread, mut uncertainty) = (0., 0., 0.);
        for (g, own) in self.products.iter().enumerate() {
            error += dot(&weights[g], &weights[g]) * self.trace(own) * to_error(g);
            for (h, other) in self.products.iter().enumerate() {
                let weight = dot(&weights[g], &weights[h]).powi(2) * to_error(g) * to_error(h);
                let part = weight * dot(own, other);
                spread += part;
                if g == h {
                    uncertainty += part / (self.sizes[g] - 1.);
                }
            }
        }
        Ratio {
            f: self.squares(&self.between) / error,
            df1: error * error / spread,
            df2: error * error / uncertainty,
        }
    }
}

fn welch(groups: &[Vec<f64>], noise: Noise) -> Result<Ratio> {
    let precision = |group: &Vec<f64>| Ok(group.len() as f64 / noise.exceeded_by(variance(group))?);
    let weights = groups.iter().map(precision).collect::<Result<Vec<f64>>>()?;
    let means: Vec<f64> = groups.iter().map(|group| mean(group)).collect();
    let (k, total) = (groups.len() as f64, weights.iter().sum::<f64>());
    let middle = dot(&weights, &means) / total;
    let (mut squares, mut uncertainty) = (0., 0.);
    for ((group, weight), mean) in groups.iter().zip(&weights).zip(&means) {
        squares += weight * (mean - middle).powi(2);
        uncertainty += (1. - weight / total).powi(2) / (group.len() - 1) as f64 / (k * k - 1.);
    }
    Ok(Ratio {
        f: squares / (k - 1.) / (1. + 2. * (k - 2.) * uncertainty),
        df1: k - 1.,
        df2: 1. / (3. * uncertainty),
    })
}
