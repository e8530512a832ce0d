use std::{path::Path, process::Command};

pub struct Run {
    pub code: i32,
    /// Standard output, then standard error.
    pub text: String,
}

pub fn command(folder: &Path, args: &str) -> Command {
    command_of(Path::new(env!("CARGO_BIN_EXE_fourfive")), folder, args)
}

/// The program, with no display.
pub fn command_of(program: &Path, folder: &Path, args: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).args(args.split_whitespace());
    command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET");
    command
}

pub fn fourfive(folder: &Path, args: &str) -> Run {
    Run::of(&mut command(folder, args))
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code().unwrap(),
            text: String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        }
    }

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
