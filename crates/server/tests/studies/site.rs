//! A running server, and requests to it.

use std::{
    collections::BTreeMap,
    fs,
    io::{Cursor, read_to_string},
    path::PathBuf,
    thread::sleep,
    time::Duration,
};

use fourfive_server::{Config, Server};
use fourfive_study::Study;
use tempfile::TempDir;
use ureq::{Agent, http};
use zip::ZipArchive;

pub const SONA_TOKEN: &str = "s0na5ecret";

/// Its stages: consent and two games.
pub const STUDY: &str = r#"
name = "s"
[online]
id = "code"
capture = ["site"]
completed = "https://uni.example/credit?token=s0na5ecret&code={participant}&site={site}"
[defaults]
time_limit_s = 5
[[group]]
name = "left"
[[group]]
name = "right"
[[condition]]
name = "a"
[[condition]]
name = "b"
[[step]]
type = "consent"
title = "<i>Welcome</i>"
text = "Take part?"
[[step]]
type = "games"
"#;

pub fn study(text: &str) -> Study {
    let read = |name: &str| match name {
        "fails.rhai" => Ok(b"fn deal(game) { 1 / game.count }".to_vec()),
        _ => Ok([b"\x89PNG\r\n\x1a\n", name.as_bytes()].concat()),
    };
    Study::parse(text.as_bytes(), &read).unwrap().study
}

pub struct Answer {
    pub status: u16,
    pub headers: http::HeaderMap,
    pub body: Vec<u8>,
}

impl Answer {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |v| v.to_str().unwrap())
    }
}

pub struct Site {
    server: Option<Server>,
    pub folder: TempDir,
}

impl Site {
    pub fn new(text: &str) -> Self {
        let mut site = Self::stopped();
        site.restart(text);
        site
    }

    pub fn stopped() -> Self {
        Self {
            server: None,
            folder: TempDir::new().unwrap(),
        }
    }

    pub fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    pub fn database(&self) -> rusqlite::Connection {
        fs::create_dir_all(self.data()).unwrap();
        rusqlite::Connection::open(self.data().join("server.sqlite")).unwrap()
    }

    /// Makes it this much longer ago that `id` was last heard.
    pub fn silence(&self, id: &str, seconds: u32) {
        let earlier = "UPDATE participants SET seen = seen - ? WHERE id = ?";
        assert_eq!(self.database().execute(earlier, (seconds, id)), Ok(1));
    }

    pub fn server(&self) -> &Server {
        self.server.as_ref().unwrap()
    }

    pub fn stop(&mut self) {
        self.server = None;
    }

    pub fn restart(&mut self, text: &str) {
        self.restart_with(|config| config.studies = vec![study(text)]);
    }

    pub fn restart_with(&mut self, adjust: impl FnOnce(&mut Config)) {
        self.stop();
        let mut config = Config::new(self.data());
        adjust(&mut config);
        self.server = Some(Server::start(config).unwrap());
    }

    /// A `POST` if there is a body. Redirects are not followed.
    pub fn ask(&self, route: &str, headers: &[(&str, &str)], body: Option<&str>) -> Answer {
        let config = Agent::config_builder().http_status_as_error(false);
        let agent: Agent = config.max_redirects(0).proxy(None).build().into();
        let url = format!("http://{}/{route}", self.server().address());
        let mut request = http::Request::builder().uri(url);
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        let answer = match body {
            Some(body) => agent.run(request.method("POST").body(body).unwrap()),
            None => agent.run(request.body(()).unwrap()),
        };
        let (head, mut body) = answer.unwrap().into_parts();
        Answer {
            status: head.status.as_u16(),
            headers: head.headers,
            body: body.read_to_vec().unwrap(),
        }
    }

    pub fn get(&self, route: &str) -> Answer {
        self.ask(route, &[], None)
    }

    pub fn token(&self) -> String {
        let text = fs::read_to_string(self.data().join("admin-token"));
        text.unwrap().trim().to_owned()
    }

    /// As the researcher's script would.
    pub fn admin(&self, route: &str, form: Option<&str>) -> Answer {
        let bearer = format!("Bearer {}", self.token());
        self.ask(route, &[("authorization", &bearer), FORM], form)
    }

    pub fn change(&self, action: &str, id: &str) -> u16 {
        let form = format!("action={action}&study=s&participant={id}&confirm={id}");
        self.admin("admin/change", Some(&form)).status
    }

    /// The page's words, with one space for each run of tags and spaces.
    pub fn page(&self, query: &str) -> String {
        let html = self.admin(&format!("admin?{query}"), None).text();
        let (_, main) = html.split_once("<main>").unwrap();
        let texts = main
            .split('<')
            .map(|s| s.split_once('>').map_or(s, |s| s.1));
        let words: Vec<_> = texts.flat_map(str::split_whitespace).collect();
        words.join(" ").replace("&#34;", "\"").replace("&#39;", "'")
    }

    /// Checks run beside the requests, so this waits for them.
    #[track_caller]
    pub fn await_page(&self, query: &str, words: &str) {
        for _ in 0..3000 {
            if self.page(query).contains(words) {
                return;
            }
            sleep(Duration::from_millis(20));
        }
        panic!("no {words:?} in: {}", self.page(query));
    }

    /// The files in the researcher's download.
    pub fn download(&self) -> BTreeMap<String, String> {
        let mut zip = ZipArchive::new(Cursor::new(self.admin("admin/data?study=s", None).body));
        let zip = zip.as_mut().unwrap();
        let count = zip.len();
        let file = |index| {
            let file = zip.by_index(index).unwrap();
            (
                file.name().unwrap().to_string(),
                read_to_string(file).unwrap(),
            )
        };
        (0..count).map(file).collect()
    }
}

pub const FORM: (&str, &str) = ("content-type", "application/x-www-form-urlencoded");
