//! How the connection to a room stands, in words.

use fourfive_client::{Outage, Trouble};
use fourfive_protocol::{Presence, Reach, RoomFault, RoomLink, RoomRefusal};

use super::Location;
use crate::{look::list::elide, screens::words::sentence};

/// What stands in the way of play. There is an `opponent` once the room has been heard.
pub(crate) fn headline(
    trouble: Option<&Trouble>,
    opponent: Option<Presence>,
) -> Option<&'static str> {
    Some(match (trouble, opponent) {
        (Some(Trouble::Refused(refusal)), _) => match refusal.fault {
            RoomFault::Full => "The room is full",
            RoomFault::NoRoom => "No such room",
            RoomFault::Replaced => "Playing elsewhere",
            RoomFault::Version => "Another version",
            RoomFault::Busy if opponent.is_some() => "Reconnecting…",
            RoomFault::Busy => "The server is busy",
            _ => "Refused",
        },
        (Some(Trouble::Outage(Outage::Certificate(_))), _) => "Bad certificate",
        (Some(Trouble::Outage(_)), None) => "No connection",
        (Some(Trouble::Outage(_)), Some(_)) => "Reconnecting…",
        (None, None) => "Connecting…",
        (None, Some(Presence::Awaited)) => "Waiting for a player",
        (None, Some(_)) => return None,
    })
}

/// Why the connection is down, and what to do about it.
pub(crate) fn trouble(trouble: &Trouble, location: &Location) -> String {
    const AGAIN: &str = "Trying again…";
    let server = elide(&location.server.to_string(), 80);
    let outage = match trouble {
        Trouble::Refused(refused) => return refusal(refused),
        Trouble::Outage(outage) => outage,
    };
    let advice = match location.server.reach() {
        Reach::ThisMachine => "This address works only on the machine that runs the server.",
        Reach::ThisNetwork => {
            "You must be on the host's network, and its firewall must let you in."
        }
        Reach::Anywhere => "Check the address, and that the server or its tunnel is running.",
    };
    match outage {
        Outage::Certificate(cause) => format!(
            "The certificate of {server} is not trusted: {cause}. Its owner must mend that."
        ),
        Outage::Unreachable(Some(cause)) => {
            format!("{server} cannot be reached: {cause}. {advice} {AGAIN}")
        }
        Outage::Unreachable(None) => format!(
            "No rooms answer at {server}: the server may be down, or only hold the page's files. {advice} {AGAIN}"
        ),
        Outage::Status(status @ 500..) => {
            format!("The proxy at {server} cannot reach its server (status {status}). {AGAIN}")
        }
        Outage::Status(status) => format!(
            "{server} has no rooms (status {status}). Check the address, and that its proxy passes WebSockets on."
        ),
        Outage::Dropped => format!("{server} closed the connection. {AGAIN}"),
    }
}

fn refusal(refusal: &RoomRefusal) -> String {
    match refusal.fault {
        RoomFault::Full => "This room already has two players. If you are one of them, open the link in the browser or app that you played in.".into(),
        RoomFault::NoRoom => "The room has expired, or its link is mistyped. Ask for a new link, or make a room yourself.".into(),
        RoomFault::Replaced => "Your seat is now played from another window or tab. Try again to take it back.".into(),
        RoomFault::Busy => format!("{} Trying again…", sentence(refusal)),
        _ => sentence(refusal),
    }
}

/// Who cannot open the link.
pub(super) fn warning(link: &RoomLink) -> Option<&'static str> {
    match link.reach() {
        Reach::ThisMachine => Some(
            "This link works only on this machine. For a friend elsewhere, use a tunnel or a public server.",
        ),
        Reach::ThisNetwork => Some(
            "This link works only on this network. For a friend elsewhere, use a tunnel or a public server.",
        ),
        Reach::Anywhere => None,
    }
}
