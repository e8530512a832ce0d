//! Messages of rooms and of studies by link, one a line, each given to whatever would act on it.
#![no_main]

use std::{collections::BTreeMap, fmt::Debug, sync::LazyLock, time::Duration};

use fourfive_client::{Failure, UploadQueue};
use fourfive_fuzz::{json, sessions};
use fourfive_protocol::{
    Admission, Application, BlocksRoom, Chunk, Delivery, Earlier, FromRoom, Member, Receipt, Room,
    RoomCode, RoomLink, RoomTarget, ToRoom,
};
use fourfive_study::{Outcome, Study, log::LogFile};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use serde::{Serialize, de::DeserializeOwned};

static STUDY: LazyLock<Study> = LazyLock::new(sessions::study);

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    json::mutate(data, size, max_size, seed)
});

fuzz_target!(|bytes: &[u8]| {
    let (mut room, mut logs) = (None, BTreeMap::new());
    let mut blocks = BlocksRoom::new(RoomCode::from_random([0; 12]), "maker");
    for line in String::from_utf8_lossy(bytes).lines() {
        if let Some(ToRoom::Blocks(report)) = read(line) {
            blocks.spend(Duration::from_secs(line.len() as u64 % 4));
            let member = Member::BOTH[report.seen % 2];
            blocks.follow(member, &report);
            comes_back(&blocks.state(member, true));
        } else if let Some(message) = read(line) {
            tell(
                &mut room,
                message,
                Duration::from_secs(line.len() as u64 % 8),
            );
        } else if let Some(application) = read(line) {
            apply(&application);
        } else if let Some(delivery) = read(line) {
            deliver(&delivery, &mut logs);
        } else if let Ok(link) = line.parse::<RoomLink>() {
            let again = link.to_string().parse::<RoomLink>();
            assert_eq!(again.map(|link| link.socket_url()), Ok(link.socket_url()));
        } else if read::<FromRoom>(line).is_none() {
            answer(line);
        }
    }
    if let Some(room) = room {
        comes_back(&FromRoom::State(Box::new(room.state(Member::Guest, true))));
        comes_back(&room);
    }
    readmit(logs);
});

fn read<T: Serialize + DeserializeOwned + PartialEq + Debug>(line: &str) -> Option<T> {
    serde_json::from_str(line).ok().inspect(comes_back)
}

fn comes_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(message: &T) {
    let text = serde_json::to_string(message).expect("a message is JSON");
    assert_eq!(
        &serde_json::from_str::<T>(&text).expect("it can be read"),
        message
    );
}

fn tell(room: &mut Option<Room>, message: ToRoom, elapsed: Duration) {
    match (message, room.as_mut()) {
        (
            ToRoom::Hello {
                secret,
                door: RoomTarget::Make(setup),
                ..
            },
            None,
        ) => {
            *room = Room::new(RoomCode::from_random([0; 12]), setup, secret.as_str()).ok();
        }
        (ToRoom::Hello { secret, .. }, Some(room)) => _ = room.join(secret.as_str()),
        (ToRoom::Command { revision, command }, Some(room)) => {
            room.spend(elapsed);
            // Few guesses would be current, so the first revisions stand for the latest.
            let revision = if revision < 2 {
                room.revision()
            } else {
                revision
            };
            let before = room.clone();
            let (maker_first, mut members) = (elapsed.as_secs() < 4, Member::BOTH);
            members.rotate_left(maker_first.into());
            if members
                .into_iter()
                .all(|member| room.obey(member, revision, command).is_err())
            {
                assert_eq!(*room, before, "a refused command changes nothing");
            }
        }
        (_, None) | (ToRoom::Blocks(_), _) => {}
    }
}

fn apply(application: &Application) {
    if let Ok(link) = STUDY.online.read_link(&application.parameters) {
        let id = &application.participant;
        let url = STUDY
            .online
            .end_url(Outcome::Completed, id, &link.parameters);
        let url = url.expect("the study has one");
        assert!(url.matches('&').count() == 1 && url.bytes().all(|byte| byte.is_ascii_graphic()));
    }
}

fn deliver(delivery: &Delivery, logs: &mut BTreeMap<LogFile, String>) {
    for lines in &delivery.chunk.parts {
        *logs.entry(lines.file).or_default() += &lines.text;
    }
}

/// Goes on from what was delivered, as a browser does that is let in again.
fn readmit(mut logs: BTreeMap<LogFile, String>) {
    let files = logs.keys().map(LogFile::to_string).collect();
    let Some(session) = logs.remove(&LogFile::Session) else {
        return;
    };
    let open_game = logs.into_values().next_back();
    let mut admission = Admission {
        participant: "P1".parse().expect("an ID"),
        pilot: false,
        slot: Some(1),
        allocation: None,
        placement: None,
        study: STUDY.clone(),
        parameters: BTreeMap::new(),
        next_chunk: 1,
        visits: None,
        earlier: Some(Earlier {
            session: session.clone(),
            open_game,
            files,
        }),
    };
    if let Ok(Some(history)) = admission.history() {
        sessions::resume(admission.study.clone(), history);
    }
    admission.earlier = None;
    admission.resume_held(&session);
    if let Ok(Some(history)) = admission.history() {
        sessions::resume(admission.study, history);
    }
}

/// Only its own receipt lets a browser forget a chunk.
fn answer(body: &str) {
    let chunk = Chunk {
        number: 1,
        parts: Vec::new(),
    };
    for status in [200, 409] {
        let mut queue = UploadQueue::restore(std::slice::from_ref(&chunk), 1);
        assert!(queue.next_task(Duration::ZERO).is_some());
        let answer = Failure::read::<Receipt>(status, body.as_bytes());
        let received = answer.as_ref().is_ok_and(|receipt| receipt.number == 1);
        queue.answered(answer, Duration::ZERO);
        assert_eq!(queue.is_settled(), received);
    }
}
