//! `[[factor]]`

use super::{Field, Findings, Mistake, TomlTable, doubts, settings};
use crate::{Factor, FactorLevel};

/// An ANOVA of this many has 63 terms.
const MOST_FACTORS: usize = 6;
/// The columns of the tables, with `_N` for a series. A test of the tables keeps it complete.
const COLUMNS: &str = include_str!("column_names.txt");
/// Names that mean something else in an expression, or in `analysis.R`.
const RESERVED: &str = "answers scales games played last order y true false if else in for while \
    loop do until let const fn function return break continue next repeat switch this is";
/// Of columns whose names each study chooses.
const PREFIXES: [&str; 2] = ["link_", "note_"];

/// A group or a condition, and the tables that set it.
#[derive(Clone)]
pub(super) struct Source<'a> {
    pub(super) name: String,
    /// Where a mistake about it is reported.
    pub(super) place: TomlTable<'a>,
    pub(super) tables: Vec<TomlTable<'a>>,
}

/// The factors, and what crossing them gives.
#[derive(Default)]
pub(super) struct Crossed<'a> {
    pub(super) factors: Vec<Factor>,
    pub(super) groups: Vec<Source<'a>>,
    pub(super) conditions: Vec<Source<'a>>,
}

struct Written<'a> {
    name: String,
    between: bool,
    place: TomlTable<'a>,
    levels: Vec<(String, Option<TomlTable<'a>>)>,
}

pub(super) fn read<'a>(
    root: &TomlTable<'a>,
    [most_groups, most_conditions]: [usize; 2],
    findings: &mut Findings,
) -> Result<Crossed<'a>, Mistake> {
    let mut written = Vec::new();
    for table in root.tables("factor")? {
        if written.len() == MOST_FACTORS {
            return Err(table.mistake(format!("a study has at most {MOST_FACTORS} factors")));
        }
        written.push(Written::read(table, &written, findings)?);
    }
    let mut factors: Vec<_> = written.iter().map(Written::without_members).collect();
    Ok(Crossed {
        groups: cross(&written, &mut factors, true, most_groups)?,
        conditions: cross(&written, &mut factors, false, most_conditions)?,
        factors,
    })
}

impl<'a> Written<'a> {
    fn read(
        place: TomlTable<'a>,
        earlier: &[Self],
        findings: &mut Findings,
    ) -> Result<Self, Mistake> {
        place.allow(&["name", "between", "levels"])?;
        let name = name(&place.need("name")?, earlier)?;
        let between = place.flag_or("between", false)?;
        let field = place.need("levels")?;
        let mut levels = Vec::<(String, _)>::new();
        let items = match field.is_list() {
            true => field.list(),
            false => field.table()?.fields().collect(),
        };
        for item in items {
            let (level, table) = match field.is_list() {
                true => (item.word()?, None),
                false => (item.key().trim().to_owned(), Some(item.table()?)),
            };
            if !(1..=64).contains(&level.chars().count()) || level.contains(char::is_control) {
                return Err(item.mistake("a level's name must be one line of 1 to 64 characters"));
            }
            if (levels.iter()).any(|(other, _)| other.to_lowercase() == level.to_lowercase()) {
                return Err(item.mistake(format!("the level {level:?} is already used")));
            }
            if let Some(table) = &table {
                settings::allow(table, if between { &["conditions"] } else { &[] })?;
                refuse_shared_keys(table, earlier)?;
            }
            let warning = doubts::missing_word(&item, &level);
            findings.warnings.extend(warning);
            levels.push((level, table));
        }
        if levels.len() < 2 {
            return Err(field.must_be("two or more, like { a = { ... }, b = { ... } }"));
        }
        Ok(Self {
            name,
            between,
            place,
            levels,
        })
    }

    fn without_members(&self) -> Factor {
        let level = |(name, _): &(String, _)| FactorLevel {
            name: name.clone(),
            members: Vec::new(),
        };
        Factor {
            name: self.name.clone(),
            between: self.between,
            levels: self.levels.iter().map(level).collect(),
        }
    }
}

