//! Input at each limit is read, and input past it is refused.

use std::io::{self, BufReader, Read};

use fourfive_study::{
    Study,
    log::{read_game, read_session},
};
use serde_json::json;

use crate::driver::{SessionDriver, study};

const START: &str = "name = 's'\n[[step]]\ntype = 'games'\n[[condition]]\nname = 'a'\n";

/// `WxH-N.png` is an image of that size, and `N.md` is a text of N bytes.
fn fault(lines: &str) -> Option<String> {
    let read = |name: &str| {
        let numbers = name.split(['x', '-', '.']).flat_map(str::parse::<u32>);
        Ok(match numbers.collect::<Vec<_>>()[..] {
            [length] => vec![b'a'; length as usize],
            [width, height, _] => {
                let head = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
                [&head[..], &width.to_be_bytes(), &height.to_be_bytes()].concat()
            }
            _ => return Err(io::ErrorKind::NotFound.into()),
        })
    };
    let loaded = Study::parse((START.to_owned() + lines).as_bytes(), &read);
    loaded.err().map(|mistake| mistake.cause)
}

#[track_caller]
fn holds(most: usize, words: &str, lines: impl Fn(usize) -> String) {
    assert_eq!(fault(&lines(most)), None);
    let fault = fault(&lines(most + 1)).unwrap_or_default();
    assert!(fault.contains(words), "{fault}");
}

fn numbered(count: usize, text: &str) -> String {
    (1..=count)
        .map(|n| text.replace('#', &n.to_string()))
        .collect()
}

fn step(kind: &str, lines: String) -> String {
    format!("[[step]]\ntype = '{kind}'\n{lines}\n")
}

#[test]
fn a_study_is_limited_in_bytes_however_it_grows() {
    holds(1 << 20, "limit of 1 MiB", |n| "#".repeat(n - START.len()));
    holds(1 << 20, "limit of 1 MiB", |n| {
        step("break", format!("file = '{n}.md'"))
    });
    holds(2, "limit of 2 MiB", |n| {
        step("break", "file = '1000000.md'".into()).repeat(n)
    });
    holds(8, "8 MiB of text", |n| {
        step(
            "games",
            format!("repeats = {n}\nafter_each = {{ type = 'break', file = '1000000.md' }}"),
        )
    });
    // Its JSON stays small, but each group reads the list again.
    let show = format!("show = ['score{}']\n", " ".repeat(100_000));
    holds(20, "limit of 2 MiB", |n| {
        show.clone() + numbered(n, "[[group]]\nname = 'g#'\n").as_str()
    });
}

#[test]
fn each_list_of_a_study_has_a_limit() {
    holds(99, "at most 100", |n| {
        numbered(n, "[[condition]]\nname = 'c#'\n")
    });
    holds(32, "at most 32", |n| {
        numbered(n, "[[group]]\nname = 'g#'\n")
    });
    holds(998, "999 games", |n| {
        step("games", format!("repeats = {n}"))
    });
    holds(1999, "2000 steps", |n| {
        step("break", String::new()).repeat(n)
    });
    holds(20, "at most 20", |n| {
        step("games", "[[step.between]]\ntype = 'break'\n".repeat(n))
    });
    holds(32, "at most 32", |n| {
        "[[group]]\nname = 'g'\n".to_owned()
            + step("break", format!("groups = [{}]", "'g',".repeat(n))).as_str()
    });
    holds(500, "10000 screens", |n| {
        step(
            "games",
            format!("repeats = {n}\n")
                + "[[step.after_each]]\ntype = 'break'\n".repeat(20).as_str(),
        )
    });
    holds(200, "1 to 200", |n| {
        step(
            "questionnaire",
            numbered(
                n,
                "[[step.question]]\nid = 'q#'\ntype = 'text'\ntext = '?'\n",
            ),
        )
    });
    holds(100, "2 to 100", |n| {
        let question = "[[step.question]]\nid = 'q'\ntype = 'choice'\ntext = '?'";
        step(
            "questionnaire",
            format!("{question}\noptions = [{}]", numbered(n, "#,")),
        )
    });
    holds(16, "at most 16", |n| {
        format!("[online]\ncapture = [{}]", numbered(n, "'p#',"))
    });
    holds(50, "at most 50", |n| {
        format!("keys.left = [{}]", "'J',".repeat(n))
    });
    holds(100_000, "100000 pieces", |n| {
        format!("sequence = '{}'", "I".repeat(n))
    });
    holds(1000, "at most 1000", |n| {
        format!(
            "speed = {{ model = 'per-level', ms_per_row = [{}] }}",
            "9,".repeat(n)
        )
    });
    holds(1000, "1000 characters", |n| {
        step("break", format!("title = '{}'", "五".repeat(n)))
    });
}

