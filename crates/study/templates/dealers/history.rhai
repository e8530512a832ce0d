// A dealer with a memory, as in Tetris The Grand Master: it rolls up to 6 times for a
// piece that is not among the last 4, and keeps the last roll if it finds none.
// Repeats are rare and droughts are short, yet there is no bag to count.

fn deal(game) {
    // The condition's dealer_settings may replace the number of rolls.
    let most = game.settings.rolls ?? 6;
    let piece = "";
    let rolls = 0;
    if game.count == 0 {
        // S, Z and O would force a hole or an overhang on an empty board.
        this.recent = ["Z", "S", "S", "Z"];
        piece = game.pick(["I", "J", "L", "T"]);
        rolls = 1;
    } else {
        loop {
            piece = game.pick(["I", "J", "L", "O", "S", "T", "Z"]);
            rolls += 1;
            if rolls >= most || !this.recent.contains(piece) { break; }
        }
    }
    this.recent.shift();
    this.recent.push(piece);
    game.note("rolls", rolls);
    piece
}