fn name(field: &Field<'_>, earlier: &[Written<'_>]) -> Result<String, Mistake> {
    let name = field.new_name(earlier.iter().map(|factor| &*factor.name))?;
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_';
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !name.chars().all(is_plain) {
        return Err(field.must_be("letters A to Z, digits and '_', beginning with a letter"));
    }
    let lower = name.to_lowercase();
    let series = lower.trim_end_matches(|c: char| c.is_ascii_digit());
    let series = (series != lower).then(|| format!("{series}N"));
    let is_column = |column: &str| column == lower || Some(column) == series.as_deref();
    let meaning = if COLUMNS.split_whitespace().any(is_column)
        || PREFIXES.iter().any(|prefix| lower.starts_with(prefix))
    {
        "the tables have such a column"
    } else if RESERVED.split(' ').any(|word| word == lower) {
        "it has a meaning in expressions or in R"
    } else {
        return Ok(name);
    };
    Err(field.mistake(format!(
        "the name {name:?} is taken, as {meaning}; choose another, like \"my_{name}\""
    )))
}

/// One factor would undo the other, and its levels would not differ.
fn refuse_shared_keys(level: &TomlTable<'_>, earlier: &[Written<'_>]) -> Result<(), Mistake> {
    for factor in earlier {
        for other in factor.levels.iter().filter_map(|(_, table)| *table) {
            if let Some(field) = level.fields().find(|field| sets_too(&other, field)) {
                return Err(field.mistake(format!(
                    "the factor {:?} sets {} too; each setting can belong to one factor only",
                    factor.name,
                    field.key()
                )));
            }
        }
    }
    Ok(())
}

fn sets_too(other: &TomlTable<'_>, field: &Field<'_>) -> bool {
    let Some(theirs) = other.get(field.key()) else {
        return false;
    };
    match (field.key(), field.table(), theirs.table()) {
        // These are laid over each other entry by entry.
        ("keys" | "dealer_settings", Ok(ours), Ok(theirs)) => {
            ours.fields().any(|entry| theirs.get(entry.key()).is_some())
        }
        _ => true,
    }
}

/// Every choice of a level of each factor of one kind, with the last changing fastest. Each is
/// entered among the members of its levels in `factors`.
fn cross<'a>(
    written: &[Written<'a>],
    factors: &mut [Factor],
    between: bool,
    most: usize,
) -> Result<Vec<Source<'a>>, Mistake> {
    let noun = if between { "group" } else { "condition" };
    let (mut choices, mut last) = (vec![Vec::<(usize, usize)>::new()], None);
    for (index, factor) in written.iter().enumerate() {
        if factor.between != between {
            continue;
        }
        let count = factor.levels.len();
        if choices.len() * count > most {
            let cause = format!("with this factor the study passes the limit of {most} {noun}s");
            return Err(factor.place.mistake(cause));
        }
        let mut longer = Vec::new();
        for start in &choices {
            longer.extend((0..count).map(|level| [&start[..], &[(index, level)]].concat()));
        }
        (choices, last) = (longer, Some(factor.place));
    }
    let Some(place) = last else {
        return Ok(Vec::new());
    };
    let mut sources = Vec::<Source<'a>>::new();
    for choice in choices {
        let levels = choice.iter().map(|&(f, level)| &written[f].levels[level]);
        let name = Vec::from_iter(levels.clone().map(|(name, _)| name.as_str())).join("-");
        if (sources.iter()).any(|other| other.name.to_lowercase() == name.to_lowercase()) {
            return Err(place.mistake(format!("two {noun}s would be {name:?}; rename a level")));
        }
        for &(factor, level) in &choice {
            factors[factor].levels[level].members.push(name.clone());
        }
        sources.push(Source {
            name,
            place,
            tables: levels.filter_map(|(_, table)| *table).collect(),
        });
    }
    Ok(sources)
}
