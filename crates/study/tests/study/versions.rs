//! What an edit of a study changes, and slots that are drawn.

use crate::driver::study;

const FILE: &str = "name = 's'
    group = [{ name = 'g' }, { name = 'h' }]
    condition = [{ name = 'a', time_limit_s = 2 }, { name = 'b', time_limit_s = 3 }]
    step = [
        { type = 'consent', text = 'I agre.' },
        { type = 'instructions', text = 'Play well.' },
        { type = 'games', order = 'latin-square' },
        { type = 'debrief', text = 'Thnaks' },
    ]";

fn changes(from: &str, to: &str) -> Vec<(bool, String)> {
    let differences = study(FILE).differences(&study(&FILE.replace(from, to)));
    let described = differences.iter().map(|d| (d.wording_only, d.to_string()));
    described.collect()
}

#[test]
fn only_the_words_of_consent_and_debrief_are_mere_wording() {
    assert_eq!(changes("agre.", "agre."), []);
    for (from, to, wording, says) in [
        (
            "agre.",
            "agree.",
            true,
            r#"step 1 (consent), text was "I agre.", is now "I agree.""#,
        ),
        (
            "Thnaks",
            "Thanks",
            true,
            r#"debrief, text was "Thnaks", is now "Thanks""#,
        ),
        (
            "well",
            "fast",
            false,
            r#"step 2 (instructions), text was "Play well.", is now "Play fast.""#,
        ),
        (
            "name = 's'",
            "name = 's'\nseed = 4",
            false,
            r#"seed was "0", is now "4""#,
        ),
        (
            "{ type = 'games'",
            "{ type = 'break', text = 'Rest' }, { type = 'games'",
            false,
            "step 3 (break) is added",
        ),
        (
            "{ type = 'consent', text = 'I agre.' },",
            "",
            false,
            "step 1 (consent) is removed",
        ),
    ] {
        assert_eq!(changes(from, to), [(wording, says.to_owned())]);
    }
    let longer = changes("time_limit_s = 3", "time_limit_s = 4");
    assert!(
        longer[0]
            .1
            .starts_with(r#"condition "b" of group "g", time_limit"#),
        "{longer:?}"
    );
}

#[test]
fn drawn_slots_fall_evenly_on_every_group_and_order() {
    let (study, mut counts) = (study(FILE), [0; 4]);
    for number in 0..2000 {
        counts[study.drawn_slot(&format!("P{number}").parse().unwrap()) as usize - 1] += 1;
    }
    assert!(counts.iter().all(|n| (440..560).contains(n)), "{counts:?}");
}
