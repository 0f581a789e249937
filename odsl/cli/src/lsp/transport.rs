//! Messages over standard input and output.
//!
//! `lsp_server::Connection` stops at the first message that it cannot read, so the frames are taken
//! apart here, and such a message gets an answer.

use std::io::{self, BufRead, Read as _, Write as _};
use std::sync::mpsc::{Receiver, channel};

use lsp_server::{ErrorCode, Message, ResponseError};
use serde_json::{Value, json};

use super::error;

/// A frame that holds no message.
pub(super) struct Malformed {
    /// `null` if there is none to be found.
    id: Value,
    error: ResponseError,
}

/// Reads in the background, until the input ends or its framing is lost.
pub(super) fn listen() -> Receiver<io::Result<Result<Message, Malformed>>> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(frame) = read_frame(&mut input).transpose() {
            let is_lost = frame.is_err();
            if sender.send(frame.map(|bytes| decode(&bytes))).is_err() || is_lost {
                break;
            }
        }
    });
    receiver
}

fn read_frame(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    for line in input.by_ref().lines() {
        let line = line?;
        if line.is_empty() {
            let length =
                length.ok_or_else(|| io::Error::other("a message has no Content-Length"))?;
            let mut content = Vec::new();
            input.take(length).read_to_end(&mut content)?;
            return Ok((content.len() as u64 == length).then_some(content));
        }
        if let Some((name, value)) = line.split_once(':')
            && name.eq_ignore_ascii_case("Content-Length")
        {
            length = value.trim().parse().ok();
        }
    }
    Ok(None)
}

fn decode(content: &[u8]) -> Result<Message, Malformed> {
    let value: Value = serde_json::from_slice(content).map_err(|cause| Malformed {
        id: Value::Null,
        error: error(ErrorCode::ParseError, cause),
    })?;
    let id = value.get("id").filter(|id| id.is_number() || id.is_string()).cloned();
    match (serde_json::from_value(value), id) {
        // With an id that cannot be read, a request would pass for a notification.
        (Ok(Message::Notification(_)), id @ Some(_)) | (Err(_), id) => {
            let error = error(ErrorCode::InvalidRequest, "this is no JSON-RPC message");
            Err(Malformed { id: id.unwrap_or_default(), error })
        }
        (Ok(message), _) => Ok(message),
    }
}

pub(super) fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

pub(super) fn refuse(Malformed { id, error }: &Malformed) -> io::Result<()> {
    let content = json!({ "jsonrpc": "2.0", "id": id, "error": error }).to_string();
    let mut output = io::stdout().lock();
    write!(output, "Content-Length: {}\r\n\r\n{content}", content.len())?;
    output.flush()
}
