//! Seats, Swap2, clocks, resignation and take-back.

use std::time::Duration;

use fourfive_gomoku::{
    Act, Colour, Contest, Ending, Game, IllegalAct, IllegalMove, Phase, Rule,
    Seat::{First, Second},
    Size, TimeControl, record,
};

const CLOCK: Option<TimeControl> = Some(TimeControl::new(60, 2));

fn stone(name: &str) -> Act {
    Act::Play(Size::default().parse_point(name).unwrap())
}

fn play(contest: &mut Contest, moves: &str) {
    for name in moves.split(' ') {
        contest.act(contest.to_act().unwrap(), stone(name)).unwrap();
    }
}

fn opened() -> Contest {
    let mut contest = Contest::swap2(Size::default(), Rule::Standard, CLOCK);
    for name in ["h8", "a1", "i8"] {
        assert_eq!(
            contest.act(First, Act::Take(Colour::Black)),
            Err(IllegalAct::NoChoice)
        );
        contest.act(First, stone(name)).unwrap();
    }
    contest
}

#[test]
fn whoever_gets_white_in_swap2_moves_next() {
    for (taken, next) in [(Colour::White, Second), (Colour::Black, First)] {
        let mut contest = opened();
        assert_eq!(
            (contest.phase(), contest.colour_of(First)),
            (Phase::Offer, None)
        );
        contest.act(Second, Act::Take(taken)).unwrap();
        assert_eq!(contest.to_act(), Some(next));
        play(&mut contest, "a2 j8 a3 k8 a4 l8");
        assert_eq!(contest.ending(), Some(Ending::Won(next.other())));
    }
}

#[test]
fn two_more_stones_pass_the_choice_back() {
    let mut contest = opened();
    contest.act(Second, stone("b2")).unwrap();
    assert_eq!(
        contest.act(Second, Act::Take(Colour::White)),
        Err(IllegalAct::NoChoice)
    );
    contest.act(Second, stone("c3")).unwrap();
    assert_eq!(
        contest.act(First, stone("d4")),
        Err(IllegalAct::ColourFirst)
    );
    assert_eq!(
        contest.act(Second, Act::Take(Colour::White)),
        Err(IllegalAct::OutOfTurn)
    );
    contest.act(First, Act::Take(Colour::White)).unwrap();
    assert_eq!(contest.to_act(), Some(First));
    assert_eq!(contest.time_left(First), Some(Duration::from_secs(60)));
}

#[test]
fn a_clock_runs_on_its_own_turn_gains_the_increment_and_loses_at_zero() {
    let mut contest = Contest::new(Game::default(), CLOCK);
    contest.spend(Duration::from_secs(10));
    play(&mut contest, "h8");
    contest.spend(Duration::from_millis(59_999));
    assert_eq!(contest.time_left(First), Some(Duration::from_secs(52)));
    assert_eq!(contest.act(Second, Act::RunOut), Err(IllegalAct::TimeLeft));
    contest.spend(Duration::MAX);
    assert_eq!(contest.ending(), Some(Ending::OutOfTime(Second)));
    assert_eq!(contest.time_left(Second), Some(Duration::ZERO));
    assert_eq!(
        contest.act(Second, stone("a1")),
        Err(IllegalMove::GameOver.into())
    );
}

#[test]
fn a_seat_may_resign_out_of_turn_but_not_move() {
    let mut contest = Contest::new(Game::default(), None);
    assert_eq!(contest.act(Second, stone("h8")), Err(IllegalAct::OutOfTurn));
    contest.act(Second, Act::Resign).unwrap();
    assert_eq!(contest.ending().and_then(Ending::winner), Some(First));
}

#[test]
fn taking_back_and_redoing_pass_through_the_same_states() {
    let mut contest = opened();
    let mut states = vec![contest.clone()];
    for act in [Act::Take(Colour::White), stone("b2"), stone("c3")] {
        contest.spend(Duration::from_micros(1_234_567));
        contest.act(contest.to_act().unwrap(), act).unwrap();
        states.push(contest.clone());
    }
    contest.spend(Duration::from_hours(1));
    let end = contest.clone();
    let mut undone = Vec::new();
    while let Some(state) = states.pop() {
        undone.extend(contest.take_back());
        assert_eq!(contest, state);
    }
    while let Some(step) = undone.pop() {
        contest.redo(step).unwrap();
    }
    assert_eq!(contest, end);
}

#[test]
fn sgf_names_the_colour_that_won_by_resignation_or_on_time() {
    let result = |contest: &Contest| {
        let sgf = record::contest_to_sgf(contest);
        Some(sgf.split_once("RE[")?.1.split_once(']')?.0.to_owned())
    };
    let mut contest = opened();
    contest.act(First, Act::Resign).unwrap();
    assert_eq!(result(&contest), None);
    contest.take_back();
    contest.act(Second, Act::Take(Colour::Black)).unwrap();
    assert_eq!(result(&contest), None);
    contest.act(Second, Act::Resign).unwrap();
    assert_eq!(result(&contest).unwrap(), "W+R");
    contest.take_back();
    contest.spend(Duration::from_secs(60));
    assert_eq!(result(&contest).unwrap(), "B+T");
}
