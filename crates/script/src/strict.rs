//! Mistakes that Rhai lets pass, and that would turn a dealer's rule off without a word.

use rhai::{Engine, EvalAltResult, ImmutableString};

use crate::Settings;

type Refusal = Result<bool, Box<EvalAltResult>>;

/// Rhai calls it false that `3 < ()`, and that `3 < "50"`.
pub(crate) fn refuse_mixed_comparisons(engine: &mut Engine) {
    let unset = || -> Refusal {
        Err("a number is compared with a value that was never set; check its name, or give a default with ??".into())
    };
    let text = |text: ImmutableString| -> Refusal {
        Err(
            format!("a number is compared with the text {text:?}; write a number without quotes")
                .into(),
        )
    };
    // Otherwise Rhai answers before it looks for the functions below.
    engine.set_fast_operators(false);
    for sign in ["<", "<=", ">", ">="] {
        engine
            .register_fn(sign, move |_: i64, (): ()| unset())
            .register_fn(sign, move |(): (), _: i64| unset());
    }
    for sign in ["<", "<=", ">", ">=", "==", "!="] {
        engine
            .register_fn(sign, move |_: i64, other: ImmutableString| text(other))
            .register_fn(sign, move |other: ImmutableString, _: i64| text(other));
    }
}

/// A setting that `code` reads and lacks, and the one it was given and never reads, if the two are
/// spelt almost alike. A default after `??` would hide that.
pub(crate) fn misspelt_setting<'a>(
    code: &'a str,
    settings: &'a Settings,
) -> Option<(&'a str, &'a str)> {
    let name = |rest: &'a str| {
        rest.split(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
    };
    let read: Vec<_> = code.split("settings.").skip(1).filter_map(name).collect();
    let mut lacking = read.iter().filter(|name| !settings.contains_key(**name));
    lacking.find_map(|&name| {
        let mut unread = settings
            .keys()
            .filter(|given| !read.contains(&given.as_str()));
        let alike =
            unread.find(|given| strsim::normalized_damerau_levenshtein(name, given) >= 0.75);
        Some((name, alike?.as_str()))
    })
}
