//! Significance tests, effect sizes and intervals, from plain numbers.
//!
//! ```
//! let test = fourfive_statistics::paired_t(&[12., 15., 11., 19.], &[10., 11., 10., 14.])?;
//! assert_eq!(test.df1, Some(3.));
//! assert!(test.p < 0.05);
//! # Ok::<(), fourfive_statistics::Refusal>(())
//! ```
//!
//! `rows` hold a row for each participant, with a value for each condition. `groups` hold a list
//! for each group, with a value for each participant. Differences are `a` minus `b`, tests are
//! two-sided, and intervals are of 95%. The manual's page on statistics states the methods.

mod anova;
mod contrast;
mod correlation;
mod design;
mod distribution;
mod holm;
mod interval;
mod noncentral;
mod outcome;
mod rank;
mod sample;
mod trend;

pub use anova::{anova, rank_anova};
pub use contrast::{
    between_contrast, between_rank_contrast, paired_t, welch_t, within_contrast,
    within_rank_contrast,
};
pub use correlation::{cronbach_alpha, rm_correlation};
pub use design::{Design, Term};
pub use holm::holm;
pub use interval::{mean_interval, wilson_interval, within_intervals};
pub use outcome::{Estimate, Method, Refusal, Result, Test};
pub use rank::{friedman, kruskal_wallis, mann_whitney, wilcoxon};
pub use trend::{Game, Trend, trend};
