const ALL = ["I", "J", "L", "O", "S", "T", "Z"];
fn deal(game) {
    if game.count % 7 == 0 { this.bag = game.shuffle(ALL).filter(|p| game.rating(p) < 0); }
    game.note("left", `${this.bag.len()}`);
    this.bag.pop() ?? game.pick(game.board.fits)
}
fn speed(game) { 500 + game.random(9) * game.board.heights[0] }
