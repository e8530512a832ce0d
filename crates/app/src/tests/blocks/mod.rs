mod files;
mod gamepad;
mod leaving;
mod menus;
mod play;
mod practice;
mod records;
mod screens;
mod versus;

use std::{
    fs,
    ops::{Deref, DerefMut},
    path::Path,
    time::Duration,
};

use fourfive_blocks::{Autopilot, Game, Input, Mode, RuleSet, Weights};
use tempfile::TempDir;

use super::bench::Bench;
use crate::{
    BlocksOptions, Start,
    platform::{Event, KeyEvent, Modifiers, Platform},
};

/// Blocks, with a home folder that outlives it.
struct BenchWithHome {
    bench: Bench,
    home: TempDir,
}

impl BenchWithHome {
    fn open(options: BlocksOptions) -> Self {
        Self::open_in(TempDir::new().unwrap(), options)
    }

    fn open_in(home: TempDir, options: BlocksOptions) -> Self {
        let bench = Bench::open_in(home.path(), Start::Blocks(options));
        Self { bench, home }
    }

    /// With a file already there.
    fn finding(name: &str, content: impl AsRef<[u8]>) -> Self {
        let home = TempDir::new().unwrap();
        fs::write(home.path().join(name), content).unwrap();
        Self::open_in(home, BlocksOptions::default())
    }

    /// Ends the run, which waits for its writes, and starts a plain one.
    fn reopen(self) -> Self {
        drop(self.bench);
        Self::open_in(self.home, BlocksOptions::default())
    }

    fn path(&self) -> &Path {
        self.home.path()
    }
}

impl AsMut<Bench> for BenchWithHome {
    fn as_mut(&mut self) -> &mut Bench {
        &mut self.bench
    }
}

impl Deref for BenchWithHome {
    type Target = Bench;

    fn deref(&self) -> &Bench {
        &self.bench
    }
}

impl DerefMut for BenchWithHome {
    fn deref_mut(&mut self) -> &mut Bench {
        &mut self.bench
    }
}

fn options(rules: RuleSet, mode: Mode) -> BlocksOptions {
    BlocksOptions {
        rules: Some(rules),
        mode: Some(mode),
        ..BlocksOptions::default()
    }
}

fn sprint() -> BlocksOptions {
    options(RuleSet::Modern, Mode::Sprint)
}

/// A game, played beside the screen's own to tell which keys to press.
struct Twin {
    game: Game,
    rules: RuleSet,
    /// The platform's time at its start.
    origin: Duration,
}

impl Twin {
    /// Starts the screen's game from its title, and waits out any countdown.
    fn start(bench: &mut Bench, rules: RuleSet, mode: Mode) -> Self {
        let seed = bench.system.random_seed();
        bench.tap("Enter");
        bench.wait(if mode == Mode::Marathon { 0 } else { 1500 });
        let game = Game::new(mode.applied_to(rules.rules()), &rules.dealer(), seed).unwrap();
        Self {
            game,
            rules,
            origin: bench.system.now(),
        }
    }

    /// Taps a key every `millis` until the game ends or has `lines`, all within one frame.
    fn play(&mut self, bench: &mut Bench, millis: u64, lines: u32) {
        let (game, keys) = (&mut self.game, self.rules.bindings());
        let mut bot = Autopilot::new(Weights::BCTS);
        while game.ended().is_none() && game.lines() < lines {
            game.advance(game.now() + Duration::from_millis(millis));
            let Some(action) = bot.next_input(game) else {
                continue;
            };
            for down in [true, false] {
                game.apply(Input { action, down }, game.now());
                let (code, at) = (
                    keys.keys(action).next().unwrap().into(),
                    self.origin + game.now(),
                );
                let key = KeyEvent {
                    code,
                    down,
                    at,
                    clock: "test",
                    modifiers: Modifiers::default(),
                };
                bench.system.borrow_mut().events.push(Event::Key(key));
            }
        }
        bench.system.borrow_mut().now = self.origin + game.now();
        bench.wait(0);
    }
}

/// Plays a whole sprint from the title, and returns its time as a result shows it.
fn run_sprint(bench: &mut Bench, millis: u64) -> String {
    let mut twin = Twin::start(bench, RuleSet::Modern, Mode::Sprint);
    twin.play(bench, millis, 40);
    assert_eq!(bench.title(), "Blocks: finished");
    let millis = twin.game.now().as_millis();
    format!(
        "{}:{:02}.{:03}",
        millis / 60_000,
        millis / 1000 % 60,
        millis % 1000
    )
}
