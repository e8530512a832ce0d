use std::{path::Path, process::Command};

use crate::program::{Run, fourfive};

#[test]
fn each_shell_gets_a_script_that_knows_the_commands() {
    for shell in ["bash", "zsh", "fish", "PowerShell"] {
        fourfive(Path::new("."), &format!("completions {shell}")).expect(0, "no-music");
    }
}

#[test]
fn the_engine_has_help_with_an_example() {
    let mut engine = Command::new(env!("CARGO_BIN_EXE_pbrain-fourfive"));
    Run::of(engine.arg("--help")).expect(0, "Example:\n  printf 'START 15");
}
