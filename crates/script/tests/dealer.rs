//! Scripts as dealers: what they see, and how their mistakes are reported.

use std::time::Duration;

use fourfive_blocks::{
    Action, Board, Command, Dealer, EndReason, Game, Grid, Input, Piece, Policy, Rng, Rules,
    Simulation, Weights,
};
use fourfive_script::{ENGINE, Script, Settings, Value};

fn script(text: &str) -> Script {
    let settings = Settings::from([("limit".into(), Value::Int(8))]);
    Script::new("mine.rhai", text, settings).unwrap()
}

fn letters(dealer: &mut dyn Dealer, count: usize) -> String {
    let (board, mut rng) = (Board::new(10, 20), Rng::new(2014));
    (0..count)
        .map(|_| dealer.try_deal(&board, 0, &mut rng).unwrap().piece.letter())
        .collect()
}

fn board() -> Board {
    let grid: Grid = "..........\n..........\n..........\n..........\n##........\n#.#......."
        .parse()
        .unwrap();
    Board::clone(grid.board())
}

/// What `expression` comes to in the third deal, after a T and an S.
fn value_of(expression: &str) -> String {
    let text = format!(
        "const TWO = [\"T\", \"S\"];
        fn first() {{ TWO[0] }}
        fn deal(game) {{
            if game.count < 2 {{ return TWO[game.count]; }}
            game.note(\"value\", ({expression}).to_string());
            'o'
        }}"
    );
    let mut dealer = script(&text).dealer();
    for _ in 0..3 {
        let dealt = dealer.try_deal(&board(), 7, &mut Rng::new(0));
        assert!(dealt.is_ok(), "{expression}: {:?}", dealer.fault());
    }
    dealer.notes()["value"].to_string()
}

fn fault(text: &str) -> String {
    let checked = Script::new("mine.rhai", text, Settings::new())
        .and_then(|script| script.check(&Rules::classic()));
    checked.expect_err(text).to_string()
}

fn press(game: &mut Game, action: Action) {
    game.apply(Input::press(action), game.now());
    game.apply(Input::release(action), game.now());
}

const BAG: &str = r#"fn deal(game) {
    if game.count == 0 { this.bag = []; }
    if this.bag.is_empty() { this.bag = game.shuffle(["I", "J", "L", "O", "S", "T", "Z"]); }
    this.bag.pop()
}"#;

