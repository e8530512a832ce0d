//! Letting a participant in: their folder, their slot, and any session that they began.

use std::{
    fs::{self, File},
    io::BufReader,
    path::Path,
};

use fourfive_study::{Allocation, Enrolment, History, ParticipantId, Study, log::LogFile};

use crate::{Folder, StoreError, folder::locate, slots, versions};

/// Who wants to sit a session.
#[derive(Clone, Debug)]
pub struct Applicant {
    /// The ID as it was typed.
    pub participant: ParticipantId,
    /// The bot that plays, if one does.
    pub bot: Option<String>,
    /// Whether the session is only a trial.
    pub pilot: bool,
    /// Whether the conditions' music is to be played.
    pub music: bool,
    /// Whether, without a roster, the slot is drawn instead of taken in turn. Copies of a pack know
    /// nothing of each other, so in turn each would give out slot 1.
    pub draws_slot: bool,
    /// Whether a session may be begun. If not, one can only be resumed.
    pub may_begin: bool,
}

/// What an applicant may do.
#[derive(Clone, Debug)]
pub enum Admission {
    /// Start a session.
    New(Enrolment),
    /// Go on with an unfinished one, in the version of the study that it began. Ask a person first:
    /// two may have been given one ID.
    Resume(Box<History>, Box<Study>),
}

impl Applicant {
    pub(crate) const fn counts(&self) -> bool {
        self.bot.is_none() && !self.pilot
    }
}

/// Takes the applicant's folder under `data`, and for a real participant a slot, unless the study
/// [gives that later](Folder::take_slot).
pub fn admit(
    data: &Path,
    study: &Study,
    mut applicant: Applicant,
) -> Result<(Folder, Admission), StoreError> {
    let data = &std::path::absolute(data).map_err(StoreError::io("find", data))?;
    if let Some(id) = study.admit(&applicant.participant, applicant.counts()) {
        applicant.participant = id.clone();
    }
    crate::browser::check_applicant(data, study, &applicant)?;
    let id = &applicant.participant;
    let log = locate(data, &study.name, id).join(LogFile::Session.to_string());
    if !log.exists() {
        // Before the folder is made, so that a refusal leaves nothing behind.
        check_newcomer(study, &applicant)?;
    }
    let folder = Folder::open(data, &study.name, id)?;
    let admission = match folder.history()? {
        Some(history) if history.outcome.is_some() || !folder.has_lapsed() => {
            resume(&folder, history, study, &applicant)?
        }
        lapsed => {
            check_newcomer(study, &applicant)?;
            if lapsed.is_some() {
                folder.set_session_aside()?;
            }
            folder.forget_release();
            versions::keep_files(data, study)?;
            Admission::New(enrol(data, study, applicant)?)
        }
    };
    Ok((folder, admission))
}

/// Whether `id` has a folder for `study` under `data`.
pub fn has_folder(data: &Path, study: &Study, id: &ParticipantId) -> bool {
    locate(data, &study.name, id).exists()
}

fn is_unlisted(study: &Study, applicant: &Applicant) -> bool {
    study
        .admit(&applicant.participant, applicant.counts())
        .is_none()
}

fn check_newcomer(study: &Study, applicant: &Applicant) -> Result<(), StoreError> {
    let id = applicant.participant.clone();
    if is_unlisted(study, applicant) {
        Err(StoreError::NotOnRoster(id))
    } else if applicant.draws_slot && study.allocation.is_some() {
        Err(StoreError::BlocksInPack)
    } else if !applicant.may_begin {
        Err(StoreError::NothingToResume(id))
    } else {
        Ok(())
    }
}

