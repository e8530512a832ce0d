//! What eframe leaves undone: pasting at a button's request, and copying on a page without TLS.

use std::{cell::Cell, rc::Rc};

use eframe::egui::{Context, Event, FullOutput, OutputCommand, ViewportCommand};
use wasm_bindgen::JsValue;
use web_sys::HtmlElement;

use crate::platform::dom;

#[derive(Default)]
pub(super) struct Clipboard {
    pasted: Rc<Cell<Option<String>>>,
}

impl Clipboard {
    pub(super) fn take_paste(&self) -> Option<Event> {
        self.pasted.take().map(Event::Paste)
    }

    pub(super) fn serve(&self, ctx: &Context, output: &FullOutput) {
        let mut requests = output.viewport_output.values().flat_map(|it| &it.commands);
        if requests.any(|request| matches!(request, ViewportCommand::RequestPaste)) {
            let clipboard = dom::property(&dom::window().navigator(), "clipboard");
            let text = dom::ask(&clipboard, "readText");
            let (pasted, ctx) = (Rc::clone(&self.pasted), ctx.clone());
            wasm_bindgen_futures::spawn_local(async move {
                let text = text.await.ok().and_then(|text| text.as_string());
                pasted.set(text.filter(|text| !text.is_empty()));
                ctx.request_repaint();
            });
        }
        for command in &output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command
                && !dom::window().is_secure_context()
            {
                _ = copy_by_selection(text);
            }
        }
    }
}

fn copy_by_selection(text: &str) -> Result<(), JsValue> {
    let field: HtmlElement = dom::create("textarea");
    field.set_text_content(Some(text));
    let stage = dom::element("stage");
    stage.before_with_node_1(&field)?;
    // eframe would take the event, and copy only what is selected in egui.
    stage.blur()?;
    let copied = dom::call(&field, "select", &[])
        .and_then(|_| dom::call(&dom::document(), "execCommand", &["copy".into()]));
    field.remove();
    copied.and(stage.focus())
}
