//! How people really came by their groups and orders.

use std::collections::{BTreeMap, BTreeSet};

use fourfive_study::{Allocation, PermutedBlocks, Study};

use crate::{
    cohort::{Member, Role},
    report::sample::Sample,
    words::{counted, listed, listed_briefly},
};

/// Nothing if the study has neither groups nor a Latin square, since a slot then decides nothing.
pub(super) fn sentences(sample: &Sample, study: &Study) -> Vec<String> {
    let cycle = study.cycle();
    if cycle == 1 {
        return Vec::new();
    }
    let what = match study.groups.len() {
        0 | 1 => "Orders of conditions",
        groups if groups == cycle || study.allocation.is_some() => "Groups",
        _ => "Groups and orders of conditions",
    };
    let ways = ways(sample, study);
    let way = |(how, count): &(&str, usize)| match ways.len() {
        1 => (*how).to_owned(),
        _ => format!("for {} {how}", counted(*count, sample.role().noun())),
    };
    let ways: Vec<_> = ways.iter().map(way).collect();
    let mut sentences = Vec::new();
    if !ways.is_empty() {
        sentences.push(format!("{what} were allocated {}.", ways.join("; ")));
    }
    if let Some(blocks) = &study.allocation {
        sentences.extend(permuted_blocks(sample, study, blocks));
    }
    if study.screens_out() && sample.started().any(|m| m.session.slot.is_some()) {
        let fixed = |m: &Member| {
            matches!(
                m.session.allocation,
                Some(Allocation::Roster | Allocation::Drawn)
            )
        };
        if !sample.started().any(fixed) {
            sentences.push("Allocation followed screening.".into());
        }
    }
    sentences.extend(given_twice(sample));
    sentences.extend(group_sizes(sample, study));
    sentences.extend(evenness(sample, study));
    sentences
}

/// Each way in which slots were given, and to how many.
fn ways(sample: &Sample, study: &Study) -> Vec<(&'static str, usize)> {
    let cohort = sample.cohort;
    let in_turn = if cohort.members.iter().any(|member| member.slot_clash) {
        "by slots that were handed out on arrival, but not in one sequence"
    } else {
        "in turn, in order of arrival"
    };
    let unrecorded = if follow_arrival(&cohort.members) {
        in_turn
    } else {
        "by slot number (the logs do not say whether slots came from a roster or on arrival)"
    };
    let mut ways = BTreeMap::new();
    let allocated =
        |m: &&Member| !m.session.declined && !m.session.unallocated && m.session.fault.is_none();
    for Member { session, .. } in sample.started().filter(allocated) {
        let how = match (session.slot, session.allocation) {
            (None, _) if study.allocation.is_some() => {
                "by the number that ends the ID, as a place in one list of permuted blocks that was \
                 made from the study's seed and not stratified"
            }
            (None, _) if sample.role() == Role::Participant => {
                "with no slot, by the number that ends the ID"
            }
            (None, _) => "by the number that ends the ID",
            (_, Some(Allocation::InTurn)) => in_turn,
            (_, Some(Allocation::Roster)) => "by a roster of IDs",
            (_, Some(Allocation::Drawn)) => {
                "at random, by a slot drawn from the study's seed and the ID, which does not make \
                 the numbers equal"
            }
            (_, Some(Allocation::Blocks)) => "at random, in permuted blocks",
            (_, None) => unrecorded,
        };
        *ways.entry(how).or_insert(0) += 1;
    }
    ways.into_iter().collect()
}

