//! What went wrong in a script, in a researcher's words.

use std::fmt;

use rhai::{Dynamic, EvalAltResult, ParseError, ParseErrorType};

use crate::sandbox::{MOST_BYTES, MOST_CALLS, MOST_ITEMS, MOST_STEPS};

/// A mistake in a script. It is written as `NAME:LINE: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ScriptError {
    /// The script's name.
    pub name: String,
    /// The line, from 1, unless the mistake is of the whole file.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.name, self.cause),
            None => write!(f, "{}: {}", self.name, self.cause),
        }
    }
}

impl ScriptError {
    pub(crate) fn new(name: &str, line: Option<usize>, cause: impl Into<String>) -> Self {
        Self {
            name: name.to_owned(),
            line,
            cause: cause.into(),
        }
    }

    pub(crate) fn parsing(name: &str, text: &str, error: &ParseError) -> Self {
        let line = error
            .1
            .line()
            .map(|line| line.min(text.lines().count()).max(1));
        let code = line
            .and_then(|line| text.lines().nth(line - 1))
            .unwrap_or("");
        let code = code.split("//").next().unwrap_or(code);
        let is_fraction = |three: &[u8]| matches!(three, [b'0'..=b'9', b'.', b'0'..=b'9']);
        let said = error.0.to_string();
        let cause = if code.contains(['“', '”', '„', '‘', '’']) {
            "curly quotes do not mark text; write \"I\" with straight ones".into()
        } else if code.as_bytes().windows(3).any(is_fraction) {
            "scripts have whole numbers only; for a chance of 0.25, write game.random(100) < 25"
                .into()
        } else if said.contains("'print'") || said.contains("'debug'") {
            "a script cannot print; record a value with game.note(name, value)".into()
        } else if matches!(code.split_whitespace().next(), Some("function" | "def")) {
            "a function begins with fn, as in fn deal(game) { ... }".into()
        } else if code.trim_start().starts_with('#') && said.contains("'#'") {
            "a comment begins with //".into()
        } else if *error.0 == ParseErrorType::ExprTooDeep {
            "this is nested too deeply; use `switch`, or split it into steps".into()
        } else {
            lower_first(&said)
        };
        Self::new(name, line, cause)
    }

    /// `line` stands in where Rhai knows none.
    pub(crate) fn running(name: &str, mut line: Option<usize>, mut error: EvalAltResult) -> Self {
        while let EvalAltResult::ErrorInFunctionCall(_, _, inner, at) = error {
            line = at.line().or(line);
            error = *inner;
        }
        line = error.take_position().line().or(line);
        let cause = match error {
            EvalAltResult::ErrorRuntime(thrown, _) if !thrown.is_unit() => {
                thrown.to_string().chars().take(300).collect()
            }
            EvalAltResult::ErrorTerminated(..) => out_of_steps(),
            EvalAltResult::ErrorStackOverflow(_) => {
                format!("functions call each other more than {MOST_CALLS} deep")
            }
            EvalAltResult::ErrorDataTooLarge(..) => {
                format!(
                    "a value is too large: the limit is {MOST_ITEMS} items and {MOST_BYTES} bytes of text"
                )
            }
            EvalAltResult::ErrorFunctionNotFound(call, _) => {
                let call = call
                    .replace("&str | ImmutableString | String", "text")
                    .replace("i64", "number");
                let hint = if call.contains("(()") || call.contains(", ()") {
                    "; () stands for a value that was never set"
                } else {
                    ""
                };
                format!("there is no function {call}{hint}")
            }
            EvalAltResult::ErrorVariableNotFound(variable, _) => {
                format!(
                    "variable not found: {variable}; a variable begins with `let`, and a letter stands in quotes"
                )
            }
            EvalAltResult::ErrorDotExpr(said, _) if said.contains("'length'") => {
                "the length of a list is its .len".into()
            }
            EvalAltResult::ErrorUnboundThis(_) => {
                "this function has no `this`; call it as this.name(...)".into()
            }
            EvalAltResult::ErrorDataRace(..) => {
                "a closure uses the variable that it is called on; use a `for` loop".into()
            }
            other => lower_first(&other.to_string()),
        };
        Self::new(name, line, cause)
    }
}

pub(crate) fn out_of_steps() -> String {
    format!("stopped after too many operations ({MOST_STEPS} steps); is this an endless loop?")
}

fn lower_first(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .map(|first| first.to_ascii_lowercase())
        .into_iter()
        .chain(letters)
        .collect()
}

/// A value as a message names it.
pub(crate) fn describe(value: &Dynamic) -> String {
    if value.is_unit() {
        "nothing".into()
    } else if value.is_array() {
        "a list".into()
    } else if value.is_map() {
        "a map".into()
    } else if value.is_string() || value.is_char() {
        format!(
            "{:?}",
            value.to_string().chars().take(40).collect::<String>()
        )
    } else if value.is_int() || value.is_bool() {
        value.to_string()
    } else {
        "another kind of value".into()
    }
}
