//! The result of one test, and its sentence in APA style.

use fourfive_statistics::{self as statistics, Test};

use crate::{
    figure::{Measure, rounded},
    words::counted,
};

const ALPHA: f64 = 0.05;

#[derive(Clone, Copy)]
pub(super) struct Tested {
    pub(super) test: Test,
    /// By Holm's method, if it is one of a family.
    pub(super) p_adjusted: Option<f64>,
}

#[derive(Clone)]
pub(crate) struct Finding {
    /// The measure's name.
    pub(super) measure: String,
    pub(super) label: String,
    /// What is compared.
    pub(super) term: String,
    /// Or the sentence that says why there is none.
    pub(super) tested: Result<Tested, String>,
    /// Only beside a result in `tested`.
    pub(super) by_ranks: Option<Tested>,
    /// How many participants lack a value that the test needs.
    pub(super) left_out: usize,
    /// What to say of a significant positive effect, of a negative one, and otherwise.
    claims: [String; 3],
    scope: String,
}

impl Finding {
    pub(super) fn new(
        measure: &Measure,
        term: &str,
        claims: [String; 3],
        test: statistics::Result<Test>,
        by_ranks: Option<statistics::Result<Test>>,
    ) -> Self {
        let tested = |test| Tested {
            test,
            p_adjusted: None,
        };
        Self {
            by_ranks: by_ranks
                .and_then(|by_ranks| test.and(by_ranks).ok())
                .map(tested),
            tested: test.map(tested).map_err(|why| why.to_string()),
            claims,
            ..Self::refused(measure, term, "")
        }
    }

    pub(super) fn refused(measure: &Measure, term: &str, why: &str) -> Self {
        Self {
            measure: measure.name.clone(),
            label: measure.label.clone(),
            term: term.to_owned(),
            tested: Err(why.to_owned()),
            by_ranks: None,
            left_out: 0,
            claims: Default::default(),
            scope: String::new(),
        }
    }

    pub(super) fn leaving_out(self, left_out: usize) -> Self {
        Self { left_out, ..self }
    }

    /// Marks it as being about only some of the data.
    pub(crate) fn limit_to(&mut self, scope: &str) {
        self.term = format!("{} ({scope})", self.term).trim_start().to_owned();
        self.scope += &format!(" ({scope})");
    }

    pub(crate) const fn has_numbers(&self) -> bool {
        self.tested.is_ok()
    }

    /// The beginning of its sentence, as plain text.
    pub(crate) fn words(&self) -> String {
        let label = match self.label.ends_with(['.', '?', '!', ':']) {
            true => format!("“{}”", self.label),
            false => self.label.clone(),
        };
        match &self.tested {
            Ok(tested) => {
                let claim = match tested.p_adjusted.unwrap_or(tested.test.p) < ALPHA {
                    true => usize::from(tested.test.effect.value < 0.0),
                    false => 2,
                };
                format!("{label}{}: {}", self.scope, self.claims[claim])
            }
            Err(why) if self.term.is_empty() => format!("{label}: {why}"),
            Err(why) => format!("{label}, {}: {why}", self.term),
        }
    }

    /// The rest of it, as HTML that holds nothing that a user wrote.
    pub(crate) fn numbers(&self) -> String {
        let mut html = String::new();
        if let Ok(tested) = &self.tested {
            let test = &tested.test;
            html = format!(
                ", {}, {}, 95% CI {} ({}",
                tested.html(),
                effect(test, italic),
                interval(test),
                test.method.title()
            );
            if let Some(epsilon) = test.epsilon {
                html += &format!(", Greenhouse-Geisser ε = {}", bounded(epsilon));
            }
            html += &format!(", <i>n</i> = {}", test.n);
            if let Some(ranks) = &self.by_ranks {
                let test = &ranks.test;
                html += &format!(
                    "; {}, {}, {}, 95% CI {}",
                    test.method.title(),
                    ranks.html(),
                    effect(test, italic),
                    interval(test)
                );
            }
            html += ").";
        }
        if self.left_out > 0 {
            let people = counted(self.left_out, "participant");
            html += &format!(" This leaves out {people} for lack of a value.");
        }
        html.replace(" = ", "\u{a0}=\u{a0}")
    }
}

impl Tested {
    fn html(&self) -> String {
        let name = italic(if self.p_adjusted.is_some() {
            "p_Holm"
        } else {
            "p"
        });
        let p = match self.p() {
            p if p.starts_with('.') => format!("= {p}"),
            p => p.replace('<', "&lt;").replace('>', "&gt;"),
        };
        format!("{}, {name} {p}", statistic(&self.test, italic))
    }

    /// The adjusted one, if there is one.
    pub(super) fn p(&self) -> String {
        match self.p_adjusted.unwrap_or(self.test.p) {
            ..0.001 => "<\u{a0}.001".into(),
            0.9995.. => ">\u{a0}.999".into(),
            p => format!("{p:.3}").replacen("0.", ".", 1),
        }
    }
}

/// Corrects a family of tests, and apart from them their counterparts by ranks.
pub(crate) fn holm(mut family: Vec<Finding>) -> Vec<Finding> {
    let adjust = |tests: Vec<&mut Tested>| {
        let adjusted = statistics::holm(&Vec::from_iter(tests.iter().map(|one| one.test.p)));
        for (tested, p) in tests.into_iter().zip(adjusted) {
            tested.p_adjusted = Some(p);
        }
    };
    if family.len() > 1 {
        adjust(
            family
                .iter_mut()
                .filter_map(|one| one.tested.as_mut().ok())
                .collect(),
        );
        adjust(
            family
                .iter_mut()
                .filter_map(|one| one.by_ranks.as_mut())
                .collect(),
        );
    }
    family
}

/// `t(11) = 2.31`, with its symbol as `set` writes it.
pub(super) fn statistic(test: &Test, set: fn(&str) -> String) -> String {
    let df = |df: f64| rounded(df).trim_end_matches(".00").to_owned();
    let all: Vec<_> = test.df1.into_iter().chain(test.df2).map(df).collect();
    let df = if all.is_empty() {
        String::new()
    } else {
        format!("({})", all.join(", "))
    };
    format!(
        "{}{df} = {}",
        set(test.method.symbol()),
        rounded(test.statistic)
    )
}

pub(super) fn effect(test: &Test, set: fn(&str) -> String) -> String {
    format!(
        "{} = {}",
        set(test.method.effect_symbol()),
        size(test, test.effect.value)
    )
}

pub(super) fn interval(test: &Test) -> String {
    format!(
        "[{}, {}]",
        size(test, test.effect.low),
        size(test, test.effect.high)
    )
}

fn size(test: &Test, value: f64) -> String {
    if test.method.effect_is_bounded() {
        bounded(value)
    } else {
        rounded(value)
    }
}

/// A number that cannot pass 1 has no leading zero.
fn bounded(value: f64) -> String {
    rounded(value).replacen("0.", ".", 1)
}

/// Latin symbols are in italics, and what follows `_` is a subscript.
fn italic(symbol: &str) -> String {
    let (letter, below) = symbol.split_once('_').unwrap_or((symbol, ""));
    let letter = if letter.is_ascii() {
        format!("<i>{letter}</i>")
    } else {
        letter.to_owned()
    };
    if below.is_empty() {
        letter
    } else {
        format!("{letter}<sub>{below}</sub>")
    }
}
