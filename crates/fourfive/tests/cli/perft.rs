use std::path::Path;

use crate::program::fourfive;

#[test]
fn perft_prints_the_count_alone() {
    for queue in ["IOLJ", "iolj", "I,O,L,J"] {
        let run = fourfive(Path::new("."), &format!("blocks perft {queue}"));
        assert_eq!((run.code, run.text.as_str()), (0, "188374\n"));
    }
}

#[test]
fn a_bad_empty_or_endless_queue_is_refused() {
    let run = |args| fourfive(Path::new("."), args);
    run("blocks perft IOX").expect(1, "'X' is not a piece");
    run("blocks perft ,").expect(1, "the queue is empty");
    run("blocks perft IOLJSZTIOLJSZ").expect(1, "has 13 pieces, but at most 12");
}
