//! The address of a server, and the link to a room on it.

use std::{
    fmt,
    net::{IpAddr, Ipv4Addr},
    str::FromStr,
};

use url::{Host, Url};

use crate::{RoomCode, RoomLinkError};

/// The rooms' WebSocket, below a server's address.
pub const ROOM_SOCKET_PATH: &str = "api/v1/rooms";

/// The port of the desktop app's own server, unless another is chosen.
pub const HOST_PORT: u16 = 4545;

const LONGEST_PASTE: usize = 4096;

/// Who can open an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Only programs on the server's own machine.
    ThisMachine,
    /// Only machines on the same local network or VPN.
    ThisNetwork,
    /// Anyone, as far as the address tells.
    Anywhere,
}

/// Where a server is: an `http` or `https` URL whose path ends in `/`.
///
/// It is read from an address as people type it, or from the URL of any page of the app. With no
/// scheme, a public name without a port means `https`, and all else `http`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomServer(Url);

impl RoomServer {
    /// The `ws` or `wss` address of its rooms.
    pub fn socket_url(&self) -> String {
        let address = self.0.as_str().replacen("http", "ws", 1);
        address + ROOM_SOCKET_PATH
    }

    /// The link to one of its rooms of Gomoku.
    pub fn link(&self, code: RoomCode) -> RoomLink {
        RoomLink {
            server: self.clone(),
            game: RoomGame::Gomoku,
            code,
        }
    }

    /// Who can open it.
    pub fn reach(&self) -> Reach {
        match self.0.host() {
            Some(Host::Ipv4(ip)) => reach_of_ip(ip.into()),
            Some(Host::Ipv6(ip)) => reach_of_ip(ip.to_canonical()),
            Some(Host::Domain(name)) => reach_of_name(name.trim_end_matches('.')),
            None => Reach::ThisMachine,
        }
    }
}

fn reach_of_ip(ip: IpAddr) -> Reach {
    // 100.64.0.0/10, which carriers and mesh VPNs use.
    let is_shared = |ip: Ipv4Addr| matches!(ip.octets(), [100, 64..128, ..]);
    match ip {
        _ if ip.is_loopback() || ip.is_unspecified() => Reach::ThisMachine,
        IpAddr::V4(ip) if ip.is_private() || ip.is_link_local() || is_shared(ip) => {
            Reach::ThisNetwork
        }
        IpAddr::V6(ip) if ip.is_unique_local() || ip.is_unicast_link_local() => Reach::ThisNetwork,
        _ => Reach::Anywhere,
    }
}

fn reach_of_name(name: &str) -> Reach {
    match name.rsplit_once('.').map(|(_, last)| last) {
        None if name == "localhost" => Reach::ThisMachine,
        Some("localhost") => Reach::ThisMachine,
        None | Some("local" | "lan" | "home" | "internal" | "localdomain" | "arpa") => {
            Reach::ThisNetwork
        }
        Some(_) => Reach::Anywhere,
    }
}

impl FromStr for RoomServer {
    type Err = RoomLinkError;

    fn from_str(text: &str) -> Result<Self, RoomLinkError> {
        let text = text.trim();
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        if text.len() > LONGEST_PASTE || rest.contains(char::is_whitespace) {
            return Err(RoomLinkError::NoAddress);
        }
        let under = |scheme: &str| {
            let url = Url::parse(&format!("{scheme}://{rest}"));
            url.map(folder_of)
                .map(Self)
                .or(Err(RoomLinkError::NoAddress))
        };
        match scheme.to_ascii_lowercase().as_str() {
            "http" | "ws" => under("http"),
            "https" | "wss" => under("https"),
            "" => {
                let plain = under("http")?;
                let is_public = plain.0.domain().is_some() && plain.reach() == Reach::Anywhere;
                match plain.0.port() {
                    Some(443) => under("https"),
                    None if is_public && under("https")?.0.port().is_none() => under("https"),
                    _ => Ok(plain),
                }
            }
            _ => Err(RoomLinkError::NoAddress),
        }
    }
}

