//! `[roster]`: IDs and their slots, for machines that share no folder.

use std::collections::{BTreeMap, BTreeSet};

use toml_edit::{DocumentMut, Item, table, value};

use super::{Mistake, TomlTable, decode};
use crate::{ParticipantId, Study};

/// An ID with slot 0 is retired: it cannot take part, and is not given out again.
pub(super) fn read(root: &TomlTable<'_>) -> Result<BTreeMap<ParticipantId, u32>, Mistake> {
    let (mut roster, mut ids, mut slots) = (BTreeMap::new(), BTreeSet::new(), BTreeSet::new());
    for field in root.table("roster")?.iter().flat_map(TomlTable::fields) {
        let id: ParticipantId = field.key().parse().map_err(|error| field.mistake(error))?;
        let slot = field.whole(0..=1_000_000)? as u32;
        if !ids.insert(id.as_str().to_ascii_lowercase()) {
            return Err(field.mistake(format!("{id} is listed already, in another letter case")));
        }
        if slot == 0 {
            continue;
        }
        if !slots.insert(slot) {
            return Err(field.mistake(format!(
                "slot {slot} is given twice; remove one of the lines"
            )));
        }
        roster.insert(id, slot);
    }
    Ok(roster)
}

/// The text of the study file `bytes`, with a new ID (`P001`...) for each slot up to `slots` that
/// the roster of `study` lacks. All else in the file stays.
pub fn extend_roster(bytes: &[u8], study: &Study, slots: u32) -> Result<String, Mistake> {
    let text = decode(bytes)?;
    let mut document: DocumentMut = text
        .parse()
        .map_err(|error| Mistake::syntax(&text, &error))?;
    if !document.contains_key("roster") {
        // As text, so that comments at the file's end stay above the new section.
        let with_roster = format!(
            "{}\n\n# Each participant's ID and slot. To replace a dropout, make their slot 0 and assign again.\n[roster]\n",
            text.trim_end()
        );
        document = with_roster
            .parse()
            .map_err(|error| Mistake::syntax(&text, &error))?;
    }
    let roster: &mut Item = document.entry("roster").or_insert_with(table);
    let taken: BTreeSet<_> = study.roster.values().collect();
    let listed = roster
        .as_table_like()
        .into_iter()
        .flat_map(|table| table.iter());
    let mut ids: BTreeSet<_> = listed.map(|(id, _)| id.to_ascii_uppercase()).collect();
    // Numbers go on from the highest, since an ID that was struck out may have been used.
    let numbers = ids
        .iter()
        .filter_map(|id| id.strip_prefix('P')?.parse::<u32>().ok());
    let mut number = u64::from(numbers.max().unwrap_or(0));
    for slot in (1..=slots).filter(|slot| !taken.contains(slot)) {
        let id = loop {
            number += 1;
            let id = format!("P{number:03}");
            if ids.insert(id.clone()) {
                break id;
            }
        };
        roster[&id] = value(i64::from(slot));
    }
    let crlf = bytes.contains(&b'\r');
    Ok(if crlf {
        document.to_string().replace('\n', "\r\n")
    } else {
        document.to_string()
    })
}
