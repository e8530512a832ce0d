//! What comes back from many machines, sorted into sittings.

mod account;
mod copies;
mod log;
mod search;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashMap},
    path::{Path, PathBuf},
};

use rayon::prelude::*;

pub use self::log::Log;
use self::{
    copies::{Copies, Identity},
    search::Search,
};
use crate::StoreError;

/// All the logs under a path, each counted once.
#[derive(Debug, Default)]
pub struct Collection {
    /// In the order of their subjects.
    pub sittings: Vec<Sitting>,
    /// Logs that are not used: older or differing copies, and logs with no header to place them by.
    pub spare: Vec<Log>,
    /// What could not be read, copies that differ, and games that are missing. Each names its file.
    pub problems: Vec<String>,
    /// How many identical copies were dropped.
    pub copies: usize,
}

/// One person's session.
#[derive(Debug)]
pub struct Sitting {
    /// The ID in its logs.
    pub participant: String,
    /// `sub-` and the ID. It is unique: a second sitting with the ID `007` is `sub-007.2`.
    pub subject: String,
    /// The hash of its study.
    pub study_hash: String,
    /// Its `session.jsonl`, unless that is missing.
    pub session: Option<Log>,
    /// By game and attempt.
    pub games: Vec<Log>,
    /// Whether another sitting has the same ID, in any letter case.
    pub id_clash: bool,
    /// Whether its study differs from the one that most sittings have.
    pub other_study: bool,
}

/// A sitting while its logs are being gathered.
struct Gathered {
    first: Identity,
    folders: Vec<PathBuf>,
    session: Option<Log>,
    games: BTreeMap<(Option<u32>, Option<u32>), Log>,
}

impl Collection {
    /// Looks through a log, a zip, or a folder with both at any depth.
    pub fn scan(path: &Path) -> Result<Self, StoreError> {
        let Search { logs, problems, .. } = Search::of(path)?;
        let mut collection = Self {
            problems,
            ..Self::default()
        };
        let identified: Vec<_> = logs
            .into_par_iter()
            .map(|log| (log.identity(), log))
            .collect();
        let mut by_identity = BTreeMap::<Identity, (Log, Vec<Log>)>::new();
        for (identity, log) in identified {
            match identity {
                Some(identity) => match by_identity.get_mut(&identity) {
                    Some((_, others)) => others.push(log),
                    None => drop(by_identity.insert(identity, (log, Vec::new()))),
                },
                None => {
                    collection
                        .problems
                        .extend(log.verify().err().map(|error| error.to_string()));
                    collection.spare.push(log);
                }
            }
        }
        let sort_out = |(identity, (first, others))| (identity, Copies::sort_out(first, others));
        let distinct: Vec<(Identity, Copies)> = by_identity.into_par_iter().map(sort_out).collect();
        let mut gathered = Vec::new();
        for (identity, copies) in distinct {
            collection.copies += copies.identical;
            collection.spare.extend(copies.spare);
            collection.problems.extend(copies.problems);
            gather(&mut gathered, identity, copies.best, copies.folders);
        }
        collection.sittings = name_sittings(gathered);
        let discrepancies = collection
            .sittings
            .par_iter()
            .flat_map(Sitting::discrepancies);
        collection.problems.par_extend(discrepancies);
        Ok(collection)
    }

    /// Every log that was found, but for identical copies.
    pub fn logs(&self) -> impl Iterator<Item = &Log> {
        let used = self
            .sittings
            .iter()
            .flat_map(|sitting| sitting.games.iter().chain(&sitting.session));
        used.chain(&self.spare)
    }

    /// What a researcher should know before pooling the sittings.
    pub fn flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        for sitting in &self.sittings {
            let place = sitting
                .session
                .iter()
                .chain(&sitting.games)
                .next()
                .map(Log::folder);
            let (subject, place) = (&sitting.subject, place.unwrap_or(Path::new("")).display());
            // A player's replays belong to no study, and all have one ID.
            if sitting.id_clash && !sitting.study_hash.is_empty() {
                flags.push(format!(
                    "{place}: the ID {} clashes with another session's; this one is {subject}",
                    sitting.participant
                ));
            }
            if sitting.session.is_none() && sitting.games.len() > 1 {
                flags.push(format!(
                    "{place}: these games have no session.jsonl, so no answers"
                ));
            }
            if sitting.other_study {
                let hash: String = sitting.study_hash.chars().take(12).collect();
                flags.push(format!(
                    "{place}: its study (hash {hash}) differs from that of most sessions"
                ));
            }
        }
        flags
    }
}

/// Logs come in the order of their identities: a participant's together, their sessions first.
fn gather(sittings: &mut Vec<Gathered>, identity: Identity, log: Log, folders: Vec<PathBuf>) {
    let key = (identity.game, identity.attempt);
    let same_person = |s: &&mut Gathered| {
        s.first.participant == identity.participant && s.first.study_hash == identity.study_hash
    };
    let candidates = sittings.iter_mut().rev().take_while(same_person);
    let open =
        candidates.filter(|sitting| identity.game.is_some() && !sitting.games.contains_key(&key));
    // A game belongs with the session beside it, or else with the only one that could be its own.
    let (mut beside, mut apart): (Vec<_>, Vec<_>) =
        open.partition(|s| s.folders.iter().any(|folder| folders.contains(folder)));
    let only = apart
        .pop()
        .filter(|sitting| apart.is_empty() && sitting.first.started <= identity.started);
    match beside.pop().or(only) {
        Some(sitting) => drop(sitting.games.insert(key, log)),
        None if identity.game.is_none() => sittings.push(Gathered {
            first: identity,
            folders,
            session: Some(log),
            games: BTreeMap::new(),
        }),
        None => sittings.push(Gathered {
            first: identity,
            folders,
            session: None,
            games: [(key, log)].into(),
        }),
    }
}

fn name_sittings(mut gathered: Vec<Gathered>) -> Vec<Sitting> {
    gathered.sort_by_cached_key(|s| (s.first.participant.to_lowercase(), s.first.started.clone()));
    let (mut ids, mut studies) = (HashMap::new(), BTreeMap::new());
    for Gathered { first, .. } in &gathered {
        *ids.entry(first.participant.to_lowercase()).or_insert(0) += 1;
        *studies.entry(first.study_hash.clone()).or_insert(0) += 1;
    }
    let usual = studies
        .into_iter()
        .min_by_key(|(_, count)| Reverse(*count))
        .map(|(hash, _)| hash);
    let mut subjects = BTreeSet::new();
    let sitting = |Gathered {
                       first,
                       session,
                       games,
                       ..
                   }| {
        let Identity {
            participant,
            study_hash,
            ..
        } = first;
        let (mut subject, mut number) = (format!("sub-{participant}"), 1);
        while !subjects.insert(subject.to_lowercase()) {
            number += 1;
            subject = format!("sub-{participant}.{number}");
        }
        Sitting {
            id_clash: ids[&participant.to_lowercase()] > 1,
            other_study: usual.as_ref() != Some(&study_hash),
            games: games.into_values().collect(),
            participant,
            subject,
            study_hash,
            session,
        }
    };
    gathered.into_iter().map(sitting).collect()
}
