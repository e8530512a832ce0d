//! Permuted blocks, and slots that come after screening.

use std::collections::{BTreeMap, BTreeSet};

use fourfive_study::{
    Allocation, Answer, Enrolment, History, Input, Place, Placement, Plan, Screen, Session,
    log::SessionCheck,
};

use crate::driver::{SessionDriver, enrolment, load, moment, study};

const FILE: &str = "name = 's'
group = [{ name = 'g' }, { name = 'h' }]
condition = [{ name = 'a', time_limit_s = 1 }, { name = 'b', time_limit_s = 1 }]
allocation = { method = 'blocks', block_sizes = [4, 6], stratify_by = 'hand' }
step = [
  { type = 'consent', text = 'Agree?' },
  { type = 'questionnaire', question = [{ id = 'hand', type = 'choice', text = 'Hand?', options = ['left', 'right'] }] },
  { type = 'games', order = 'latin-square' },
]";
const LOG: &str = "session.jsonl";

fn check(log: &str) -> Result<SessionCheck, String> {
    let read = SessionCheck::read(log.as_bytes(), |_, _| {});
    Ok(read.map_err(|fault| fault.cause)?.0.unwrap())
}

fn awaiting() -> SessionDriver {
    let who = Enrolment {
        allocation: Some(Allocation::Blocks),
        ..enrolment("P1")
    };
    let mut driver = SessionDriver::of(Session::new(study(FILE), who, &moment()).unwrap());
    driver.send(Input::Consent(true));
    driver.send(Input::Answers(vec![Answer::Text("right".into())]));
    driver
}

fn place(driver: &mut SessionDriver) {
    let placement = Placement {
        slot: Some(4),
        stratum: driver.session.stratum(),
        place: Some(1),
    };
    driver.session.give_slot(placement, &driver.moment);
}

#[test]
fn each_stratum_is_even_after_every_block_and_each_group_takes_its_rows_in_turn() {
    let (study, mut places) = (study(FILE), Vec::<Place>::new());
    for random in 0..1500 {
        let stratum = [Some("left"), Some("right"), Some("right"), None][random % 4];
        places.push(study.draw_place(&places, stratum, random as u64).unwrap());
    }
    let (mut lists, mut next_slots) = (BTreeMap::<_, Vec<_>>::new(), [1, 2]);
    for place in &places {
        let (told, group) = (place.placement(), (place.slot() as usize - 1) % 2);
        assert_eq!(place.slot(), next_slots[group]);
        next_slots[group] += 2;
        let list = lists.entry(told.stratum).or_default();
        let size = serde_json::to_value(place).unwrap()["block_size"].as_u64();
        list.push((group, size.unwrap() as usize));
        assert_eq!(told.place, Some(list.len() as u32));
    }
    let mut orders = BTreeSet::new();
    for mut rest in lists.values().map(Vec::as_slice) {
        while let Some((block, after)) = rest.first().and_then(|p| rest.split_at_checked(p.1)) {
            let groups: Vec<_> = block.iter().map(|place| place.0).collect();
            assert_eq!(groups.iter().sum::<usize>() * 2, block.len());
            orders.insert(groups);
            rest = after;
        }
    }
    assert_eq!(orders.len(), 6 + 20, "every order of 4 and of 6");
}

#[test]
fn bots_get_the_places_of_a_seeded_list() {
    let groups = |seed: u32| {
        let study = study(&format!("seed = {seed}\n{}", FILE.replace("[4, 6]", "[4]")));
        let group = |n| Plan::new(&study, &format!("bot-{n}").parse().unwrap(), None).group;
        (1..=24).map(|n| group(n).unwrap()).collect::<Vec<_>>()
    };
    for block in groups(1).chunks(4) {
        assert_eq!(block.iter().filter(|group| *group == "g").count(), 2);
    }
    assert_ne!(groups(1), groups(2));
    let mut bot = SessionDriver::new(study(FILE), "bot-7").play_out();
    assert_eq!(bot.records(LOG, "slot")[0]["place"], 7);
    assert!(check(&bot.text(LOG)).unwrap().header().group.is_some());
}

