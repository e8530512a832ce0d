//! What each operator and function does. None is Rhai's own, so no upgrade changes a result.

use std::cmp::Ordering;

use rhai::{Array, Dynamic, Engine, EvalAltResult, OptimizationLevel};

use super::number::Number;
use crate::error::describe;

type Outcome<T> = Result<T, Box<EvalAltResult>>;
type Binary = fn(Number, Number) -> Result<Number, String>;
type Unary = fn(Number) -> Number;
type Test = fn(Ordering) -> bool;

/// It has no package, and an expression has no loop, so every one ends soon.
pub(super) fn engine() -> Engine {
    let mut engine = Engine::new_raw();
    engine
        .set_fast_operators(false)
        .set_optimization_level(OptimizationLevel::None)
        .set_max_expr_depths(64, 64)
        .set_max_strings_interned(0);
    let binary: [(&str, Binary); 7] = [
        ("+", Number::plus),
        ("-", Number::minus),
        ("*", Number::times),
        ("/", Number::over),
        ("%", Number::modulo),
        ("min", |a, b| Ok(if a.compare(b)?.is_le() { a } else { b })),
        ("max", |a, b| Ok(if a.compare(b)?.is_ge() { a } else { b })),
    ];
    for (sign, apply) in binary {
        engine.register_fn(sign, move |a: Dynamic, b: Dynamic| -> Outcome<Dynamic> {
            let both = number(sign, &a)?.zip(number(sign, &b)?);
            let result = both.map(|(a, b)| apply(a, b)).transpose()?;
            Ok(result.map_or(Dynamic::UNIT, Dynamic::from))
        });
    }
    let unary: [(&str, Unary); 5] = [
        ("-", Number::negated),
        ("abs", Number::abs),
        ("round", Number::round),
        ("floor", Number::floor),
        ("ceiling", Number::ceiling),
    ];
    for (sign, apply) in unary {
        engine.register_fn(sign, move |a: Dynamic| -> Outcome<Dynamic> {
            Ok(number(sign, &a)?
                .map(apply)
                .map_or(Dynamic::UNIT, Dynamic::from))
        });
    }
    let tests: [(&str, Test); 4] = [
        ("<", Ordering::is_lt),
        ("<=", Ordering::is_le),
        (">", Ordering::is_gt),
        (">=", Ordering::is_ge),
    ];
    for (sign, holds) in tests {
        engine.register_fn(sign, move |a: Dynamic, b: Dynamic| -> Outcome<bool> {
            let both = number(sign, &a)?.zip(number(sign, &b)?);
            Ok(both
                .map(|(a, b)| a.compare(b))
                .transpose()?
                .is_some_and(holds))
        });
    }
    engine
        .register_fn("==", |a: Dynamic, b: Dynamic| equal(&a, &b))
        .register_fn("!=", |a: Dynamic, b: Dynamic| equal(&a, &b).map(|is| !is))
        .register_fn("!", |is: bool| !is)
        .register_fn("contains", |all: Dynamic, one: Dynamic| {
            contains(&all, &one)
        });
    engine
}

fn kind(value: &Dynamic) -> String {
    match value {
        _ if value.is::<Number>() => "a number".into(),
        _ if value.is_string() => "text".into(),
        _ => describe(value),
    }
}

/// `None` if `value` is nothing.
fn number(sign: &str, value: &Dynamic) -> Outcome<Option<Number>> {
    match value.clone().try_cast() {
        None if !value.is_unit() => {
            Err(format!("{sign} takes numbers, not {}", kind(value)).into())
        }
        number => Ok(number),
    }
}

fn equal(a: &Dynamic, b: &Dynamic) -> Outcome<bool> {
    fn both<T: PartialEq + Clone + Send + Sync + 'static>(
        a: &Dynamic,
        b: &Dynamic,
    ) -> Option<bool> {
        Some(a.clone().try_cast::<T>()? == b.clone().try_cast::<T>()?)
    }
    if a.is_unit() || b.is_unit() {
        return Ok(a.is_unit() && b.is_unit());
    }
    let same = both::<Number>(a, b)
        .or(both::<String>(a, b))
        .or(both::<bool>(a, b));
    same.ok_or_else(|| format!("it compares {} with {}", kind(a), kind(b)).into())
}

fn contains(all: &Dynamic, one: &Dynamic) -> Outcome<bool> {
    let text = |value: &Dynamic| value.clone().try_cast::<String>();
    if let Some(items) = all.read_lock::<Array>() {
        return items
            .iter()
            .try_fold(false, |found, item| Ok(found || equal(item, one)?));
    }
    match text(all).zip(text(one)) {
        Some((all, one)) => Ok(all.contains(&one)),
        None if all.is_unit() || one.is_unit() => Ok(false),
        None => Err(format!("it looks for {} in {}", kind(one), kind(all)).into()),
    }
}
