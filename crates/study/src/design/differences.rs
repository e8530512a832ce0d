//! What an edit of a study file changed.

use std::{collections::BTreeSet, fmt};

use serde_json::Value;

use super::Study;

/// How many characters of a changed text are quoted.
const QUOTED: usize = 48;

/// One thing in which two versions of a study differ. It displays as a phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Whether it is only in the words of a consent step, of the debrief or of the planned
    /// analysis, none of which changes what is measured.
    pub wording_only: bool,
    description: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description)
    }
}

impl Study {
    /// What changes from this version to `later`. It is empty just if their hashes are equal.
    pub fn differences(&self, later: &Self) -> Vec<Difference> {
        let [old, new] = [self, later]
            .map(|study| serde_json::to_value(study).expect("a study holds only what JSON can"));
        let mut found = Vec::new();
        compare(&Place::default(), &old, &new, &mut found);
        found
    }
}

#[derive(Clone, Default)]
struct Place {
    names: Vec<String>,
    in_consent_or_debrief: bool,
}

impl Place {
    fn at(&self, name: String, value: &Value) -> Self {
        let here = value["type"] == "consent" || (self.names.is_empty() && name == "debrief");
        let mut names = self.names.clone();
        // These two are no keys of a study file.
        names.extend(Some(name).filter(|name| name != "page" && name != "rules"));
        Self {
            names,
            in_consent_or_debrief: self.in_consent_or_debrief || here,
        }
    }

    fn difference(&self, change: &str) -> Difference {
        let words = ["title", "text", "accept", "decline", "link_text"];
        let is_words = self.names.last().is_some_and(|key| words.contains(&&**key));
        let is_plan = self.names.first().is_some_and(|key| key == "analysis");
        Difference {
            wording_only: is_plan || (self.in_consent_or_debrief && is_words),
            description: format!("{} {change}", self.names.join(", ")),
        }
    }
}

fn compare(place: &Place, old: &Value, new: &Value, found: &mut Vec<Difference>) {
    match (old, new) {
        _ if old == new => {}
        (Value::Object(a), Value::Object(b)) if old["type"] == new["type"] => {
            for key in a.keys().chain(b.keys()).collect::<BTreeSet<_>>() {
                match (&old[key], &new[key]) {
                    (Value::Array(a), Value::Array(b)) if a.iter().any(Value::is_object) => {
                        compare_lists(place, key, a, b, found);
                    }
                    (a, b) if key == "sha256" && a != b => {
                        found.push(place.difference("has other content"));
                    }
                    (a, b) => compare(&place.at(key.clone(), a), a, b, found),
                }
            }
        }
        (Value::Null, Value::Object(_)) => found.push(place.difference("is added")),
        (Value::Object(_), Value::Null) => found.push(place.difference("is removed")),
        (Value::String(a), Value::String(b)) => {
            let same = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
            let [a, b] = [a, b].map(|text| excerpt(text, same.saturating_sub(QUOTED / 3)));
            found.push(place.difference(&format!("was {a:?}, is now {b:?}")));
        }
        _ => {
            let [a, b] = [old, new].map(|value| match value {
                Value::Null => "not set".to_owned(),
                value => excerpt(&value.to_string(), 0),
            });
            found.push(place.difference(&format!("was {a}, is now {b}")));
        }
    }
}

/// Steps, conditions or questions. One that is put in does not make all after it differ.
fn compare_lists(
    place: &Place,
    key: &str,
    old: &[Value],
    new: &[Value],
    found: &mut Vec<Difference>,
) {
    let name = |index: usize, item: &Value| {
        let one = key.strip_suffix('s').unwrap_or(key);
        let text = |key: &str| item[key].as_str();
        let name = match (text("name").or(text("id")), text("type"), text("group")) {
            (Some(name), _, Some(group)) => format!("{one} {name:?} of group {group:?}"),
            (Some(name), ..) => format!("{one} {name:?}"),
            (_, Some(kind), _) => format!("{one} {} ({kind})", index + 1),
            _ => format!("{one} {}", index + 1),
        };
        place.at(name, item)
    };
    let alike = |a: &Value, b: &Value| ["type", "name", "id"].iter().all(|key| a[key] == b[key]);
    let (mut from, mut to) = (0, 0);
    while from < old.len() || to < new.len() {
        let (left_old, left_new) = (old.len() - from, new.len() - to);
        let pair = old.get(from).zip(new.get(to));
        let moved = |item: &Value, others: &[Value]| others.iter().skip(1).any(|o| o == item);
        match pair {
            Some((a, b))
                if left_old == left_new
                    || a == b
                    || (alike(a, b) && !moved(a, &new[to..]) && !moved(b, &old[from..])) =>
            {
                compare(&name(from, a), a, b, found);
                (from, to) = (from + 1, to + 1);
            }
            _ if left_old > left_new => {
                found.push(name(from, &old[from]).difference("is removed"));
                from += 1;
            }
            _ => {
                found.push(name(to, &new[to]).difference("is added"));
                to += 1;
            }
        }
    }
}

fn excerpt(text: &str, from: usize) -> String {
    let length = text.chars().count();
    let from = if length <= QUOTED { 0 } else { from };
    let part: String = text.chars().skip(from).take(QUOTED).collect();
    let dots = |cut: bool| if cut { "…" } else { "" };
    format!("{}{part}{}", dots(from > 0), dots(from + QUOTED < length))
}
