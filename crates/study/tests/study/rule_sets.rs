//! The rule sets in a study file.

use fourfive_blocks::{Action, DealerSpec, Rotation, RuleSet, Scoring};
use fourfive_study::{BlocksSetup, Condition};

use crate::driver::study;

fn condition(defaults: &str, settings: &str) -> Condition {
    let file = format!(
        "name = 's'\n[defaults]\n{defaults}\n[[condition]]\nname = 'a'\n{settings}
         [[step]]\ntype = 'games'"
    );
    study(&file).conditions.swap_remove(0)
}

#[test]
fn a_rule_set_brings_its_dealer_and_the_keys_that_it_has_a_use_for() {
    for &set in RuleSet::ALL {
        // Setting one rule sends all the others through their stored form.
        let condition = condition("width = 10", &format!("rules = '{set}'"));
        let condition = condition.blocks().unwrap();
        assert_eq!(
            (&condition.rules, &condition.dealer),
            (&set.rules(), &set.dealer().into())
        );
        for (key, action) in set.bindings().iter() {
            let expected = condition.rules.allows(action).then_some(action);
            assert_eq!(condition.keys.action(key), expected);
        }
    }
}

#[test]
fn the_parts_of_rule_sets_can_be_mixed() {
    let BlocksSetup {
        rules,
        dealer,
        keys,
        ..
    } = condition(
        "line_goal = 40\ndealer = 'nes'",
        "rotation = 'srs'\nscoring = 'nes'\nhalf_turn = true\nline_goal = 0
         keys = { rotate_half = 'Q' }",
    )
    .blocks()
    .unwrap()
    .clone();
    assert_eq!(
        (rules.rotation, rules.scoring),
        (Rotation::Srs, Scoring::Nes)
    );
    assert_eq!((rules.line_goal, dealer), (None, DealerSpec::Nes.into()));
    assert_eq!(keys.action("KeyQ"), Some(Action::RotateHalf));
}

#[test]
fn a_description_tells_how_the_game_handles() {
    let speed = "speed = { model = 'fixed', ms_per_row = 400 }";
    assert_eq!(
        condition(speed, "rules = 'modern'\nline_goal = 40").describe(),
        "dealer grab-bag; 400 ms per row; from level 1, rising every 10 lines; SRS rotation with \
         kicks; half turns; keys repeating after 167 ms, every 33 ms; a lock delay of 500 ms with \
         15 resets; modern scoring; until a top-out; ending at 40 lines"
    );
}

#[test]
fn a_description_gives_the_range_of_a_rule_sets_gravity_and_its_aids() {
    let [modern, nes] = ["modern", "nes"].map(|set| condition("", &format!("rules = '{set}'")));
    let (words, range) = (
        nes.describe(),
        "ms per row at level 0 to 16.639 ms at level 29;",
    );
    assert!(words.contains(range), "{words}");
    assert_eq!(
        modern.blocks().unwrap().describe_aids(),
        "5 previews; hold; ghost"
    );
    assert_eq!(
        nes.blocks().unwrap().describe_aids(),
        "1 preview; no hold; no ghost"
    );
}
