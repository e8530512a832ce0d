//! Messages as lines of JSON.

use std::{
    io::{self, BufRead, BufReader, Read},
    sync::mpsc::{Receiver, sync_channel},
    thread,
};

use serde::{Serialize, de::DeserializeOwned};

const LONGEST_LINE: u64 = 1 << 20;
/// How many characters of a bad line are shown.
const QUOTED: usize = 60;

/// Reads messages on a thread, until the input ends. A bad line gives its number and its fault.
pub(crate) fn read<T: DeserializeOwned + Send + 'static>(
    input: impl Read + Send + 'static,
) -> Receiver<Result<T, String>> {
    let (sender, receiver) = sync_channel(64);
    thread::spawn(move || -> io::Result<()> {
        let (mut input, mut line) = (BufReader::new(input), Vec::new());
        for number in 1_u64.. {
            line.clear();
            if (&mut input)
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)?
                == 0
            {
                break;
            }
            let is_too_long = line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n");
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
            let message = match text.trim_ascii() {
                _ if is_too_long => Err(format!("line {number} is longer than 1 MiB")),
                [] => continue,
                text => serde_json::from_slice(text).map_err(|error| {
                    let error = error.to_string();
                    let cause = error.split(" at line ").next().unwrap_or_default();
                    let text = String::from_utf8_lossy(text);
                    let start: String = text.chars().take(QUOTED).collect();
                    format!("line {number} is not a message of the protocol ({cause}), and begins {start:?}")
                }),
            };
            if sender.send(message).is_err() {
                break;
            }
            if is_too_long {
                input.skip_until(b'\n')?;
            }
        }
        Ok(())
    });
    receiver
}

pub(crate) fn line(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("messages hold only what JSON can") + "\n"
}