#[test]
fn images_are_limited_by_their_pixels_and_one_that_is_shown_again_counts_once() {
    let page = |text: String| step("break", format!("text = '{text}'"));
    holds(5000, "50 megapixels", |n| {
        page(format!("![](10000x{n}-1.png)"))
    });
    holds(3, "150 megapixels", |n| {
        page(numbered(n, "![](10000x5000-#.png)").repeat(2))
    });
}

#[test]
fn tables_are_limited_by_their_cells_with_short_rows_filled_up() {
    for end in ["\\n", "\\r\\n", "\\r"] {
        holds(498, "100000 cells", |rows| {
            let head = format!("{}a{end}{}-{end}", "a|".repeat(99), "-|".repeat(99));
            let table = head + format!("a{end}").repeat(rows).as_str();
            step("break", format!("text = \"{table}\"")).repeat(2)
        });
    }
}

#[test]
fn an_image_in_a_table_is_read_as_the_window_reads_it() {
    // Outside a table, the two backticks would make code of the image.
    let table = "text = '''\na|b|c\n-|-|-\n`|![](lost.png)|`\n'''";
    let fault = fault(&step("break", table.into())).unwrap();
    assert!(fault.contains("cannot read \"lost.png\""), "{fault}");
}

#[test]
fn deep_nesting_is_refused() {
    holds(31, "32 deep", |n| {
        step("break", format!("text = '{}a'", ">".repeat(n)))
    });
    for deep in [
        format!("x = {}", "[".repeat(100_000)),
        format!("x = {}", "{ x = ".repeat(100_000)),
        format!("{}x = 1", "x.".repeat(100_000)),
        format!("[{}x]", "x.".repeat(100_000)),
    ] {
        let fault = fault(&deep).unwrap();
        assert!(fault.contains("nest at most"), "{fault}");
    }
    let log = format!(
        "{{\"type\":\"x\",\"t_us\":0,\"x\":{}{}}}",
        "[".repeat(128),
        "]".repeat(128)
    );
    assert!(refusal(log.as_bytes()).contains("recursion limit"));
    for no_record in ["[".repeat(100_000), "\"a".into(), "tru".into()] {
        assert!(refusal(no_record.as_bytes()).contains("not a valid record"));
    }
}

#[test]
fn the_log_of_the_largest_study_can_be_read() {
    // JSON takes six bytes for each of these.
    let text = |n| step("break", format!("text = \"{}\"", "\\e".repeat(n)));
    assert!(fault(&text(350_000)).unwrap().contains("limit of 2 MiB"));
    let log = SessionDriver::new(study(&(START.to_owned() + text(349_000).as_str())), "P1")
        .text("session.jsonl");
    assert!(log.len() > 2_090_000);
    assert_eq!(read_session(log.as_bytes(), |_, _| {}).unwrap().records, 2);
}

fn refusal(log: impl Read) -> String {
    read_game(BufReader::new(log), |_, _| {})
        .unwrap_err()
        .to_string()
}

#[test]
fn an_endless_log_is_refused() {
    assert_eq!(
        refusal(io::repeat(0)),
        "1: the line is longer than the limit of 3 MiB"
    );
    assert_eq!(
        refusal(io::repeat(b'\n')),
        "4000001: a log has at most 4000000 lines"
    );
}

#[test]
fn a_time_that_could_overflow_is_refused() {
    let log = SessionDriver::in_first_game().text("session.jsonl");
    let stall = |t_us: u64| {
        let log = format!(
            "{log}{}",
            json!({"type": "stall", "t_us": t_us, "lost_us": 0})
        );
        read_session(log.as_bytes(), |_, _| {})
    };
    assert!(stall(1 << 53).is_ok());
    assert!(
        stall((1 << 53) + 1)
            .unwrap_err()
            .cause
            .contains("past the limit")
    );
}

#[test]
fn a_short_log_cannot_keep_the_replay_busy_for_hours() {
    let rules = "speed = { model = 'fixed', ms_per_row = 3600000 }\nkey_repeat = true\narr_ms = 1";
    let mut driver = SessionDriver::new(study(&(START.to_owned() + rules)), "P1");
    driver.key("ArrowLeft", true, 0);
    let log = driver.text("game-01.jsonl")
        + json!({"type": "withdraw", "t_us": 1_u64 << 50})
            .to_string()
            .as_str();
    assert!(refusal(log.as_bytes()).contains("limit of 10000000 steps"));
}
