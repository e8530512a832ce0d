//! What a player's files are called, on a disk and in a browser's storage alike.

/// The settings.
pub const SETTINGS: &str = "settings.toml";
/// The personal bests.
pub const BESTS: &str = "bests.toml";
/// The game of Gomoku that is in hand.
pub const GOMOKU: &str = "gomoku.toml";
/// The seats that are held in rooms of Gomoku.
pub const ROOMS: &str = "gomoku-rooms.toml";
/// The folder of the logs of personal bests.
pub const REPLAYS: &str = "replays/";
/// The folder of the past games of Gomoku.
pub const HISTORY: &str = "gomoku-history/";

/// The file for one game in the history of Gomoku, whatever characters its `name` has.
pub fn past_game(name: &str) -> String {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    format!("game-{name}.toml")
}

/// Whether `file` is a [`past_game`] that has not been set aside.
pub fn is_past_game(file: &str) -> bool {
    file.starts_with("game-") && file.ends_with(".toml") && !file.contains(".damaged-")
}