#[test]
fn nothing_tells_the_group_until_the_host_gives_the_slot() {
    let mut driver = awaiting();
    driver.tap("Enter");
    driver.wait(60_000);
    assert!(matches!(driver.session.screen(), Screen::AwaitingSlot));
    let before = check(&driver.text(LOG)).unwrap();
    assert_eq!(
        (&before.header().group, before.header().plan.len()),
        (&None, 0)
    );

    place(&mut driver);
    let after = check(&driver.play_out().text(LOG)).unwrap();
    let order: Vec<_> = after.header().plan.iter().map(|g| &*g.condition).collect();
    assert_eq!(
        (after.header().group.as_deref(), order),
        (Some("h"), vec!["b", "a"])
    );
    assert_eq!(after.placement().unwrap().stratum.as_deref(), Some("right"));
}

#[test]
fn a_session_that_is_cut_at_any_record_ends_with_one_slot() {
    let mut whole = awaiting();
    place(&mut whole);
    let whole = whole.play_out().text(LOG);
    for lines in 1..whole.lines().count() {
        let kept: String = whole.split_inclusive('\n').take(lines).collect();
        let history = History::read(kept.as_bytes()).unwrap().unwrap();
        let resumed = Session::resume(study(FILE), history, &moment()).unwrap();
        let mut driver = SessionDriver::of(resumed).play_out();
        if matches!(driver.session.screen(), Screen::AwaitingSlot) {
            place(&mut driver);
        }
        let log = kept + driver.play_out().text(LOG).as_str();
        assert_eq!(log.matches(r#""type":"slot""#).count(), 1, "{lines}");
        let check = check(&log).unwrap();
        assert!(check.outcome().is_some() && check.header().slot == Some(4));
    }
}

#[test]
fn a_log_whose_slot_is_missing_doubled_or_of_another_group_is_refused() {
    let mut driver = awaiting();
    place(&mut driver);
    let log = driver.play_out().text(LOG);
    let mut lines = log.split_inclusive('\n');
    let slot = lines
        .find(|line| line.contains(r#""type":"slot""#))
        .unwrap();
    for (forged, cause) in [
        (String::new(), "comes before the session's slot"),
        (slot.repeat(2), "has its slot already"),
        (slot.replace(r#""slot":4"#, r#""slot":3"#), r#""group""#),
        (slot.replace(r#""slot":4"#, r#""slot":2"#), r#""plan""#),
        (slot.replace("right", "neither"), r#""stratum""#),
    ] {
        let fault = check(&log.replace(slot, &forged)).unwrap_err();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn mistakes_in_an_allocation_get_their_line_and_cause() {
    let consent = "{ type = 'consent', text = 'Agree?' },";
    let early = |step: &str| format!("{consent} {step},");
    for (from, to, line, cause) in [
        ("[4, 6]", "[4, 5]".to_owned(), 4, "a multiple of 2"),
        ("[4, 6]", "[]".into(), 4, "such as [4, 6]"),
        ("[4, 6]", "[4, 4]".into(), 4, "listed twice"),
        ("'blocks'", "'block'".into(), 4, "blocks"),
        ("by = 'hand'", "by = 'hnad'".into(), 4, "hand"),
        (", { name = 'h' }", String::new(), 4, "two or more"),
        (
            "name = 's'",
            "name = 's'\nroster = { P1 = 1 }".into(),
            5,
            "roster",
        ),
        (
            "'choice', text = 'Hand?', options = ['left', 'right']",
            "'number', text = 'Hand?'".into(),
            4,
            "choice or likert",
        ),
        (
            consent,
            early("{ type = 'practice' }"),
            6,
            "belongs to a group",
        ),
        (
            consent,
            early("{ type = 'break', text = 'Rest', groups = ['g'] }"),
            6,
            "only for some groups",
        ),
        (
            consent,
            early("{ type = 'visit', name = 'diary', day = 1, repeats = 2 }"),
            8,
            "a visit with repeats",
        ),
    ] {
        let mistake = load(FILE.replace(from, &to)).unwrap_err();
        assert!(
            mistake.line == line && mistake.cause.contains(cause),
            "{mistake}"
        );
    }
}
