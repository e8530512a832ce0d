//! The pages on which a link, a server's address or a port is typed.

use std::net::{Ipv4Addr, SocketAddr};

use eframe::egui::{Align2, Id, Rect, Ui, vec2};
use fourfive_protocol::{HOST_PORT, RoomTarget};

use super::RoomRequest;
use crate::{
    look::{
        field::Field,
        list::ListLayout,
        palette,
        row::{Control, PITCH, Row},
        widgets::{Button, Text},
    },
    screens::words::sentence,
};

enum FormKind {
    Join,
    Make(RoomTarget),
    Host {
        door: RoomTarget,
        beyond_loopback: bool,
    },
}

/// How a form was left.
pub(crate) enum FormAnswer {
    Cancelled,
    Submitted(RoomRequest),
}

pub(crate) struct Form {
    kind: FormKind,
    /// Each with its name.
    fields: Vec<(&'static str, String)>,
    /// A field, or after them the host's choice of who may connect.
    focus: usize,
    /// Enter waits for the frame, in which the last letters reach their field.
    entered: bool,
    pub(crate) error: Option<String>,
}

impl Form {
    const fn new(kind: FormKind, fields: Vec<(&'static str, String)>) -> Self {
        Self {
            kind,
            fields,
            focus: 0,
            entered: false,
            error: None,
        }
    }

    pub(crate) fn join() -> Self {
        Self::new(FormKind::Join, vec![("The room's link", String::new())])
    }

    pub(crate) fn make(door: RoomTarget, server: String) -> Self {
        Self::new(FormKind::Make(door), vec![("The server's address", server)])
    }

    pub(crate) fn host(door: RoomTarget) -> Self {
        let fields = vec![
            ("Port", HOST_PORT.to_string()),
            ("A tunnel's address, if you have one", String::new()),
        ];
        Self::new(
            FormKind::Host {
                door,
                beyond_loopback: true,
            },
            fields,
        )
    }

    pub(crate) const fn heading(&self) -> &'static str {
        match self.kind {
            FormKind::Join => "Join",
            FormKind::Make(_) => "Make a room",
            FormKind::Host { .. } => "Host",
        }
    }

    const fn about(&self) -> &'static str {
        match self.kind {
            FormKind::Join => "Paste the link that your friend sent you.",
            FormKind::Make(_) => {
                "A machine that runs \"fourfive serve\", such as https://example.org or 192.168.1.5:4545."
            }
            FormKind::Host {
                beyond_loopback: true,
                ..
            } => {
                "Every machine that can reach this one may connect to the port until you close the window. Your firewall may ask first."
            }
            FormKind::Host { .. } => {
                "Only programs on this machine may connect. A tunnel is one, and its address then goes into the link."
            }
        }
    }

    pub(crate) fn key(&mut self, code: &str) -> Option<FormAnswer> {
        let count = self.fields.len() + usize::from(matches!(self.kind, FormKind::Host { .. }));
        match (code, &mut self.kind) {
            ("Escape", _) => return Some(FormAnswer::Cancelled),
            ("Enter", _) => self.entered = true,
            ("Tab" | "ArrowDown", _) => self.focus = (self.focus + 1) % count,
            ("ArrowUp", _) => self.focus = (self.focus + count - 1) % count,
            (
                "ArrowLeft" | "ArrowRight" | "Space",
                FormKind::Host {
                    beyond_loopback, ..
                },
            ) if self.focus == self.fields.len() => *beyond_loopback ^= true,
            _ => {}
        }
        None
    }

    fn request(&self) -> Result<RoomRequest, String> {
        let text = |index: usize| self.fields[index].1.trim();
        Ok(match &self.kind {
            FormKind::Join => RoomRequest::Join(text(0).parse().map_err(sentence)?),
            FormKind::Make(door) => {
                RoomRequest::Make(text(0).parse().map_err(sentence)?, door.clone())
            }
            FormKind::Host {
                door,
                beyond_loopback,
            } => {
                let port = text(0)
                    .parse()
                    .map_err(|_| "A port is a number up to 65535.")?;
                let ip = if *beyond_loopback {
                    Ipv4Addr::UNSPECIFIED
                } else {
                    Ipv4Addr::LOCALHOST
                };
                let public = (!text(1).is_empty()).then(|| text(1).parse());
                RoomRequest::Host {
                    listen: SocketAddr::from((ip, port)),
                    public: public.transpose().map_err(sentence)?,
                    door: door.clone(),
                }
            }
        })
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui) -> Option<FormAnswer> {
        let layout = ListLayout::show(ui, self.heading());
        let mut area = layout.rows;
        self.show_fields(ui, &mut area);
        let (words, ink) = match &self.error {
            Some(error) => (error.as_str(), palette::alert()),
            None => (self.about(), palette::muted()),
        };
        Text::body(words, 16.0)
            .colour(ink)
            .wrap(area.width())
            .announce(ui, Align2::LEFT_TOP, area.min);
        let clicked = Button::new("Go", "Enter")
            .primary()
            .show(ui, layout.buttons[0]);
        if std::mem::take(&mut self.entered) || clicked {
            ui.ctx().request_repaint();
            match self.request() {
                Ok(request) => return Some(FormAnswer::Submitted(request)),
                Err(error) => self.error = Some(error),
            }
        }
        Button::new("Back", "Esc")
            .show(ui, layout.buttons[1])
            .then_some(FormAnswer::Cancelled)
    }

    fn show_fields(&mut self, ui: &mut Ui, area: &mut Rect) {
        for (index, (name, text)) in self.fields.iter_mut().enumerate() {
            area.min.y = Text::muted(name, 15.0)
                .paint(ui, Align2::LEFT_TOP, area.min)
                .bottom()
                + 6.0;
            let field = Field {
                id: Id::unique(*name),
                name,
                focused: self.focus == index,
                grows: false,
                limit: 4096,
            };
            let response = field.show(ui, area, text);
            if response.is_pointer_button_down_on() || response.clicked() {
                self.focus = index;
            }
            self.error.take_if(|_| response.changed());
            area.min.y += 14.0;
        }
        if let FormKind::Host {
            beyond_loopback, ..
        } = &mut self.kind
        {
            let value = if *beyond_loopback {
                "The network"
            } else {
                "This machine"
            };
            let ring = Control::Ring {
                at: u32::from(*beyond_loopback),
                count: 2,
            };
            let rect = Rect::from_min_size(area.min, vec2(area.width(), PITCH - 6.0));
            if Row::new("Open to", value, ring, "")
                .show(ui, rect, self.focus == self.fields.len())
                .is_some()
            {
                (*beyond_loopback, self.focus) = (!*beyond_loopback, self.fields.len());
            }
            area.min.y += PITCH + 8.0;
        }
    }
}
