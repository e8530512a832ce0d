//! `[allocation]`, and what may come before a participant has a slot.

use fourfive_blocks::UnknownName;

use super::{Mistake, TomlTable};
use crate::{PermutedBlocks, StepKind, Study};

const MOST_SIZES: usize = 20;
const LARGEST_BLOCK: i64 = 1000;

/// Adds the section to `study`, which has its groups, steps and roster.
pub(super) fn read(root: &TomlTable<'_>, study: &mut Study) -> Result<(), Mistake> {
    if let Some(table) = root.table("allocation")? {
        study.allocation = Some(blocks(&table, study)?);
        if let Some(field) = table.get("stratify_by")
            && study.strata().is_empty()
        {
            return Err(field.must_be(
                "the id of a choice or likert question; for a number such as age, ask for its range",
            ));
        }
    }
    let tables = root.tables("step")?;
    let mut visits = study
        .screening()
        .iter()
        .filter_map(|step| match &step.kind {
            StepKind::Visit(visit) => Some(visit),
            _ => None,
        });
    if visits.next_back().is_some_and(|visit| visit.repeats > 1) {
        let last = tables.get(study.screening().len() - 1).unwrap_or(root);
        return Err(last.mistake(
            "the slot is given once, after this step, so it cannot be in a visit with repeats; \
             move it to a visit without",
        ));
    }
    for (step, table) in study.screening().iter().zip(&tables) {
        if let Some(why) = study.needs_slot(step) {
            return Err(table.mistake(format!(
                "this step needs the participant's slot, because {why}; move it after the last \
                 step that screens people out and after the stratifying question, where the slot \
                 is given"
            )));
        }
    }
    Ok(())
}

fn blocks(table: &TomlTable<'_>, study: &Study) -> Result<PermutedBlocks, Mistake> {
    table.allow(&["method", "block_sizes", "stratify_by"])?;
    table.need("method")?.one_of("method", &[("blocks", ())])?;
    let groups = study.groups.len() as u32;
    if groups < 2 {
        return Err(table.mistake("[allocation] gives out groups; add two or more, or remove it"));
    }
    if !study.roster.is_empty() {
        return Err(table.mistake(
            "a roster fixes each ID's group beforehand, so permuted blocks cannot be drawn; use \
             either [allocation] or a roster",
        ));
    }
    let sizes = table.need("block_sizes")?;
    let mut block_sizes = Vec::new();
    for item in sizes.list_up_to(MOST_SIZES)? {
        let size = item.whole(2..=LARGEST_BLOCK)? as u32;
        if !size.is_multiple_of(groups) {
            return Err(item.mistake(format!(
                "a block of {size} cannot be shared equally by {groups} groups; use a multiple of \
                 {groups}"
            )));
        }
        if block_sizes.contains(&size) {
            return Err(item.mistake(format!("the size {size} is listed twice; remove one")));
        }
        block_sizes.push(size);
    }
    if block_sizes.is_empty() {
        let example = [2 * groups, 3 * groups];
        return Err(sizes.must_be(&format!("a list of sizes, such as {example:?}")));
    }
    let mut stratify_by = None;
    if let Some(field) = table.get("stratify_by") {
        let mut ids = Vec::new();
        for step in &study.steps {
            if let StepKind::Questionnaire(form) = &step.kind {
                ids.extend(form.questions.iter().map(|question| question.id.as_str()));
            }
        }
        let id = field.word()?;
        if !ids.contains(&id.as_str()) {
            return Err(field.mistake(UnknownName::new("question", &id, ids.iter().copied())));
        }
        stratify_by = Some(id);
    }
    Ok(PermutedBlocks {
        block_sizes,
        stratify_by,
    })
}
