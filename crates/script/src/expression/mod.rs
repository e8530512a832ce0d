//! One-line expressions over named facts, such as `answers.age >= 18`.
//!
//! Rhai gives the grammar. The words, the numbers and the operators are our own, and tests pin the
//! rest, so an expression in an old log keeps its value.

mod number;
mod operators;
mod tokens;

use std::sync::LazyLock;

use rhai::{AST, Array, Dynamic, Engine, EvalAltResult, ParseErrorType, Scope};
use serde::{Deserialize, Serialize};

use self::{number::Number, tokens::Token};

const MOST_TOKENS: usize = 200;
const COMPARISONS: [&str; 8] = ["==", "!=", "<", "<=", ">", ">=", "in", "!in"];
const ARITHMETIC: [&str; 6] = ["+", "-", "*", "/", "%", "??"];

static ENGINE: LazyLock<Engine> = LazyLock::new(operators::engine);

/// One thing that is known, such as an answer or a score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Fact {
    /// There is no value, as for a question that was left out.
    Nothing,
    /// Yes or no.
    Bool(bool),
    /// A number.
    Number(f64),
    /// A text.
    Text(String),
    /// Several texts.
    List(Vec<String>),
}

/// An expression whose syntax is sound.
///
/// ```
/// use fourfive_script::{Expression, Fact};
///
/// let expression = Expression::new("answers.hours > 2")?;
/// assert_eq!(expression.evaluate(|_| Fact::Number(2.5))?, Fact::Bool(true));
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Debug)]
pub struct Expression {
    tokens: Vec<Token>,
    /// Each name and literal is a variable in it, called after its token's place.
    ast: AST,
}

impl Expression {
    /// Reads `text`, or says what is wrong with it.
    pub fn new(text: &str) -> Result<Self, String> {
        let tokens = tokens::read(text)?;
        if !(1..=MOST_TOKENS).contains(&tokens.len()) {
            return Err(format!(
                "an expression has 1 to {MOST_TOKENS} names, values and signs"
            ));
        }
        let word = |(place, token): (usize, &Token)| match token {
            Token::Sign(sign) => (*sign).to_owned(),
            _ => variable(place),
        };
        let words: Vec<_> = tokens.iter().enumerate().map(word).collect();
        let code = words.join(" ").replace("( )", "()");
        let ast = ENGINE
            .compile_expression(code)
            .map_err(|error| match *error.0 {
                ParseErrorType::ExprTooDeep => "it is nested too deeply",
                _ => "a value, an operator or a bracket is missing or out of place",
            })?;
        Ok(Self { tokens, ast })
    }

    /// The names that it uses, such as `answers.age`.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().filter_map(|token| match token {
            Token::Name(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// Whether it says, with `??`, what stands in for a missing value.
    pub fn has_default(&self) -> bool {
        self.tokens.contains(&Token::Sign("??"))
    }

    /// Each name that is compared directly with a written value, with the operator and that value.
    pub fn comparisons(&self) -> Vec<(&str, &'static str, &Fact)> {
        let is_arithmetic = |at: Option<usize>| {
            let token = at.and_then(|at| self.tokens.get(at));
            matches!(token, Some(Token::Sign(sign)) if ARITHMETIC.contains(sign))
        };
        let mut found = Vec::new();
        for (at, three) in self.tokens.windows(3).enumerate() {
            let Token::Sign(sign) = three[1] else {
                continue;
            };
            if !COMPARISONS.contains(&sign)
                || is_arithmetic(at.checked_sub(1))
                || is_arithmetic(Some(at + 3))
            {
                continue;
            }
            match (&three[0], &three[2]) {
                (Token::Name(name), Token::Literal(value))
                | (Token::Literal(value), Token::Name(name)) => {
                    found.push((name.as_str(), sign, value));
                }
                (Token::Name(name), Token::Sign("[")) => {
                    let items = self.tokens[at + 3..].iter();
                    for item in items.take_while(|item| **item != Token::Sign("]")) {
                        if let Token::Literal(value) = item {
                            found.push((name.as_str(), "==", value));
                        }
                    }
                }
                _ => {}
            }
        }
        found
    }

    /// Its value, where `fact` gives that of each name.
    pub fn evaluate(&self, fact: impl Fn(&str) -> Fact) -> Result<Fact, String> {
        let mut scope = Scope::new();
        for (place, token) in self.tokens.iter().enumerate() {
            let value = match token {
                Token::Name(name) => fact(name),
                Token::Literal(value) => value.clone(),
                Token::Sign(_) => continue,
            };
            scope.push_dynamic(variable(place), to_dynamic(value)?);
        }
        let value = ENGINE.eval_ast_with_scope::<Dynamic>(&mut scope, &self.ast);
        let value = value.map_err(|error| cause(&error))?;
        Ok(if let Some(number) = value.clone().try_cast::<Number>() {
            Fact::Number(number.to_f64())
        } else if let Ok(is) = value.as_bool() {
            Fact::Bool(is)
        } else if value.is_unit() {
            Fact::Nothing
        } else {
            Fact::Text(value.into_string().map_err(|_| "it gives a list")?)
        })
    }
}

fn variable(place: usize) -> String {
    format!("v{place}")
}

fn to_dynamic(fact: Fact) -> Result<Dynamic, String> {
    Ok(match fact {
        Fact::Nothing => Dynamic::UNIT,
        Fact::Bool(is) => is.into(),
        Fact::Number(number) => Dynamic::from(Number::from_f64(number)?),
        Fact::Text(text) => text.into(),
        Fact::List(items) => items
            .into_iter()
            .map(Dynamic::from)
            .collect::<Array>()
            .into(),
    })
}

fn cause(error: &EvalAltResult) -> String {
    match error.unwrap_inner() {
        EvalAltResult::ErrorRuntime(cause, _) => cause.to_string(),
        EvalAltResult::ErrorFunctionNotFound(call, _) if !call.starts_with('!') => {
            "a function or an operator has too many or too few values".into()
        }
        _ => "each side of && and ||, and what follows ! or if, must be a whole comparison".into(),
    }
}