fn enrol(data: &Path, study: &Study, applicant: Applicant) -> Result<Enrolment, StoreError> {
    let id = &applicant.participant;
    let (slot, allocation) = match study.fixed_slot(id, applicant.draws_slot) {
        _ if !applicant.counts() => (None, None),
        Some((slot, allocation)) => (Some(slot), Some(allocation)),
        None if study.takes_slot_late() => (None, Some(study.late_allocation())),
        None => (
            Some(slots::take(data, &study.name, id)?),
            Some(Allocation::InTurn),
        ),
    };
    let counted_here = matches!(allocation, Some(Allocation::InTurn | Allocation::Blocks));
    Ok(Enrolment {
        participant: applicant.participant,
        bot: applicant.bot,
        pilot: applicant.pilot,
        slot,
        allocation,
        slot_counter: counted_here.then(|| slots::counter(data)).transpose()?,
        music: applicant.music,
    })
}

fn resume(
    folder: &Folder,
    history: History,
    study: &Study,
    applicant: &Applicant,
) -> Result<Admission, StoreError> {
    if history.outcome.is_some() && (history.visits.is_past_first() || !folder.zip_path().exists())
    {
        // The program was stopped between the last record and the zip, which may be an earlier visit's.
        folder.pack()?;
    }
    // Whoever was struck from the roster has been replaced, but one who began before it has not.
    let had_no_roster = matches!(
        history.header.allocation,
        Some(Allocation::InTurn | Allocation::Drawn | Allocation::Blocks)
    ) || slots::is_held(folder);
    if is_unlisted(study, applicant) && !had_no_roster {
        return Err(StoreError::NotOnRoster(applicant.participant.clone()));
    }
    if let Some(why) = obstacle(&folder.path, &history, study, applicant) {
        let path = folder.path.clone();
        return Err(StoreError::Taken { path, why });
    }
    let begun = versions::as_begun(folder, &history.header, study)?;
    versions::keep_files(folder.data(), &begun)?;
    Ok(Admission::Resume(Box::new(history), Box::new(begun)))
}

/// Why the applicant cannot go on with the session in the folder.
fn obstacle(
    folder: &Path,
    history: &History,
    study: &Study,
    applicant: &Applicant,
) -> Option<&'static str> {
    let earlier = history.enrolment();
    Some(if is_over(folder, history) {
        "holds a finished session"
    } else if folder.join(slots::RELEASED).exists() {
        "holds a session whose slot was released"
    } else if !versions::is_of(&history.header, study) {
        "holds a session of another study"
    } else if earlier.participant != applicant.participant || earlier.bot != applicant.bot {
        "holds another player's session"
    } else if earlier.pilot == applicant.pilot {
        return None;
    } else if earlier.pilot {
        "holds a pilot session"
    } else {
        "holds a session that is no pilot"
    })
}

fn is_over(folder: &Path, history: &History) -> bool {
    history.outcome.is_some() && !folder.join(Folder::DEBRIEF_DUE).exists()
}

/// Who has a session of some version of `study` under `data` that waits to be resumed.
pub fn unfinished(data: &Path, study: &Study) -> Vec<Enrolment> {
    let entries = fs::read_dir(data).into_iter().flatten();
    let waiting = entries.filter_map(|entry| {
        let folder = entry.ok()?.path();
        let log = File::open(folder.join(LogFile::Session.to_string())).ok()?;
        let history = History::read(BufReader::new(log)).ok()??;
        let waits = !is_over(&folder, &history)
            && versions::is_of(&history.header, study)
            // Under another name the ID would begin a new session.
            && folder == locate(data, &study.name, &history.header.participant)
            && !folder.join(slots::RELEASED).exists();
        waits.then(|| history.enrolment())
    });
    waiting.collect()
}

/// The real participant whose session is [`unfinished`], if there is just one.
pub fn sole_unfinished(data: &Path, study: &Study) -> Option<ParticipantId> {
    let waiting = unfinished(data, study).into_iter();
    let mut real = waiting.filter(|waiting| waiting.bot.is_none() && !waiting.pilot);
    Some(real.next().filter(|_| real.next().is_none())?.participant)
}
