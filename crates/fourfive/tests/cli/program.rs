use std::{path::Path, process::Command};

pub struct Run {
    pub code: i32,
    /// Standard output, then standard error.
    pub text: String,
}

pub fn command(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fourfive"));
    command.current_dir(folder).args(args.split_whitespace());
    command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET");
    command
}

pub fn fourfive(folder: &Path, args: &str) -> Run {
    let output = command(folder, args).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    Run {
        code: output.status.code().unwrap(),
        text,
    }
}

impl Run {
    #[track_caller]
    pub fn expect(&self, code: i32, text: &str) {
        assert!(
            self.code == code && self.text.contains(text),
            "exit {}: {}",
            self.code,
            self.text
        );
    }
}
