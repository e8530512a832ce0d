//! Falling-block rules, piece dealers, board measures and bots.