/// The sizes of the blocks and, if anybody got a real place in them, how those were drawn.
fn permuted_blocks(sample: &Sample, study: &Study, blocks: &PermutedBlocks) -> Vec<String> {
    let sizes: Vec<_> = blocks.block_sizes.iter().map(u32::to_string).collect();
    let chosen = match sizes.len() {
        1 => "",
        _ => ", chosen at random for each block",
    };
    let mut sentences = vec![format!(
        "A block had {} places{chosen}, and equally many for each group.",
        sizes.join(" or ")
    )];
    let sessions = sample.started().map(|member| &member.session);
    let placed: Vec<_> = sessions
        .filter(|s| s.allocation == Some(Allocation::Blocks) && s.slot.is_some())
        .collect();
    if placed.is_empty() {
        return sentences;
    }
    if let Some(question) = &blocks.stratify_by {
        let mut strata = BTreeMap::new();
        for session in &placed {
            let stratum = session.placement.stratum.as_deref();
            *strata.entry(stratum.unwrap_or("no answer")).or_insert(0) += 1;
        }
        let size = |(stratum, count): (&str, usize)| format!("{stratum} (n = {count})");
        let strata: Vec<_> = strata.into_iter().map(size).collect();
        sentences.push(format!(
            "Allocation was stratified by the answer to {question}, with the strata {}.",
            listed(&strata)
        ));
    }
    sentences.push(
        "The program drew each place from the operating system's random numbers only when a \
         participant reached it, so nobody could read it beforehand. A dropout's place was not \
         given again."
            .into(),
    );
    let sites: BTreeSet<_> = placed.iter().map(|session| &session.slot_counter).collect();
    if sites.len() > 1 {
        let count = sites.len();
        sentences.push(format!(
            "Each of {count} data folders or servers drew its own blocks."
        ));
    }
    if study.cycle() > study.groups.len() {
        sentences.push("Within each group, orders were given in turn.".into());
    }
    sentences
}

/// Whether each slot was first given only after all lower ones.
fn follow_arrival(members: &[Member]) -> bool {
    let mut arrivals: Vec<_> = members
        .iter()
        .filter_map(|m| Some((m.session.enrolled, m.session.given_slot()?)))
        .collect();
    arrivals.sort();
    let mut highest = 0;
    arrivals.into_iter().all(|(_, slot)| {
        let is_due = slot <= highest + 1;
        highest = slot.max(highest);
        is_due
    })
}

fn given_twice(sample: &Sample) -> Option<String> {
    let clashing = sample.started().filter(|member| member.slot_clash);
    let slots: BTreeSet<_> = clashing.filter_map(|member| member.session.slot).collect();
    let slots: Vec<_> = slots.iter().map(u32::to_string).collect();
    let (noun, verb) = match slots.len() {
        0 => return None,
        1 => ("Slot", "was"),
        _ => ("Slots", "were"),
    };
    let slots = listed_briefly(&slots);
    Some(format!("{noun} {slots} {verb} given twice or more."))
}

fn group_sizes(sample: &Sample, study: &Study) -> Option<String> {
    let size = |group: &String| {
        let sessions = sample.people.iter().map(|person| &person.member.session);
        let members = sessions.filter(|session| session.group.as_ref() == Some(group));
        format!("{group} (n = {})", members.count())
    };
    let sizes: Vec<_> = study.groups.iter().map(size).collect();
    (sizes.len() > 1).then(|| format!("The analysis has the groups {}.", listed(&sizes)))
}

/// Whether those who are analysed fill every combination of group and order equally.
fn evenness(sample: &Sample, study: &Study) -> Option<String> {
    let cycle = study.cycle();
    let mut filled = BTreeMap::new();
    for person in &sample.people {
        *filled.entry(person.place? % cycle).or_insert(0) += 1;
    }
    let most = *filled.values().max()?;
    let fewest = match filled.len() == cycle {
        true => *filled.values().min()?,
        false => 0,
    };
    let place = match study.groups.len() {
        0 | 1 => "order",
        groups if groups == cycle => "group",
        _ => "combination of group and order",
    };
    let most_people = counted(most, sample.role().noun());
    Some(if fewest == most {
        format!("The design was balanced, with {most_people} in each {place}.")
    } else {
        format!("The numbers were uneven, from {fewest} to {most_people} per {place}.")
    })
}
