use fourfive_study::Input;

use crate::script::Script;

#[test]
fn presses_are_counted_and_timed_by_when_they_happened() {
    let mut script = Script::new(r#"sequence = "T""#);
    script.wait(300);
    script.key("ArrowLeft", true, 20);
    script.key("ArrowLeft", false, 0);
    script.taps("KeyX KeyC ArrowRight ArrowRight ArrowUp ArrowUp ArrowUp ArrowDown Space");
    let pieces = script.table("pieces");
    pieces.expect(
        0,
        "piece=T fate=locked presses=8 duration_us=1200000 orientation=3",
    );
    pieces.expect(0, "rotations=3 min_rotations=1 excess_rotations=2");
    pieces.expect(0, "translations=3 min_translations=1 excess_translations=2");
    pieces.expect(
        0,
        "first_key_latency_us=280000 first_drop_latency_us=1100000",
    );
    pieces.expect(0, "mean_key_interval_us=131428.571");
    pieces.expect(
        1,
        "fate=unfinished presses=0 first_key_latency_us= bcts_rank= cleared= duration_us=",
    );
}

#[test]
fn a_press_during_a_pause_is_a_key_but_no_move() {
    let mut script = Script::new(r#"sequence = "O""#);
    script.send(Input::Hidden(true));
    script.taps("ArrowLeft");
    script.send(Input::Hidden(false));
    script.taps("Space");
    script.table("pieces").expect(
        0,
        "translations=0 presses=1 first_key_latency_us=100000 mean_key_interval_us=",
    );
    let keys = script.table("keys");
    keys.expect(0, "action=left down=TRUE paused=TRUE piece_number=1");
    keys.expect(2, "action=hard-drop paused=FALSE piece_number=1");
    keys.expect(3, "down=FALSE piece_number=2");
}

#[test]
fn each_column_that_a_held_key_moves_is_a_translation() {
    let mut script = Script::new("sequence = \"O\"\nkey_repeat = true");
    script.key("ArrowLeft", true, 0);
    script.wait(2000);
    script.key("ArrowRight", true, 0);
    script.key("ArrowLeft", false, 0);
    script.key("ArrowRight", false, 0);
    script.taps("Space");
    script.key("ArrowRight", true, 0);
    script.wait(2000);
    script.taps("Space");
    let pieces = script.table("pieces");
    pieces.expect(
        0,
        "presses=3 translations=5 min_translations=3 excess_translations=2",
    );
    pieces.expect(1, "presses=2 translations=4 excess_translations=0");
}

#[test]
fn a_piece_from_hold_gets_a_row_and_a_path_of_its_own() {
    let mut script = Script::new("sequence = \"TO\"\nhold = true");
    script.taps("ArrowLeft KeyC Space KeyC Space");
    let pieces = script.table("pieces");
    pieces.expect(
        0,
        "piece=T fate=held translations=1 min_translations= duration_us=200000",
    );
    pieces.expect(
        3,
        "piece=T from_hold=TRUE fate=locked translations=0 excess_translations=0",
    );
}

#[test]
fn equal_placements_share_the_better_rank() {
    for keys in ["ArrowLeft ", "ArrowRight "] {
        let mut script = Script::new(r#"sequence = "O""#);
        script.taps(&(keys.repeat(4) + "Space"));
        script
            .table("pieces")
            .expect(0, "bcts_rank=1 bcts_options=9 bcts_distance=0");
    }
    let mut script = Script::new(r#"sequence = "O""#);
    script.taps("Space");
    // Away from the walls it makes four more row transitions, at 9.22 each.
    script
        .table("pieces")
        .expect(0, "bcts_rank=3 bcts_distance=36.88 landing_height=0.5");
}

#[test]
fn a_piece_slid_under_another_has_no_rank_and_no_shortest_path() {
    let mut script = Script::new(
        r#####"sequence = "O"
        starting_board = [
            "####....#.",
            "#.......#.",
            "#.......#.",
        ]"#####,
    );
    script.taps(&("ArrowDown ".repeat(18) + "ArrowLeft Space"));
    let pieces = script.table("pieces");
    pieces.expect(
        0,
        "fate=locked bcts_rank= bcts_distance= min_translations= excess_rotations=",
    );
    assert_eq!(pieces.0[0]["cells"], "4:2 5:2 4:1 5:1");
    pieces.expect(
        0,
        "height_4=3 height_5=0 well_depth_5=0 well_depth_10=3 holes=6 hole_depth=3",
    );
}

#[test]
fn a_piece_with_no_room_has_a_row_but_no_measures_of_play() {
    let mut script =
        Script::new("sequence = \"O\"\nheight = 4\nwidth = 6\nrestart_on_top_out = true");
    script.taps("Space Space");
    let pieces = script.table("pieces");
    pieces.expect(
        2,
        "fate=no-room pile_height=4 presses= rotations= duration_us= restarts=0",
    );
    pieces.expect(3, "pile_height=0 restarts=1 height_6=0");
    assert!(!pieces.0[0].contains_key("height_7"));
}

#[test]
fn the_next_piece_is_the_one_in_the_preview_also_around_hold() {
    let mut script = Script::new("sequence = 'TIOS'\npreviews = 2\nhold = true");
    script.taps("KeyC Space KeyC");
    let pieces = script.table("pieces");
    pieces.expect(0, "piece=T next_piece=I fate=held");
    pieces.expect(1, "piece=I next_piece=O");
    pieces.expect(2, "piece=O next_piece=S fate=held");
    pieces.expect(3, "piece=T next_piece=S from_hold=TRUE");
    let mut blind = Script::new("sequence = 'TI'\npreviews = 0");
    blind.taps("Space");
    blind.table("pieces").expect(0, "piece=T next_piece=");
}
