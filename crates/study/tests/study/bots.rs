use std::collections::BTreeSet;

use fourfive_study::{Bot, Template};

use crate::driver::{SessionDriver, study};

/// What one bot did in the Pytris study.
#[derive(Debug, PartialEq)]
struct Played {
    lines: u64,
    /// From each piece's appearance to the first key, in rising order.
    latencies_ms: Vec<u64>,
}

impl Played {
    fn by(name: &str, id: &str) -> Self {
        let mut driver = SessionDriver::new(Template::PYTRIS.study(), id);
        let mut bot: Bot = name.parse().unwrap();
        while bot.act(&mut driver.session, &mut driver.moment) {}
        let (mut lines, mut latencies_ms) = (0, Vec::new());
        for file in (1..=4).map(|game| format!("game-{game:02}.jsonl")) {
            let mut appeared = None;
            for record in driver.records(&file, "") {
                let ms = record["t_us"].as_u64().unwrap() / 1000;
                match record["type"].as_str().unwrap() {
                    "piece" => appeared = Some(ms),
                    "key" if record["down"] == true => {
                        latencies_ms.extend(appeared.take().map(|appeared| ms - appeared));
                    }
                    "end" => lines += record["lines"].as_u64().unwrap(),
                    _ => {}
                }
            }
        }
        latencies_ms.sort_unstable();
        Self {
            lines,
            latencies_ms,
        }
    }

    fn latency_ms(&self, percentile: usize) -> u64 {
        self.latencies_ms[self.latencies_ms.len() * percentile / 100]
    }
}

#[test]
fn better_bots_clear_more_lines_and_react_sooner() {
    let totals = ["novice", "casual", "skilled", "expert"].map(|level| {
        let played = ["bot-1", "bot-2"].map(|id| Played::by(level, id));
        let lines: u64 = played.iter().map(|played| played.lines).sum();
        let latency: u64 = played.iter().map(|played| played.latency_ms(50)).sum();
        (lines, latency)
    });
    let improves = |pair: &[(u64, u64)]| pair[0].0 < pair[1].0 && pair[0].1 > pair[1].1;
    assert!(
        totals[0].0 > 0 && totals.windows(2).all(improves),
        "{totals:?}"
    );
}

#[test]
fn bots_of_a_level_differ_by_id_alone_and_sometimes_hesitate() {
    let played = ["bot-1", "bot-2", "bot-3", "bot-4"].map(|id| Played::by("novice", id));
    assert_eq!(played[0], Played::by("novice", "bot-1"));
    let mut medians = played.each_ref().map(|played| played.latency_ms(50));
    medians.sort_unstable();
    assert!(medians[3] > medians[0] + 100, "{medians:?}");
    assert!(played[0].latency_ms(97) > 2 * played[0].latency_ms(50));
}

/// The lines that a bot clears in a minute, or before it tops out.
fn lines_under(settings: &str, bot: &str, id: &str) -> u64 {
    let file = format!(
        "name = 's'\n[[condition]]\nname = 'a'\ntime_limit_s = 60\nrestart_on_top_out = false
         {settings}\n[[step]]\ntype = 'games'"
    );
    let mut driver = SessionDriver::new(study(&file), id);
    let mut bot: Bot = bot.parse().unwrap();
    while bot.act(&mut driver.session, &mut driver.moment) {}
    driver.records("game-01.jsonl", "end")[0]["lines"]
        .as_u64()
        .unwrap()
}

#[test]
fn a_bot_lets_go_of_a_key_before_it_repeats() {
    for handling in ["das_ms = 30\narr_ms = 0", "das_ms = 0\narr_ms = 1"] {
        let lines = lines_under(&format!("rules = 'modern'\n{handling}"), "bcts", "bot-1");
        assert!(lines >= 20, "{lines} lines with {handling}");
    }
}

#[test]
fn good_bots_keep_up_with_nes_level_18() {
    let lines = ["skilled", "expert"].map(|bot| {
        ["bot-1", "bot-2", "bot-3"].map(|id| lines_under("rules = 'nes'\nlevel = 18", bot, id))
    });
    let [skilled, expert] = lines.map(|lines| lines.iter().sum::<u64>());
    assert!(skilled >= 25 && expert >= 50, "{lines:?}");
}

#[test]
fn a_mixed_bot_plays_as_the_level_that_it_is_named_after() {
    let (study, mixed): (_, Bot) = (Template::PYTRIS.study(), "mixed".parse().unwrap());
    let name = |number| mixed.name(&study, &format!("bot-{number}").parse().unwrap());
    let drawn: BTreeSet<_> = (1..=30).map(name).collect();
    assert_eq!(drawn, ["novice", "casual", "skilled", "expert"].into());
    assert_eq!(Played::by("mixed", "bot-1"), Played::by(name(1), "bot-1"));
}
