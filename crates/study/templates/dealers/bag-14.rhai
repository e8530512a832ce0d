// A bag of 14: two of each piece in random order, and then a new bag.
// It is as fair as the usual bag of 7 in the long run, but harder to predict.

fn deal(game) {
    // `this` lasts for the whole game, and is empty at first.
    if this.bag == () || this.bag.len() == 0 {
        let seven = ["I", "J", "L", "O", "S", "T", "Z"];
        this.bag = game.shuffle(seven + seven);
    }
    // A note becomes a column of pieces.csv, here note_in_bag.
    game.note("in_bag", this.bag.len());
    this.bag.pop()
}
