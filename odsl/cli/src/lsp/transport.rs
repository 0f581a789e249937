//! Messages over standard input and output.

use std::io::{self, Write as _};
use std::sync::mpsc::Sender;

use lsp_server::{ErrorCode, Message};
use serde_json::json;

use super::{Event, error};

/// Reads in the background until the input ends. Unlike `lsp_server::Connection`, this goes on after
/// a message that it cannot read.
pub(super) fn listen(events: Sender<Event>) {
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        let messages = std::iter::from_fn(|| Message::read(&mut input).transpose());
        messages.map(Event::Read).chain([Event::End]).try_for_each(|event| events.send(event).ok())
    });
}

pub(super) fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

/// Answers what is no message. Such an answer has no id, which a `Response` must have.
pub(super) fn refuse(cause: &io::Error) -> io::Result<()> {
    let content =
        json!({ "jsonrpc": "2.0", "id": null, "error": error(ErrorCode::ParseError, cause) });
    let (content, mut output) = (content.to_string(), io::stdout().lock());
    write!(output, "Content-Length: {}\r\n\r\n{content}", content.len())?;
    output.flush()
}
