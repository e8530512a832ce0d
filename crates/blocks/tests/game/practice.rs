//! Finesse, reviews and fumen.

use fourfive_blocks::{
    Action, Autopilot, DealerSpec, Finesse, Game, Grid, Input, Judge, Moment, ParseFumenError,
    Piece, Position, Press, Rng, Rules, Weights,
};

use crate::by_hand::{modern, ms, tap};

fn shorter(board: &str, piece: &str, keys: &str) -> Option<Vec<Press>> {
    let (mut game, mut finesse) = (modern(board, piece), Finesse::default());
    tap(&mut game, keys);
    let events = game.take_events();
    let fault = events
        .iter()
        .find_map(|event| finesse.follow(game.rules(), event));
    assert_eq!(finesse.faults(), u32::from(fault.is_some()));
    fault.map(|fault| fault.shorter)
}

#[test]
fn a_needless_press_is_a_fault_and_the_shorter_way_is_named() {
    use {Action::*, Press::*};
    assert_eq!(shorter("", "T", "<<!"), None);
    assert_eq!(shorter("", "T", "<>!"), Some(vec![]));
    assert_eq!(
        shorter("", "T", "ccc!"),
        Some(vec![Tap(RotateAnticlockwise)])
    );
    assert_eq!(
        shorter("", "O", ">>>!"),
        Some(vec![ToWall(Right), Tap(Left)])
    );
    // The other turn gives the same cells, one column on.
    assert_eq!(
        shorter("", "S", "c<!"),
        Some(vec![Tap(RotateAnticlockwise)])
    );
}

#[test]
fn tucks_spins_and_presses_before_a_hold_are_not_judged() {
    assert_eq!(
        shorter("###....... .......... ..........", "O", "_<<<<!"),
        None
    );
    assert_eq!(
        shorter("####...... ###...#### ####.#####", "T", "c_c!"),
        None
    );
    assert_eq!(shorter("", "T", "<><>h!"), None);
}

#[test]
fn a_review_knows_what_the_player_saw_before_each_piece() {
    let mut game = Game::new(Rules::versus(), &DealerSpec::GrabBag, 4).unwrap();
    let (mut autopilot, mut seen) = (Autopilot::new(Weights::BCTS), Vec::new());
    while game.pieces() < 80 {
        if seen.len() == game.pieces() as usize {
            game.receive(u32::from(game.pieces().is_multiple_of(9)), ms(0));
            seen.push(game.position());
        }
        let key = autopilot.next_input(&game).unwrap();
        game.apply(Input::press(key), ms(0));
        game.apply(Input::release(key), ms(0));
    }
    let events = game.take_events();
    let moments = Moment::all(&game, &events);
    assert_eq!(moments.len(), 80);
    assert!(
        seen.iter()
            .any(|position| position.hold.is_some() && position.combo > 0)
    );
    for (mut moment, mut seen) in moments.into_iter().zip(seen) {
        moment.position.queue.truncate(6);
        seen.bag = None;
        assert_eq!(moment.position, seen);
    }
}

#[test]
fn both_judges_blame_the_piece_that_covers_the_well() {
    let mut game = modern(&"#########. ".repeat(4), "OOISZSZ");
    tap(&mut game, "<<<<! >>>>!");
    let events = game.take_events();
    for judge in [Judge::Attack, Judge::Stack] {
        let cost = |moment: &Moment| moment.judge(game.rules(), judge).map_or(0.0, |it| it.cost);
        let costs: Vec<_> = Moment::all(&game, &events).iter().map(cost).collect();
        assert!(
            costs[1] > 1.0 && costs[1] > 2.0 * costs[0],
            "{judge:?}: {costs:?}"
        );
    }
}

fn random_position(rng: &mut Rng) -> Position {
    let queue: Vec<_> = (0..rng.below(12))
        .map(|_| Piece::ALL[rng.below(7) as usize])
        .collect();
    let mut position = Position::new(&queue);
    position.hold = Piece::ALL.get(rng.below(9) as usize).copied();
    let cell = |rng: &mut Rng| char::from(b"....##IJLOSTZ"[rng.below(13) as usize]);
    let rows: Vec<String> = (0..1 + rng.below(23))
        .map(|_| (0..9).map(|_| cell(rng)).chain(['.']).collect())
        .collect();
    position.grid = Grid::try_from(rows).unwrap().with_height(40);
    position
}

#[test]
fn a_fumen_reads_back_whole_and_another_library_reads_the_same() {
    let mut rng = Rng::new(1);
    for position in (0..50)
        .map(|_| random_position(&mut rng))
        .chain([Position::new(&[])])
    {
        let text = position.to_fumen();
        assert_eq!(Position::from_fumen(&text), Ok(position.clone()));
        let theirs = fumen::Fumen::decode(&text).unwrap();
        let letter = |cell: &fumen::CellColor| char::from(b".ILOZTJS#"[*cell as usize]);
        let rows = theirs.pages[0].field.iter().rev();
        let rows: Vec<String> = rows.map(|row| row.iter().map(letter).collect()).collect();
        assert_eq!(rows, position.grid.text_rows(23));
        assert_eq!(theirs.encode(), text);
    }
    let mut quiz = Position::new(&Piece::parse_list("TIO").unwrap());
    quiz.hold = Some(Piece::S);
    let theirs = fumen::Fumen::decode(&quiz.to_fumen()).unwrap();
    assert_eq!(theirs.pages[0].comment.as_deref(), Some("#Q=[S](T)IO"));
}

#[test]
fn the_pieces_of_a_fumens_pages_are_its_queue_however_it_was_pasted() {
    let mut pages = fumen::Fumen::default();
    for (kind, x) in [
        (fumen::PieceType::L, 1),
        (fumen::PieceType::T, 4),
        (fumen::PieceType::O, 7),
    ] {
        let (rotation, page) = (fumen::RotationState::North, pages.add_page());
        page.piece = Some(fumen::Piece {
            kind,
            rotation,
            x,
            y: 0,
        });
        page.comment = Some("Öffnung?".into());
    }
    let text = pages.encode();
    let (head, tail) = text.split_at(12);
    let escaped = text
        .replace('@', "%40")
        .replace('+', "%2B")
        .replace('/', "%2F");
    for pasted in [
        format!("\u{feff} {text}\r\n"),
        format!("See <https://fumen.zui.jp/?{head}?{tail}>."),
        format!("{head}\n{tail}"),
        format!("https://knewjade.github.io/fumen-for-mobile/#?d={escaped}&lng=en"),
        text.replacen('v', "m", 1),
    ] {
        assert_eq!(
            Position::from_fumen(&pasted).unwrap().queue,
            [Piece::L, Piece::T, Piece::O]
        );
    }
}

#[test]
fn a_bad_fumen_is_refused_with_its_cause_and_never_panics() {
    use ParseFumenError::*;
    let long = "v115@".repeat(30_000);
    for (text, error) in [
        ("hello", NoFumen),
        ("v110@7eAA4G", Old),
        ("v115@bhI8", Short(1)),
        ("v115@//", Damaged(1)),
        (&long, TooLong),
    ] {
        assert_eq!(Position::from_fumen(text), Err(error));
    }
    let (mut rng, mut read) = (Rng::new(2), 0);
    for _ in 0..3000 {
        let mut bytes = random_position(&mut rng).to_fumen().into_bytes();
        let at = 5 + rng.below(bytes.len() as u32 - 5) as usize;
        bytes[at] = b'+' + rng.below(80) as u8;
        read += u32::from(Position::from_fumen(&String::from_utf8(bytes).unwrap()).is_ok());
    }
    assert!((1..3000).contains(&read));
}
