//! The versus bot, the referee's rules, and the computer's levels.

use std::time::Duration;

use fourfive_blocks::{
    Act, Cell, DealerSpec, Duel, Game, Grid, IllegalMove, Input, Move, Opponent, Piece, Placement,
    Position, Rules, Search, Spin,
};

fn position(board: &str, queue: &str) -> Position {
    let mut position = Position::new(&Piece::parse_list(queue).unwrap());
    position.grid = board.parse::<Grid>().unwrap().with_height(40);
    position
}

fn best(position: &Position) -> Move {
    Search::new(position, 30).finish().unwrap().first
}

const SLOT: &str = "####...... ###...#### ####.#####";

#[test]
fn a_move_is_refused_with_its_reason() {
    use {IllegalMove::*, Piece::*};
    let play = |board, piece, orientation, x, y, spin| {
        let rest = Placement::srs(piece, orientation, Cell { x, y });
        position(board, "TOI")
            .play(Move { rest, spin })
            .map(|lock| lock.attack())
    };
    assert_eq!(play(SLOT, T, 2, 4, 1, Some(Spin::Full)), Ok(4));
    assert_eq!(play(SLOT, T, 2, 4, 1, None), Ok(1));
    assert_eq!(play(SLOT, O, 0, 8, 2, None), Ok(0));
    assert_eq!(play(SLOT, I, 0, 7, 2, None), Err(NotInHand(I)));
    assert_eq!(play(SLOT, T, 0, 9, 2, None), Err(NoRoom));
    assert_eq!(play(SLOT, T, 0, 7, 5, None), Err(Floats));
    assert_eq!(play(SLOT, T, 0, 7, 2, Some(Spin::Full)), Err(WrongSpin));
    assert_eq!(
        play("#########. ....#..... ....#.....", O, 0, 0, 0, None),
        Err(Unreachable)
    );
}

#[test]
fn it_spins_with_a_held_piece_when_garbage_would_otherwise_bury_it() {
    let mut position = position(&format!("{SLOT} {}", "#.######## ".repeat(9)), "SZSZOO");
    (position.hold, position.incoming) = (Some(Piece::T), 9);
    let lock = position.play(best(&position)).unwrap();
    assert_eq!(
        (lock.spin, lock.attack(), position.incoming),
        (Some(Spin::Full), 4, 5)
    );
}

#[test]
fn it_finds_a_perfect_clear_three_pieces_ahead() {
    let mut position = position("####...... ####......", "OJJSZS");
    let attacks = [0; 3].map(|_| position.play(best(&position)).unwrap().attack());
    assert_eq!(attacks, [0, 0, 10]);
}

#[test]
fn it_keeps_to_the_current_piece_after_a_hold_and_needs_no_previews() {
    let mut held = position(SLOT, "SZ");
    (held.hold, held.may_hold) = (Some(Piece::T), false);
    assert_eq!(best(&held).rest.piece(), Piece::S);
    assert_eq!(best(&position(SLOT, "L")).rest.piece(), Piece::L);
    assert_eq!(Search::new(&position(SLOT, ""), 1).finish(), None);
}

#[test]
fn every_move_that_it_considers_is_legal_and_no_spin_is_missed() {
    let (mut spins, mut minis) = (0, 0);
    for seed in 0..3 {
        let (mut duel, mut lost) = (Duel::new(seed), [false; 2]);
        while lost == [false; 2] && duel.rounds() < 50 {
            for side in 0..2 {
                let position = duel.position(side).clone();
                let mut search = Search::new(&position, 1 + 3 * side);
                let best = search.finish().unwrap().first;
                for &mv in search
                    .first_moves()
                    .iter()
                    .filter(|mv| mv.rest.piece() == Piece::T)
                {
                    let is_legal = |spin| position.clone().play(Move { spin, ..mv }).is_ok();
                    let highest = [Some(Spin::Full), Some(Spin::Mini), None]
                        .into_iter()
                        .find(|spin| is_legal(*spin));
                    assert_eq!(highest, Some(mv.spin), "{mv:?} on {:?}", position.grid);
                    spins += u32::from(mv.spin == Some(Spin::Full));
                    minis += u32::from(mv.spin == Some(Spin::Mini));
                }
                duel.play(side, best).unwrap();
            }
            lost = duel.end_round();
        }
    }
    assert!(spins > 20 && minis > 5, "{spins} spins, {minis} minis");
}

/// A game of the computer alone.
fn alone(level: u8, seconds: u64) -> Game {
    let mut game = Game::new(Rules::versus(), &DealerSpec::GrabBag, 11).unwrap();
    let mut opponent = Opponent::new(level, 11).unwrap();
    while opponent.due() <= Duration::from_secs(seconds) && game.ended().is_none() {
        game.advance(opponent.due());
        if let Act::Tap(key) = opponent.act(&game) {
            game.apply(Input::press(key), game.now());
            game.apply(Input::release(key), game.now());
        }
    }
    game
}

/// If this fails, the computer plays differently: raise `Opponent::REVISION`, and have the
/// analysis warn when two are pooled, as it does for Gomoku.
#[test]
fn each_level_keeps_its_pace_and_plays_as_its_revision_did() {
    let played: Vec<_> = (1..=Opponent::HIGHEST_LEVEL)
        .map(|level| alone(level, 20))
        .collect();
    for (level, game) in (1..).zip(&played) {
        let due = 20.0 / Opponent::time_per_piece(level).unwrap().as_secs_f64();
        assert!(
            (f64::from(game.pieces()) - due).abs() <= 1.0 + due / 20.0,
            "level {level}: {}",
            game.pieces()
        );
    }
    let scores: Vec<_> = played.iter().map(Game::score).collect();
    assert_eq!(
        (Opponent::REVISION, scores),
        (1, vec![342, 1559, 1675, 3180, 4127, 8270, 12171, 17147])
    );
    assert!(Opponent::new(0, 0).or(Opponent::new(9, 0)).is_none());
}
