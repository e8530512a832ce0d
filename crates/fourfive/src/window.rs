//! Opening the window, or saying why it cannot open.

use std::{net::SocketAddr, path::PathBuf};

use anyhow::{Result, anyhow};
use fourfive_blocks::{DealerSpec, Mode, RuleSet};
use fourfive_gomoku::{Colour, Level, Rule, Size};
use fourfive_protocol::{RoomLink, RoomServer};
use fourfive_study::{ParticipantId, Study};

const WITHOUT_A_WINDOW: &str = "These commands work without a window:
  fourfive study run --bot dellacherie   play a whole session with a bot
  fourfive study new|check|export|report write, check and analyse a study
  fourfive blocks simulate               rate dealers and bots
  fourfive gomoku --text                 play Gomoku in the terminal
  fourfive verify PATH                   replay logs and check them";

/// The screen that the window opens at.
#[cfg_attr(
    not(feature = "window"),
    expect(dead_code, reason = "only the window reads these")
)]
pub(crate) enum Start {
    Home,
    Blocks {
        rules: Option<RuleSet>,
        mode: Option<Mode>,
        dealer: Option<DealerSpec>,
        level: Option<u32>,
        seed: Option<u64>,
    },
    Gomoku {
        rule: Option<Rule>,
        size: Option<Size>,
        level: Option<Level>,
        colour: Option<Colour>,
        swap2: Option<bool>,
        record: Option<crate::gomoku::Record>,
        join: Option<Box<RoomLink>>,
        host: Option<SocketAddr>,
        public: Option<RoomServer>,
    },
    Replay(Box<fourfive_study::log::Timeline>),
    Study {
        study: Box<Study>,
        participant: Option<ParticipantId>,
        data: Option<PathBuf>,
        music: Option<bool>,
        pilot: bool,
    },
}

#[cfg(feature = "window")]
pub(crate) fn open(start: Start) -> Result<()> {
    use fourfive_app as app;

    let start = match start {
        Start::Home => app::Start::Home,
        Start::Blocks {
            rules,
            mode,
            dealer,
            level,
            seed,
        } => app::Start::Blocks(app::BlocksOptions {
            rules,
            mode,
            dealer,
            level,
            seed,
        }),
        Start::Replay(timeline) => app::Start::Replay(*timeline),
        Start::Gomoku {
            rule,
            size,
            level,
            colour,
            swap2,
            record,
            join,
            host,
            public,
        } => app::Start::Gomoku(app::GomokuOptions {
            rule,
            size,
            level,
            colour,
            swap2,
            record,
            online: match host {
                Some(listen) => Some(app::Online::Host { listen, public }),
                None => join.map(|link| app::Online::Join(*link)),
            },
        }),
        Start::Study {
            study,
            participant,
            data,
            music,
            pilot,
        } => app::Start::Study(app::StudyOptions {
            study: *study,
            pilot,
            participant,
            data,
            music,
        }),
    };
    app::run(start, crate::gomoku::host::host)
        .map_err(|error| anyhow!("{error}\n\n{WITHOUT_A_WINDOW}"))
}

#[cfg(not(feature = "window"))]
pub(crate) fn open(_: Start) -> Result<()> {
    Err(anyhow!(
        "this build has no window; build it without --no-default-features\n\n{WITHOUT_A_WINDOW}"
    ))
}
