//! The words of an expression. Whatever else Rhai knows is refused here.

use super::Fact;

/// The longer come first.
const SIGNS: [&str; 23] = [
    "==", "!=", "<=", ">=", "&&", "||", "??", "!in ", "<", ">", "!", "+", "-", "*", "/", "%", "(",
    ")", "[", "]", "{", "}", ",",
];
const KEYWORDS: [&str; 3] = ["if", "else", "in"];
const FUNCTIONS: [&str; 6] = ["min", "max", "abs", "round", "floor", "ceiling"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    /// With dots between its parts, however they were written.
    Name(String),
    Literal(Fact),
    /// An operator, a bracket, a keyword or a function.
    Sign(&'static str),
}

pub(super) fn read(text: &str) -> Result<Vec<Token>, String> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let (token, after) = if let Some(sign) = SIGNS.iter().find(|sign| rest.starts_with(**sign))
        {
            (Token::Sign(sign.trim_end()), &rest[sign.len()..])
        } else if first.is_ascii_digit() {
            let (digits, after) = split(rest, |c| is_in_word(c) || c == '.');
            let number = digits
                .parse()
                .map_err(|_| format!("{digits} is no number"))?;
            (Token::Literal(Fact::Number(number)), after)
        } else if is_in_word(first) {
            word(rest)?
        } else {
            let (text, after) = quoted(rest)?;
            (Token::Literal(Fact::Text(text.to_owned())), after)
        };
        tokens.push(token);
        rest = after.trim_start();
    }
    Ok(tokens)
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn split(text: &str, takes: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !takes(c)).unwrap_or(text.len()))
}

/// Either kind of quote will do, since the study file has one of them around the whole expression.
fn quoted(text: &str) -> Result<(&str, &str), String> {
    match text.chars().next().unwrap_or_default() {
        quote @ ('"' | '\'') => {
            (text[1..].split_once(quote)).ok_or("a text lacks its closing quote".into())
        }
        '=' => Err("write == to compare, and >= or <= with the = last".into()),
        '&' | '|' => Err("write && for \"and\", and || for \"or\"".into()),
        '“' | '”' | '„' | '‘' | '’' => {
            Err("curly quotes do not mark text; use straight ones".into())
        }
        other => Err(format!("{other:?} has no meaning in an expression")),
    }
}

fn word(text: &str) -> Result<(Token, &str), String> {
    let (first, mut rest) = split(text, is_in_word);
    let is_call = rest.trim_start().starts_with('(');
    let functions = FUNCTIONS.iter().filter(|_| is_call);
    if let Some(sign) = KEYWORDS
        .iter()
        .chain(functions)
        .find(|sign| **sign == first)
    {
        return Ok((Token::Sign(sign), rest));
    }
    match first {
        "true" | "false" => return Ok((Token::Literal(Fact::Bool(first == "true")), rest)),
        "and" | "or" | "not" => {
            return Err("write && for \"and\", || for \"or\", and ! for \"not\"".into());
        }
        _ => {}
    }
    let mut name = first.to_owned();
    loop {
        let (part, after) = if let Some(after) = rest.strip_prefix('.') {
            split(after, is_in_word)
        } else if let Some(after) = rest
            .strip_prefix('[')
            .filter(|it| it.starts_with(['"', '\'']))
        {
            let (part, after) = quoted(after)?;
            (part, after.strip_prefix(']').ok_or("a [ lacks its ]")?)
        } else if rest.trim_start().starts_with('(') {
            return Err(format!(
                "there is no function {name}; there are {}, and 'text' in answers.name looks into a list or a text",
                FUNCTIONS.join(", ")
            ));
        } else {
            return Ok((Token::Name(name), rest));
        };
        name.extend([".", part]);
        rest = after;
    }
}
