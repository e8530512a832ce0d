//! Factors, and the conditions and groups that they are crossed into.

use fourfive_study::Plan;

use crate::driver::{load, study};

const FILE: &str = "name = 's'
    defaults = { time_limit_s = 2, previews = 3 }
    condition = [{ name = 'warm-up' }]
    step = [{ type = 'practice', conditions = 'warm-up' }, { type = 'games' },
        { type = 'games', conditions = ['pace.fast'], groups = 'tune.on' }]
    [[factor]]
    name = 'pace'
    levels = { slow = { speed = { model = 'fixed', ms_per_row = 600 } }, fast = { speed = { model = 'fixed', ms_per_row = 150 } } }
    [[factor]]
    name = 'preview'
    levels = { shown = {}, hidden = { previews = 0 } }
    [[factor]]
    name = 'tune'
    between = true
    levels = { on = { music = 'korobeiniki' }, off = {} }";

#[test]
fn factors_cross_in_their_written_order_beside_plain_conditions() {
    let study = study(FILE);
    assert_eq!(study.groups, ["on", "off"]);
    let games = |slot| {
        let plan = Plan::new(&study, &"p".parse().unwrap(), Some(slot));
        Vec::from_iter(plan.games(0).map(|game| game.condition.clone()))
    };
    let names = |slot| Vec::from_iter(games(slot).into_iter().map(|it| it.name)).join(" ");
    let all = "warm-up slow-shown slow-hidden fast-shown fast-hidden";
    assert_eq!(names(1), format!("{all} fast-shown fast-hidden"));
    assert_eq!(names(2), all);
    let previews = games(1).into_iter().take(3);
    let previews = previews.map(|it| it.blocks().unwrap().rules.previews);
    assert_eq!(Vec::from_iter(previews), [3, 3, 0]);
    assert!(games(1)[4].describe().contains("150") && games(1)[4].music.is_some());
    assert!(games(2)[4].music.is_none());
}

#[test]
fn a_mistake_in_a_factor_is_refused_with_its_line() {
    for (from, to, line, says) in [
        ("'preview'", "'score'", 10, "is taken"),
        ("'preview'", "'Height_3'", 10, "is taken"),
        ("'preview'", "'Pace'", 10, "already used"),
        ("'preview'", "'a b'", 10, "letters"),
        ("previews = 0", "speed = 1", 11, r#""pace" sets speed too"#),
        ("previews = 0", "prevews = 0", 11, "did you mean"),
        ("shown = {}, ", "", 11, "two or more"),
        ("name = 'warm-up'", "name = 'fast-shown'", 3, "already used"),
        ("pace.fast", "pace.fsat", 5, r#"did you mean "pace.fast""#),
        (
            "'s'",
            "'s'\ngroup = [{ name = 'a' }]",
            2,
            "makes the groups",
        ),
    ] {
        let mistake = load(FILE.replace(from, to)).unwrap_err();
        let is_right = mistake.line == line && mistake.cause.contains(says);
        assert!(is_right, "{to}: {mistake}");
    }
}
