//! The language that every script is written in, and its limits.

use std::cell::Cell;

use rhai::{
    Array, Dynamic, Engine, Map,
    packages::{
        ArithmeticPackage, BasicArrayPackage, BasicIteratorPackage, BasicMapPackage,
        BasicMathPackage, BasicStringPackage, LogicPackage, MoreStringPackage, Package,
    },
};

/// In one call from outside.
pub(crate) const MOST_STEPS: u64 = 100_000;
/// Of functions within functions. With the depth of expressions, it bounds the stack.
pub(crate) const MOST_CALLS: usize = 12;
/// In one value, with all that it holds.
pub(crate) const MOST_ITEMS: usize = 4096;
/// Of text in one value, with all that it holds.
pub(crate) const MOST_BYTES: usize = 16 << 10;
const DEEPEST_EXPRESSION: usize = 64;
const DEEPEST_VALUE: usize = 32;
const STEPS_BETWEEN_LOOKS: u64 = 500;
const DEEPEST_KEPT_VALUE: usize = 8;

thread_local! {
    /// Rhai's own count loses the steps of a closure, so that a loop around one could run for hours.
    static STEPS: Cell<u64> = const { Cell::new(0) };
    /// The step from which depths are next measured.
    static NEXT_LOOK: Cell<u64> = const { Cell::new(0) };
}

/// Comes before each use of an [`engine`].
pub(crate) fn reset_steps() {
    STEPS.set(0);
    NEXT_LOOK.set(STEPS_BETWEEN_LOOKS);
}

/// Whether the call under way has taken [`MOST_STEPS`]. Rhai stops it a little later, but forgets
/// the line. An error that is raised in between keeps its line.
pub(crate) fn is_out_of_steps() -> bool {
    STEPS.get() > MOST_STEPS
}

/// Now and then, whether `values` are shallow enough. Rhai copies a value by recursion, so a loop
/// that puts a list inside itself would use up the stack before it met another limit.
pub(crate) fn check_depths<'a>(
    mut values: impl Iterator<Item = &'a Dynamic>,
) -> Result<(), String> {
    if STEPS.get() < NEXT_LOOK.get() {
        return Ok(());
    }
    NEXT_LOOK.set(STEPS.get() + STEPS_BETWEEN_LOOKS);
    if values.any(|value| is_deeper(value, DEEPEST_VALUE)) {
        return Err(format!("lists or maps are more than {DEEPEST_VALUE} deep"));
    }
    Ok(())
}

fn is_deeper(value: &Dynamic, depth: usize) -> bool {
    let inner = |item: &Dynamic| depth == 0 || is_deeper(item, depth - 1);
    // A captured value may be locked.
    if value.is_shared() {
        false
    } else if let Some(list) = value.read_lock::<Array>() {
        list.iter().any(inner)
    } else if let Some(map) = value.read_lock::<Map>() {
        map.values().any(inner)
    } else {
        false
    }
}

/// An engine with no way to reach a clock, a file or the terminal. Every limit is set here,
/// because Rhai's defaults differ between builds.
pub(crate) fn engine() -> Engine {
    let mut engine = Engine::new_raw();
    // Rhai's core package is left out: it can sleep.
    for package in [
        ArithmeticPackage::new().as_shared_module(),
        BasicArrayPackage::new().as_shared_module(),
        BasicIteratorPackage::new().as_shared_module(),
        BasicMapPackage::new().as_shared_module(),
        BasicMathPackage::new().as_shared_module(),
        BasicStringPackage::new().as_shared_module(),
        LogicPackage::new().as_shared_module(),
        MoreStringPackage::new().as_shared_module(),
    ] {
        engine.register_global_module(package);
    }
    for word in ["eval", "print", "debug", "curry"] {
        engine.disable_symbol(word);
    }
    engine
        .on_progress(|_| {
            STEPS.set(STEPS.get() + 1);
            (STEPS.get() > MOST_STEPS + 1000).then_some(Dynamic::UNIT)
        })
        .set_max_call_levels(MOST_CALLS)
        .set_max_expr_depths(DEEPEST_EXPRESSION, DEEPEST_EXPRESSION)
        .set_max_variables(256)
        .set_max_array_size(MOST_ITEMS)
        .set_max_map_size(MOST_ITEMS)
        .set_max_string_size(MOST_BYTES)
        // Threads would wait for each other at a shared table of strings.
        .set_max_strings_interned(0);
    engine
}

/// Whether `value` may outlast a call: it is plain data, so that a copy shares nothing with it,
/// and it is within the limits, which Rhai does not apply to every way of growing.
pub(crate) fn check_kept(value: &Dynamic) -> Result<(), String> {
    let (mut items, mut bytes) = (0, 0);
    measure(value, 0, &mut items, &mut bytes)?;
    if items > MOST_ITEMS || bytes > MOST_BYTES {
        return Err(format!(
            "holds more than {MOST_ITEMS} items or {MOST_BYTES} bytes of text"
        ));
    }
    Ok(())
}

fn measure(
    value: &Dynamic,
    depth: usize,
    items: &mut usize,
    bytes: &mut usize,
) -> Result<(), String> {
    if depth > DEEPEST_KEPT_VALUE {
        return Err(format!(
            "has lists or maps more than {DEEPEST_KEPT_VALUE} deep"
        ));
    }
    if let Ok(text) = value.as_immutable_string_ref() {
        *bytes += text.len();
    } else if let Some(list) = value.read_lock::<Array>() {
        *items += list.len();
        for item in list.iter() {
            measure(item, depth + 1, items, bytes)?;
        }
    } else if let Some(map) = value.read_lock::<Map>() {
        *items += map.len();
        for (name, item) in map.iter() {
            *bytes += name.len();
            measure(item, depth + 1, items, bytes)?;
        }
    } else if !(value.is_int() || value.is_bool() || value.is_char() || value.is_unit()) {
        return Err("can hold only numbers, text, true, false, lists and maps".into());
    }
    Ok(())
}
