//! Ways to get better: finesse, a review of a game, and positions as fumen.

mod finesse;
mod fumen;
mod review;

pub use self::{
    finesse::{Finesse, FinesseFault, Press},
    fumen::ParseFumenError,
    review::{Judge, Moment, Verdict},
};
