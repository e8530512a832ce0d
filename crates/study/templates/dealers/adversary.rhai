// An adversary, as in Bastet: it rates the best that each piece could do on this board,
// and mostly deals the worst. Now and then it relents, so that it is less obvious.
// It reads the board, so its condition says previews = 0.

fn deal(game) {
    // How often, in percent, it deals the worst piece, the second worst, and so on.
    let chances = game.settings.chances ?? [75, 17, 6, 2];
    let roll = game.random(100);
    let rank = 0;
    while rank < chances.len() - 1 && roll >= chances[rank] {
        roll -= chances[rank];
        rank += 1;
    }

    // Shuffled, so that no piece is favoured among those with equal ratings.
    let pieces = game.shuffle(["I", "J", "L", "O", "S", "T", "Z"]);
    let ratings = [];
    for piece in pieces { ratings.push(game.rating(piece)); }

    // The piece that has just `rank` others before it, from the worst up.
    for i in 0..7 {
        let before = 0;
        for j in 0..7 {
            if ratings[j] < ratings[i] || ratings[j] == ratings[i] && j < i { before += 1; }
        }
        if before == rank {
            game.note("rank", rank + 1);
            return pieces[i];
        }
    }
}
