//! Plays each level against the one below, and fails if one scores less than 70%.

use std::{fs, path::PathBuf, time::Instant};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use fourfive_gomoku::{Colour, Game, Level, Reply, Request, Rule, Size};

/// Plays each level against the one below. Each opening is played with both colours.
#[derive(Parser)]
struct Args {
    /// Openings, a line each, as steps from the centre: "0,0, 1,-1" [default: the empty board]
    openings: Option<PathBuf>,
    /// Games in each match
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Play only these levels against the ones below
    #[arg(long, value_delimiter = ',')]
    levels: Vec<Level>,
    /// freestyle, standard or renju
    #[arg(long, default_value_t)]
    rule: Rule,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let text = match &args.openings {
        Some(path) => fs::read_to_string(path).with_context(|| path.display().to_string())?,
        None => "\n".to_owned(),
    };
    let openings = text
        .lines()
        .map(|line| opening(line, args.rule).context(line.to_owned()));
    let openings = openings.collect::<Result<Vec<_>>>()?;
    ensure!(!openings.is_empty(), "the file holds no opening");
    let mut short = Vec::new();
    for (lower, upper) in Level::all().zip(Level::all().skip(1)) {
        if !args.levels.is_empty() && !args.levels.contains(&upper) {
            continue;
        }
        let (began, mut wins, mut draws) = (Instant::now(), 0, 0);
        for number in 0..args.games {
            let colour = [Colour::Black, Colour::White][number as usize % 2];
            let opening = openings[number as usize / 2 % openings.len()].clone();
            let level = |mover| if mover == colour { upper } else { lower };
            let winner = play(opening, level, number.into())?;
            wins += u32::from(winner == Some(colour));
            draws += u32::from(winner.is_none());
        }
        let score = f64::from(100 * wins + 50 * draws) / f64::from(args.games);
        let (losses, seconds) = (args.games - wins - draws, began.elapsed().as_secs());
        println!(
            "{upper} against {lower}: {score:.1}% (+{wins} ={draws} -{losses}) in {seconds} s"
        );
        short.extend((score < 70.0).then_some(upper.number()));
    }
    ensure!(short.is_empty(), "levels {short:?} scored less than 70%");
    Ok(())
}

fn opening(line: &str, rule: Rule) -> Result<Game> {
    let size = Size::default();
    let mut game = Game::with_rule(size, rule);
    for stone in line.split_whitespace() {
        let (x, y) = stone
            .trim_end_matches(',')
            .split_once(',')
            .context("not x,y")?;
        let point = size.step(size.centre(), x.parse()?, y.parse()?);
        game.play(point.context("off the board")?)?;
    }
    Ok(game)
}

/// The winner. An illegal move is an error.
fn play(mut game: Game, level: impl Fn(Colour) -> Level, seed: u64) -> Result<Option<Colour>> {
    while let Some(mover) = game.to_move() {
        let request = Request::Move {
            game: game.clone(),
            level: level(mover),
            seed,
        };
        match request.reply() {
            Reply::Move(Some(point)) => game.play(point)?,
            _ => return Ok(Some(mover.other())),
        }
    }
    Ok(game.outcome().and_then(|outcome| outcome.winner()))
}
