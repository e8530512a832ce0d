//! A move list, as a file and as `--moves`.
#![no_main]

use fourfive_gomoku::record::{self, Options};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    fourfive_fuzz::records::read_and_write(bytes);
    let read = |text: &str| record::from_move_list(text, Options::default());
    if let Ok(game) = read(&String::from_utf8_lossy(bytes)) {
        let written = record::to_move_list(&game).expect("a list has no set-up");
        assert_eq!(read(&written), Ok(game));
    }
});