#[test]
fn a_script_sees_its_game_and_its_board() {
    for (expression, value) in [
        ("[game.count, game.lines, game.settings.limit]", "[2, 7, 8]"),
        ("game.history", r#"["T", "S"]"#),
        ("game.history[-1] + first()", "ST"),
        ("game.settings.other ?? 3", "3"),
        ("[game.board.pile_height, game.board.bumpiness]", "[2, 2]"),
        ("[game.board.holes, game.board.closed_holes]", "[1, 1]"),
        ("[game.board.width, game.board.height]", "[10, 6]"),
        ("game.board.heights", "[2, 2, 1, 0, 0, 0, 0, 0, 0, 0]"),
        ("game.board.cells[0].extract(0, 3)", "[true, false, true]"),
        (r#""O" in game.board.fits"#, "true"),
        ("game.history.map(|p| game.rating(p) < 0)", "[true, true]"),
        (
            "game.shuffle(TWO).filter(|p| p == TWO[game.count - 1])",
            r#"["S"]"#,
        ),
        (
            "TWO.filter(|p| p !in game.history).len() + max(1, abs(-2))",
            "2",
        ),
        ("`${game.count} ${TWO.len}`", "2 2"),
    ] {
        assert_eq!(value_of(expression), value, "{expression}");
    }
}

#[test]
fn a_rating_is_that_of_the_bots_move_in_hundredths() {
    let cells = { Weights::BCTS }.choose(&board(), Piece::L).unwrap();
    let hundredths = Weights::BCTS.rate(&board(), cells).unwrap() / 2;
    assert_eq!(value_of(r#"game.rating("L")"#), hundredths.to_string());
}

#[test]
fn chance_comes_from_the_games_generator_alone() {
    // The generator's own test pins these draws: 4, 5, 0, 2, 2, 0, 6, 2.
    for choice in ["game.pick(ALL)", "ALL[game.random(7)]"] {
        let text = format!(
            r#"const ALL = ["I", "J", "L", "O", "S", "T", "Z"]; fn deal(game) {{ {choice} }}"#
        );
        assert_eq!(letters(&mut script(&text).dealer(), 8), "STILLIZL");
    }
}

#[test]
fn a_fork_goes_on_alike_and_shares_nothing() {
    let mut dealer = script(BAG).dealer();
    let first = letters(&mut dealer, 3);
    let mut fork = dealer.fork().unwrap();
    let rest = letters(&mut dealer, 4);
    assert_eq!(letters(&mut fork, 4), rest);
    assert!(
        "IJLOSTZ"
            .chars()
            .all(|letter| first.contains(letter) != rest.contains(letter))
    );
}

#[test]
fn a_mistake_names_its_line_and_cause() {
    let mut wrong = Vec::new();
    for (line, start) in [
        (
            "let a = []; loop { a = [a]; }",
            "3: lists or maps are more than 32 deep",
        ),
        (
            "loop { [1].map(|x| { for i in 0..50000 {} }); }",
            "3: stopped after",
        ),
        (
            "while false {}\nlet i = 0;\nwhile i < 1 { i *= 2; }",
            "5: stopped after",
        ),
        ("loop {}", "3: stopped after too many operations"),
        (
            "loop { try { [1].map(|x| { loop {} }) } catch {} }",
            "3: stopped after too many",
        ),
        (
            "deal(game)",
            "2: functions call each other more than 12 deep",
        ),
        ("let a = [1]; loop { a += a; }", "2: a value is too large"),
        ("let s = \"x\"; loop { s += s; }", "2: a value is too large"),
        (
            "for i in 0..300 { this[`${game.count} ${i}`] = 1; } \"I\"",
            "2: `this` holds more than",
        ),
        (
            "this.a = [this.a]; \"I\"",
            "2: `this` has lists or maps more than 8 deep",
        ),
        ("this.f = || 1; \"I\"", "2: `this` can hold only"),
        (
            "game.note(`n${game.count}`, 1); \"I\"",
            "3: notes have at most 16 names",
        ),
        ("game.note(\"a b\", 1)", "3: a note's name has"),
        (
            "\"X\"",
            "2: deal must return one of the letters I, J, L, O, S, T and Z, not \"X\"",
        ),
        (
            "let a = 1;",
            "2: deal must return one of the letters I, J, L, O, S, T and Z, not nothing",
        ),
        (
            "game.board.pile_hieght",
            "3: unknown field of game.board \"pile_hieght\"; did you mean \"pile_height\"?",
        ),
        (
            "game.histroy[0]",
            "3: unknown field of game \"histroy\"; did you mean \"history\"?",
        ),
        ("game.holes", "3: holes belongs to the board"),
        ("game.pick([])", "3: game.pick cannot choose"),
        ("game.random(0)", "3: game.random takes"),
        ("game.rating(\"Q\")", "3: game.rating takes one of"),
        (
            "if game.random(10) < 0.5 { \"I\" }",
            "3: scripts have whole numbers only",
        ),
        ("“I”", "3: curly quotes"),
        ("print(1)", "3: a script cannot print"),
        ("eval(\"1\")", "3: "),
        ("import \"other\";", "3: "),
        ("sleep(1)", "3: there is no function sleep (number)"),
        ("timestamp()", "3: there is no function timestamp"),
        ("1 / game.count", "3: division by zero"),
        (
            "let name = \"bo\"; name += \"ard\"; game[name].holes",
            "3: write game.board",
        ),
        (
            "if game.board.pile_height > 15 { throw \"high\" } \"I\"",
            "3: high",
        ),
        (
            "if game.board.closed_holes > 5 { throw \"holes\" } \"I\"",
            "3: holes",
        ),
        (
            "if 3 < game.settings.high { 0 }",
            "3: a number is compared with a value that was never",
        ),
        (
            "if \"50\" > game.count { 0 }",
            "3: a number is compared with the text \"50\"",
        ),
        ("# Mine.", "3: a comment begins with //"),
        ("game.history.length", "3: the length of a list is its .len"),
        ("if game.lines > 200 { throw \"long\" } \"I\"", "3: long"),
        (
            "\"I\" } fn speed(game) { 0",
            "3: speed must return milliseconds per row",
        ),
    ] {
        let message = fault(&format!("// Mine.\nfn deal(game) {{\n{line}\n}}"));
        if !message.starts_with(&format!("mine.rhai:{start}")) {
            wrong.push(format!("{line} gave {message}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(fault("").starts_with("mine.rhai:1: there is no fn deal(game)"));
    assert!(fault("\nfn deal() {}").starts_with("mine.rhai:2: deal takes one parameter"));
    assert!(
        fault("fn deal(game) {}\nlet a = 1;")
            .starts_with("mine.rhai:2: `a` is outside every function")
    );
    assert!(fault(&" ".repeat(70_000)).ends_with("at most 64 KiB"));
}

#[test]
fn a_default_does_not_hide_a_misspelt_setting() {
    let settings = Settings::from([("limit".into(), Value::Int(8))]);
    let text = "fn deal(game) {\n game.settings.limt ?? 4 }";
    let error = Script::new("mine.rhai", text, settings).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"mine.rhai:2: this reads the setting "limt", but it is given as "limit""#
    );
}

#[test]
fn only_code_counts_as_reading_the_board() {
    for (body, reads) in [
        (
            "/* game.board */ game.note(\"rating\", this.boards); // game.rating(p)\n",
            false,
        ),
        ("let g = game; g\n  . board.holes", true),
        ("game[\"board\"]", true),
        ("game.rating (\"I\")", true),
        ("`${game.board.holes}`", true),
    ] {
        let script = script(&format!("fn deal(game) {{ {body} }}"));
        assert_eq!(script.reads_board(), reads, "{body}");
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = "\u{feff}// é\r\nfn\r\n";
    let utf16 = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    for bytes in [
        Vec::from(text),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(Script::decode("a.rhai", &bytes).unwrap(), "// é\nfn\n");
    }
}

#[test]
fn a_scripts_speed_replaces_the_rules_and_yields_to_a_command() {
    let script = script(
        r#"fn deal(game) { "O" } fn speed(game) { if game.board.pile_height < 4 { 500 - game.board.pile_height } }"#,
    );
    let mut game = Game::with_dealer(Rules::modern(), Box::new(script.dealer()), 0).unwrap();
    for ms in [500, 498, 498] {
        assert_eq!(game.time_per_row().as_millis(), ms);
        press(&mut game, Action::HardDrop);
    }
    let per_row = Duration::from_millis(70);
    for (command, ms) in [
        (Command::SetSpeed { per_row }, 70),
        (Command::ResetSpeed, 498),
    ] {
        game.steer(command, game.now()).unwrap();
        assert_eq!(game.time_per_row().as_millis(), ms);
    }
}

#[test]
fn a_failure_ends_a_timed_game_and_a_simulated_one() {
    let mut rules = Rules::modern();
    rules.previews = 1;
    let early = script(r#"fn deal(game) { if game.count < 2 { "O" } }"#);
    for action in [Action::HardDrop, Action::Hold] {
        let mut game = Game::with_dealer(rules.clone(), Box::new(early.dealer()), 0).unwrap();
        assert_eq!(game.ended(), None);
        press(&mut game, action);
        assert_eq!(game.ended(), Some(EndReason::DealerFailed));
    }
    let late = script(r#"fn deal(game) { if game.lines < 4 { "O" } }"#);
    let simulation = Simulation::new(10, 0).unwrap();
    let plain = simulation.play(0, &mut { Weights::BCTS }, &mut late.dealer());
    let fast = simulation.play_weights(0, &Weights::BCTS, &mut late.dealer(), &mut |_| true);
    assert_eq!((plain, plain.lines, plain.dealer_failed), (fast, 4, true));
}

#[test]
fn the_engines_name_has_the_version_of_rhai() {
    let lock = std::fs::read_to_string("../../Cargo.lock").unwrap();
    let lines = lock.lines().skip_while(|line| *line != "name = \"rhai\"");
    let version = lines
        .flat_map(|line| line.split('"').nth(1))
        .nth(1)
        .unwrap();
    assert!(ENGINE.starts_with(&format!("rhai-{version}+")));
}