/// The folder that the app is served from, without the login that a link must not pass on.
fn folder_of(mut url: Url) -> Url {
    let path = url.path();
    let mut pages = ["index.html", ROOM_SOCKET_PATH].into_iter();
    let folder = pages.find_map(|page| path.strip_suffix(page).filter(|f| f.ends_with('/')));
    let folder = format!("{}/", folder.unwrap_or(path).trim_end_matches('/'));
    url.set_path(&folder);
    url.set_query(None);
    url.set_fragment(None);
    // These fail only for a URL without a host, which has no login either.
    let _ = (url.set_username(""), url.set_password(None));
    url
}

impl fmt::Display for RoomServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.as_str())
    }
}

/// What is played in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomGame {
    /// A link that names no game is for this one.
    Gomoku,
    /// Its links have `game=blocks`.
    Blocks,
}

impl fmt::Display for RoomGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

/// The link that one player sends the other.
///
/// ```
/// # use fourfive_protocol::{Reach, RoomLink};
/// let link: RoomLink = "Join me: <example.org/games/?room=7K2M9QXW4HBD>.".parse()?;
/// assert_eq!(link.to_string(), "https://example.org/games/?room=7k2m9qxw4hbd");
/// assert_eq!(link.socket_url(), "wss://example.org/games/api/v1/rooms");
/// assert_eq!(link.reach(), Reach::Anywhere);
/// # Ok::<(), fourfive_protocol::RoomLinkError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomLink {
    /// Where the room is.
    pub server: RoomServer,
    /// Which room.
    pub code: RoomCode,
    /// What is played there.
    pub game: RoomGame,
}

impl RoomLink {
    /// The same link, to a room of `game`.
    #[must_use]
    pub fn to(self, game: RoomGame) -> Self {
        Self { game, ..self }
    }

    /// The `ws` or `wss` address to connect to.
    pub fn socket_url(&self) -> String {
        self.server.socket_url()
    }

    /// Who can open it.
    pub fn reach(&self) -> Reach {
        self.server.reach()
    }
}

impl FromStr for RoomLink {
    type Err = RoomLinkError;

    /// Finds the link in whatever was pasted with it: a sentence, quotes, brackets or Markdown.
    fn from_str(text: &str) -> Result<Self, RoomLinkError> {
        if text.len() > LONGEST_PASTE {
            return Err(RoomLinkError::NoCode);
        }
        let is_invisible = |c| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{feff}');
        let text = text.replace(is_invisible, "").replace("&amp;", "&");
        let is_wrapping = |c: char| c.is_whitespace() || "<>()\"'`*|“”„‘’«»".contains(c);
        let mut fault = RoomLinkError::NoCode;
        for word in text.split(is_wrapping) {
            match link_in(word) {
                Ok(link) => return Ok(link),
                Err(RoomLinkError::NoCode) => {}
                Err(error) => fault = error,
            }
        }
        Err(fault)
    }
}

fn link_in(word: &str) -> Result<RoomLink, RoomLinkError> {
    let lower = word.to_ascii_lowercase();
    let mut marks = ["?room=", "&room="].into_iter();
    let code = marks.find_map(|mark| Some(lower.split_once(mark)?.1));
    let code = code.ok_or(RoomLinkError::NoCode)?;
    let end = code.find(|c: char| !c.is_ascii_alphanumeric());
    let schemes = ["http://", "https://", "ws://", "wss://"].into_iter();
    let start = schemes.filter_map(|scheme| lower.find(scheme)).min();
    let start = start.filter(|&start| !word[..start].contains('?'));
    Ok(RoomLink {
        code: code[..end.unwrap_or(code.len())].parse()?,
        server: word[start.unwrap_or(0)..].parse()?,
        game: match lower.contains("?game=blocks") || lower.contains("&game=blocks") {
            true => RoomGame::Blocks,
            false => RoomGame::Gomoku,
        },
    })
}

impl fmt::Display for RoomLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = match self.game {
            RoomGame::Gomoku => "",
            RoomGame::Blocks => "game=blocks&",
        };
        write!(f, "{}?{game}room={}", self.server, self.code)
    }
}
