//! What a player's files are called, on a disk and in a browser's storage alike.

use fourfive_protocol::RoomGame;

/// The settings.
pub(crate) const SETTINGS: &str = "settings.toml";
/// The theme and the palette.
pub(crate) const APPEARANCE: &str = "appearance.toml";
/// The personal bests.
pub(crate) const BESTS: &str = "bests.toml";
/// The latest results in Blocks.
pub(crate) const PROGRESS: &str = "progress.toml";
/// The game of Gomoku that is in hand.
pub(crate) const GOMOKU: &str = "gomoku.toml";
/// The unsolved puzzles of Gomoku.
pub(crate) const PUZZLES: &str = "gomoku-puzzles.toml";
/// The folder of the logs of personal bests.
pub(crate) const REPLAYS: &str = "replays/";
/// The folder of the past games of Gomoku.
pub(crate) const HISTORY: &str = "gomoku-history/";
/// The settings of Gomoku's analysis board.
pub(crate) const ANALYSIS_SETTINGS: &str = "gomoku-analysis.toml";
/// The folder of the analyses.
pub(crate) const ANALYSES: &str = "gomoku-analyses/";

/// The file of the seats that are held in rooms of `game`.
pub(crate) const fn rooms(game: RoomGame) -> &'static str {
    match game {
        RoomGame::Gomoku => "gomoku-rooms.toml",
        RoomGame::Blocks => "blocks-rooms.toml",
    }
}

/// The file for the analysis called `name`.
pub(crate) fn analysis(name: &str) -> String {
    format!("{ANALYSES}analysis-{name}.toml")
}

/// The name of the [`analysis`] in `file`, within their folder, unless it has been set aside.
pub(crate) fn of_analysis(file: &str) -> Option<&str> {
    let name = file.strip_prefix("analysis-")?.strip_suffix(".toml")?;
    (!name.contains(".damaged-")).then_some(name)
}

/// The file for one game in the history of Gomoku, whatever characters its `name` has.
pub(crate) fn past_game(name: &str) -> String {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    format!("{HISTORY}game-{name}.toml")
}

/// Whether `file`, within the history, is a [`past_game`] that has not been set aside.
pub(crate) fn is_past_game(file: &str) -> bool {
    file.starts_with("game-") && file.ends_with(".toml") && !file.contains(".damaged-")
}

/// The names that a damaged file may be given, in order and without end.
pub fn damaged_names(name: &str) -> impl Iterator<Item = String> {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    (1_u64..).map(move |number| format!("{stem}.damaged-{number}.toml"))
}
