// A dealer that adapts to the pile: while that is high, it deals pieces that fit.
// It reads the board, so its condition says previews = 0.

fn deal(game) {
    let high = game.settings.high ?? 8;
    let fits = game.board.fits;
    let helps = game.board.pile_height > high && fits.len() > 0;
    game.note("helped", helps);
    if helps { game.pick(fits) } else { game.pick(["I", "J", "L", "O", "S", "T", "Z"]) }
}

// To let the speed adapt too, remove the "// " from the lines below. The function is called
// as each new piece enters, and returns milliseconds per row.
// fn speed(game) {
//     200 + 25 * game.board.pile_height
// }
