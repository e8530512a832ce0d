//! A page's network: the browser's WebSocket, and the page's own address.

use std::{cell::RefCell, collections::VecDeque, rc::Rc};

use fourfive_protocol::{RoomGame, RoomLink, RoomLinkError, RoomServer, SeatSecret};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{Event, MessageEvent, Storage, Url, WebSocket};

use super::{field, window};
use crate::{Network, Outage, Socket};

const PARAMETER: &str = "room";
/// In the storage that each tab has to itself.
const SEAT: &str = "fourfive/seat";

fn tab_storage() -> Option<Storage> {
    window().session_storage().ok()?
}

fn address() -> Option<Url> {
    Url::new(&window().location().href().ok()?).ok()
}

fn server() -> Option<RoomServer> {
    address()?.href().parse().ok()
}

/// The room that the page's address names, if it names one.
pub fn room_in_address() -> Option<Result<RoomLink, RoomLinkError>> {
    let url = address().filter(|url| url.search_params().has(PARAMETER))?;
    Some(url.href().parse())
}

/// The network as a web page sees it.
pub struct WebNetwork(Rc<dyn Fn()>);

impl WebNetwork {
    /// `wake` runs when a socket has something to receive.
    pub fn new(wake: impl Fn() + 'static) -> Self {
        Self(Rc::new(wake))
    }
}

impl Network for WebNetwork {
    fn connect(&self, url: &str) -> Box<dyn Socket> {
        match WebSocket::new(url) {
            Ok(socket) => Box::new(PageSocket::new(socket, Rc::clone(&self.0))),
            Err(error) => Box::new(BlockedSocket(match field(&error, "name").as_deref() == Some("SecurityError") {
                true => "a secure page may not use an insecure server, so open the link in a new tab".into(),
                false => field(&error, "message").unwrap_or_else(|| format!("{error:?}")),
            })),
        }
    }

    fn page(&self) -> Option<RoomServer> {
        server()
    }

    fn keep_seat(&self, secret: &SeatSecret) {
        _ = tab_storage().map(|storage| storage.set_item(SEAT, secret.as_str()));
    }

    fn kept_seat(&self) -> Option<SeatSecret> {
        tab_storage()?.get_item(SEAT).ok()??.try_into().ok()
    }

    fn is_hidden(&self) -> bool {
        window().document().is_some_and(|page| page.hidden())
    }

    fn show_room(&self, link: Option<&RoomLink>) {
        let (Some(url), Ok(history)) = (address(), window().history()) else {
            return;
        };
        let before = url.href();
        let parameters = url.search_params();
        match link.map(|link| link.game) {
            Some(RoomGame::Blocks) => parameters.set("game", "blocks"),
            _ => parameters.delete("game"),
        }
        match link {
            Some(link) => parameters.set(PARAMETER, link.code.as_str()),
            None => parameters.delete(PARAMETER),
        }
        // Browsers limit how often a page may do this.
        if url.href() != before {
            _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&url.href()));
        }
    }
}

/// A socket that the browser would not even try, and why.
struct BlockedSocket(String);

impl Socket for BlockedSocket {
    fn send(&mut self, _: String) {}

    fn receive(&mut self) -> Option<Result<String, Outage>> {
        Some(Err(Outage::Unreachable(Some(self.0.clone()))))
    }
}

#[derive(Default)]
struct Traffic {
    has_opened: bool,
    unsent: Vec<String>,
    received: VecDeque<Result<String, Outage>>,
}

struct PageSocket {
    socket: WebSocket,
    traffic: Rc<RefCell<Traffic>>,
    /// The browser may call it until the socket is dropped.
    listener: Closure<dyn Fn(Event)>,
}

impl PageSocket {
    fn new(socket: WebSocket, wake: Rc<dyn Fn()>) -> Self {
        let traffic = Rc::<RefCell<Traffic>>::default();
        let (shared, sender) = (Rc::clone(&traffic), socket.clone());
        let listener = Closure::new(move |event: Event| {
            let mut traffic = shared.borrow_mut();
            match event.type_().as_str() {
                "open" => {
                    traffic.has_opened = true;
                    for text in traffic.unsent.drain(..) {
                        _ = sender.send_with_str(&text);
                    }
                }
                "message" => {
                    let text = event.unchecked_into::<MessageEvent>().data().as_string();
                    traffic.received.extend(text.map(Ok));
                }
                _ if traffic.has_opened => traffic.received.push_back(Err(Outage::Dropped)),
                // Browsers keep the cause from the page.
                _ => traffic.received.push_back(Err(Outage::Unreachable(None))),
            }
            wake();
        });
        let own = Self {
            socket,
            traffic,
            listener,
        };
        own.set_listener(Some(own.listener.as_ref().unchecked_ref()));
        own
    }

    fn set_listener(&self, listener: Option<&js_sys::Function>) {
        self.socket.set_onopen(listener);
        self.socket.set_onmessage(listener);
        self.socket.set_onclose(listener);
    }
}

impl Socket for PageSocket {
    fn send(&mut self, text: String) {
        let mut traffic = self.traffic.borrow_mut();
        match traffic.has_opened {
            // A failure comes as the socket's closing.
            true => _ = self.socket.send_with_str(&text),
            false => traffic.unsent.push(text),
        }
    }

    fn receive(&mut self) -> Option<Result<String, Outage>> {
        self.traffic.borrow_mut().received.pop_front()
    }
}

impl Drop for PageSocket {
    fn drop(&mut self) {
        self.set_listener(None);
        _ = self.socket.close();
    }
}
