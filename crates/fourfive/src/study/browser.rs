//! `fourfive study run --browser`

use std::{
    fs,
    io::{Write, stderr, stdout},
    path::Path,
    sync::mpsc,
    thread,
};

use anyhow::{Context, Result, ensure};
use fourfive_server::{Bundle, Config, Server, StartError};
use fourfive_store::BrowserSessions;
use fourfive_study::{Online, ParticipantId, Study};

/// A browser keeps a session's records and its secret by address, so each run tries the same port.
const PORT_FILE: &str = ".port";

pub(super) struct Options<'a> {
    pub(super) data: &'a Path,
    pub(super) web: Option<&'a Path>,
    pub(super) participant: Option<&'a ParticipantId>,
    pub(super) pilot: bool,
    /// Why no new session may begin, if so.
    pub(super) refusal: Option<String>,
}

pub(super) fn run(mut study: Study, options: Options<'_>) -> Result<()> {
    // Nobody comes from a recruitment site, or is sent back to one.
    study.online = Online::default();
    let sessions = BrowserSessions::new(options.data, &study);
    if !options.pilot {
        sessions.check_slots()?;
    }
    let log = tracing_subscriber::fmt().with_writer(stderr);
    log.with_target(false).log_internal_errors(false).init();
    let (stop, stopped) = mpsc::channel();
    ctrlc::set_handler(move || _ = stop.send(()))?;
    let folder = sessions.server_folder();
    let unfit = options.refusal.map(|why| (study.name.clone(), why));
    let config = Config {
        unfit: unfit.into_iter().collect(),
        studies: vec![study],
        web: options.web.map(Path::to_owned),
        copy_to: Some(sessions),
        ..Config::new(&folder)
    };
    let server = start(config, &folder.join(PORT_FILE))?;
    let site = server.site();
    ensure!(
        site.bundle != Bundle::Missing,
        "this program has no web page; build it with `cargo xtask web`"
    );
    let links = &site.studies[0];
    let anyone = match options.pilot {
        true => links.pilot.clone(),
        false => format!("{}?study={}", site.base, links.name),
    };
    let link = match options.participant {
        Some(id) => format!("{anyone}&participant={id}"),
        None => anyone.clone(),
    };
    writeln!(
        stdout(),
        "Opening:     {link}\nNext person: {anyone}\nData:        {}\nResearcher:  {}admin \
         (the token is in {})\nPress Ctrl+C to stop.",
        options.data.display(),
        site.base,
        site.token_file.display()
    )?;
    // A browser that BROWSER names may hold the call until it is closed.
    thread::spawn(move || {
        if let Err(error) = webbrowser::open(&link) {
            eprintln!("warning: no browser was opened ({error}); open the address yourself");
        }
    });
    Ok(stopped.recv()?)
}

fn start(config: Config, port_file: &Path) -> Result<Server> {
    if let Some(port) = fs::read_to_string(port_file)
        .ok()
        .and_then(|it| it.parse().ok())
    {
        let mut as_before = config.clone();
        as_before.listen.set_port(port);
        match Server::start(as_before) {
            Err(StartError::Listen { .. }) => eprintln!(
                "warning: port {port} is in use, so an unfinished session can only go on once it \
                 is released on the researcher's page"
            ),
            started => return Ok(started?),
        }
    }
    let server = Server::start(config)?;
    fs::write(port_file, server.address().port().to_string())
        .with_context(|| format!("cannot write {}", port_file.display()))?;
    Ok(server)
}
