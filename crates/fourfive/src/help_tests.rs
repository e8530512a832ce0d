//! What every command's help must have.

use clap::{Command, CommandFactory};

use crate::Cli;

/// `command` and all below it, each with the words that call it.
fn walk(call: String, command: &Command) -> Vec<(String, Command)> {
    let below = command.get_subcommands();
    let below = below.flat_map(|sub| walk(format!("{call} {}", sub.get_name()), sub));
    below.chain([(call.clone(), command.clone())]).collect()
}

#[test]
fn every_command_has_examples_of_itself_that_parse() {
    for (call, command) in walk("fourfive".into(), &Cli::command()) {
        let mut command = command.term_width(0);
        for help in [command.render_help(), command.render_long_help()] {
            let help = help.to_string();
            let (_, examples) = help.split_once("\nExample").expect(&call);
            let examples: Vec<_> = examples.lines().skip(1).map(str::trim).collect();
            assert!(!examples.is_empty(), "{call}");
            for example in examples {
                assert!(example.starts_with(&call), "{call}: {example}");
                let words = shlex::split(example).unwrap();
                let words = words.iter().take_while(|word| *word != ">");
                if let Err(error) = Cli::command().try_get_matches_from(words) {
                    panic!("{example}: {error}");
                }
            }
        }
    }
}

#[test]
fn every_command_and_argument_says_what_it_is_for() {
    Cli::command().debug_assert();
    for (call, command) in walk("fourfive".into(), &Cli::command()) {
        assert!(command.get_about().is_some(), "{call}");
        for argument in command.get_arguments() {
            assert!(argument.get_help().is_some(), "{call} {argument:?}");
        }
    }
}
