//! Looking back over a game.

use fourfive_gomoku::{
    Colour::{Black, White},
    Engine, Game, Proof, Reply, Request, Review, Rule, Threats, Verdict,
    record::{self, Options},
};

/// White stands well until move 8, which ignores the open three on the second row.
const BLUNDER: &str = "c2 h8 d2 i8 o1 h9 e2 o15 f2 g2 b2";

fn played(moves: &str, rule: Rule) -> Game {
    let options = Options::new(Some(rule), None);
    record::from_move_list(moves, options).unwrap()
}

fn reviews(game: &Game, go_on: &mut dyn FnMut() -> bool) -> Vec<Review> {
    let mut reviews = Vec::new();
    Request::Review { game: game.clone() }.answer(go_on, &mut |reply| match reply {
        Reply::Review(review) => reviews.push(review),
        other => panic!("{other:?}"),
    });
    reviews
}

fn review(game: &Game) -> Review {
    reviews(game, &mut || true).pop().unwrap()
}

#[test]
fn a_review_grows_by_a_verdict_at_a_time_and_only_the_last_is_complete() {
    let reviews = reviews(&played("h8 pass i9", Rule::Freestyle), &mut || true);
    let states = reviews
        .iter()
        .map(|review| (review.verdicts().len(), review.is_complete()));
    assert_eq!(
        states.collect::<Vec<_>>(),
        [(1, false), (2, false), (3, false), (4, false), (4, true)]
    );
}

#[test]
fn the_move_that_lost_is_the_last_that_had_an_alternative() {
    let mut game = played(BLUNDER, Rule::Freestyle);
    let review = review(&game);
    let mistake = review.mistake().unwrap();
    assert_eq!((mistake.turn, mistake.colour), (7, White));
    let better = mistake.better[0].to_string();
    assert!(["b2", "f2"].contains(&&*better), "{better}");
    while game.turns().len() > mistake.turn {
        game.undo();
    }
    mistake
        .better
        .iter()
        .for_each(|point| game.play(*point).unwrap());
}

#[test]
fn a_forbidden_move_that_ends_a_record_is_the_move_that_lost() {
    let review = review(&played("f8 a1 g8 a3 h9 a5 h10 o7 h8", Rule::Renju));
    assert_eq!(review.verdicts().last(), Some(&Verdict::Proven(White)));
    assert_eq!(
        review
            .mistake()
            .map(|mistake| (mistake.turn, mistake.colour)),
        Some((8, Black))
    );
}

#[test]
fn nobody_has_lost_a_game_that_has_not_begun() {
    let review = review(&Game::default());
    assert!(review.is_complete() && review.mistake().is_none());
}

#[test]
fn an_estimate_is_never_given_as_a_proven_win() {
    let mut game = played("h8 a1 i8 o1 h9 a15 j8 o15 k8 g8 l8", Rule::Freestyle);
    let (review, engine) = (review(&game), Engine::new(Rule::Freestyle, 0));
    let is_won = |game: &Game| {
        let proof = engine.prove(game.board(), Black, Threats::FoursAndThrees, &mut |_| true);
        game.outcome().is_some() || matches!(proof, Proof::Win(_))
    };
    let (mut proven, mut lopsided) = (0, 0);
    for verdict in review.verdicts().iter().rev() {
        match *verdict {
            Verdict::Estimate(chance) => {
                assert!((0.01..=0.99).contains(&chance));
                lopsided += u32::from(chance > 0.95);
            }
            _ if game.to_move() == Some(White) => {
                for point in game.board().size().points() {
                    let mut defended = game.clone();
                    assert!(
                        defended.play(point).is_err() || is_won(&defended),
                        "{point}"
                    );
                }
            }
            _ => {
                assert!(*verdict == Verdict::Proven(Black) && is_won(&game));
                proven += 1;
            }
        }
        game.undo();
    }
    assert!(proven > 1 && lopsided > 0, "{review:?}");
}

#[test]
fn a_stopped_review_ends_without_claiming_to_be_complete() {
    let mut questions = 0;
    let reviews = reviews(&played(BLUNDER, Rule::Freestyle), &mut || {
        questions += 1;
        questions < 300
    });
    assert_eq!(questions, 300);
    assert!(reviews.last().is_some_and(|review| !review.is_complete()));
}

#[test]
fn a_win_stays_proven_whichever_way_the_winner_takes() {
    for ending in ["f2 g2 b2", "b2 a2 f2"] {
        let moves = format!("c2 h8 d2 i8 o1 h9 e2 o15 {ending}");
        let review = review(&played(&moves, Rule::Freestyle));
        assert_eq!(review.verdicts()[8..], [Verdict::Proven(Black); 4]);
    }
}

#[test]
fn a_win_that_is_let_slip_is_not_proven_until_it_comes_again() {
    let moves = "c2 h8 d2 i8 o1 h9 e2 o15 a15 o10 f2 g2 b2";
    let review = review(&played(moves, Rule::Freestyle));
    assert!(matches!(
        review.verdicts()[8..11],
        [
            Verdict::Proven(Black),
            Verdict::Estimate(_),
            Verdict::Proven(Black)
        ]
    ));
}
