//! What a study with several visits adds: the server's clock decides which is due, a personal link
//! opens the session in any browser, and each visit can have an end URL.

use std::sync::Arc;

use fourfive_protocol::{Refusal, VisitAccess};
use fourfive_study::log::{SessionRecord, VisitRecord, VisitState};
use jiff::Timestamp;
use rusqlite::Connection;

use super::{Log, Participant, Studies, check, now, participant::to_json, request::malformed};
use crate::{
    database::{DatabaseError, Rollback},
    token::same,
};

/// In seconds: how far a page's clock, which it sets by the server's, may be ahead.
const CLOCK_TOLERANCE: i64 = 600;

impl Studies {
    fn personal_key(&self, participant: &Participant) -> Option<String> {
        let study = self.catalogue.version(&participant.version);
        let Participant { key, enrolled, .. } = participant;
        let purpose = format!("visits {} {} {key} {enrolled}", study.name, participant.id);
        (!study.visits().is_empty()).then(|| self.token.derive(&purpose))
    }

    /// Whether `key` is that of the participant's personal link.
    pub(super) fn is_personal_key(&self, participant: &Participant, key: Option<&str>) -> bool {
        let both = self.personal_key(participant).zip(key);
        both.is_some_and(|(own, given)| same(&own, given))
    }

    /// The parameters of the link that opens this session in any browser, if it has visits.
    pub(crate) fn personal_query(&self, study: &str, participant: &Participant) -> Option<String> {
        let (served, key) = (
            self.catalogue.served(study)?,
            self.personal_key(participant)?,
        );
        Some(participant.keyed_query(&served.study, &self.token, &key))
    }

    pub(super) fn visit_access(
        &self,
        study: &str,
        participant: &Participant,
    ) -> Option<VisitAccess> {
        Some(VisitAccess {
            personal_query: self.personal_query(study, participant)?,
            now_ms: Timestamp::now().as_millisecond(),
        })
    }

    /// Keeps a chunk's `visit` records, unless they are out of turn or ahead of the server's clock.
    pub(super) fn note_visits(
        &self,
        connection: &Connection,
        participant: &mut Participant,
        records: &[VisitRecord],
    ) -> Result<(), Rollback<Refusal>> {
        if records.is_empty() {
            return Ok(());
        }
        let visits = self.catalogue.version(&participant.version).visits();
        for record in records {
            let pilot = participant.pilot;
            (participant.visits.check(record, &visits, pilot)).map_err(malformed)?;
            let at = record.at.parse().map_or(0, Timestamp::as_second);
            let settles_what_is_due = record.number > 1 && record.state != VisitState::Ended;
            if settles_what_is_due && !pilot && at > now() + CLOCK_TOLERANCE {
                return Err(malformed("a visit is dated after the server's time").into());
            }
            let record = SessionRecord::Visit(record.clone());
            participant.visits.follow(&record);
        }
        connection
            .prepare_cached("UPDATE participants SET visits = ? WHERE key = ?")?
            .execute((to_json(&participant.visits)?, participant.key))?;
        Ok(())
    }

    /// The end URL of the visit that was just ended, once all logs so far have been found sound.
    pub(super) async fn visit_url(
        self: &Arc<Self>,
        study: &str,
        participant: &Participant,
    ) -> Result<Option<String>, DatabaseError> {
        let url = || {
            let ended = participant.visits.just_ended()?;
            let visits = self.catalogue.version(&participant.version).visits();
            let visit = visits.iter().find(|visit| visit.name == ended)?;
            let online = &self.catalogue.served(study)?.study.online;
            online.visit_url(visit, &participant.id, &participant.parameters)
        };
        let Some(url) = url().filter(|_| participant.outcome.is_none()) else {
            return Ok(None);
        };
        let key = participant.key;
        check::judge(self, key).await?;
        let logs = self.database.read(move |c| Log::of(c, key)).await?;
        Ok(logs.iter().all(|log| log.fault.is_none()).then_some(url))
    }
}
