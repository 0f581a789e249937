//! `odslc lsp`: the language server. It answers one message at a time.

mod diagnostics;
mod discover;
mod features;
mod lines;
mod server;
mod shipped;
mod transport;
mod uri;
mod workspace;

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use clap::Args;
use lsp_server::{ErrorCode, Message, Request, Response, ResponseError};
use serde_json::Value;

use self::server::Server;
use crate::failure::{Failure, say};

/// How long the editor must be silent before files are checked, so that a burst of edits costs one
/// check.
const QUIET: Duration = Duration::from_millis(100);

#[derive(Args)]
pub(crate) struct Lsp {
    /// A folder in which to look for imports
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,

    /// Talk over standard input and output, which is the only way and the default
    #[arg(long)]
    stdio: bool,
}

enum Phase {
    Starting,
    Running(Box<Server>),
    ShutDown,
}

impl Lsp {
    pub(crate) fn run(&self) -> Result<ExitCode, Failure> {
        let incoming = transport::listen();
        let mut phase = Phase::Starting;
        loop {
            let received = match &mut phase {
                Phase::Running(server) if server.needs_check => {
                    match incoming.recv_timeout(QUIET) {
                        Err(RecvTimeoutError::Timeout) => {
                            let notifications = guarded(|| Ok(server.check())).unwrap_or_default();
                            notifications.into_iter().try_for_each(transport::send)?;
                            continue;
                        }
                        received => received.ok(),
                    }
                }
                _ => incoming.recv().ok(),
            };
            match received {
                None => break,
                Some(Err(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    transport::refuse(&error)?;
                }
                Some(Err(error)) if error.kind() == io::ErrorKind::UnexpectedEof => break,
                Some(Err(error)) => return Err(error.into()),
                Some(Ok(Message::Notification(it))) if it.method == "exit" => break,
                Some(Ok(message)) => self.handle(&mut phase, message)?,
            }
        }
        Ok(if matches!(phase, Phase::ShutDown) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn handle(&self, phase: &mut Phase, message: Message) -> io::Result<()> {
        match (message, phase) {
            (Message::Request(Request { id, method, params }), phase) => {
                let response_result = guarded(|| self.answer(phase, &method, params));
                transport::send(Response { id, response_result })?;
            }
            (Message::Notification(it), Phase::Running(server)) => {
                match guarded(|| server.notice(&it.method, it.params)) {
                    Ok(request) => request.into_iter().try_for_each(transport::send)?,
                    Err(error) => {
                        say(&format!("warning: ignored {}: {}", it.method, error.message))
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn answer(&self, phase: &mut Phase, method: &str, params: Value) -> Answer<Value> {
        match (&mut *phase, method) {
            (Phase::Starting, "initialize") => {
                let server = Server::new(&params, &self.include_dirs);
                let result = serde_json::json!(server.introduction());
                *phase = Phase::Running(Box::new(server));
                Ok(result)
            }
            (Phase::Starting, _) => Err(error(ErrorCode::ServerNotInitialized, "initialize first")),
            (Phase::ShutDown, _) => {
                Err(error(ErrorCode::InvalidRequest, "the server is shut down"))
            }
            (Phase::Running(_), "initialize") => {
                Err(error(ErrorCode::InvalidRequest, "the server is initialized already"))
            }
            (Phase::Running(_), "shutdown") => {
                *phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (Phase::Running(server), _) => server.answer(method, params),
        }
    }
}

type Answer<T> = Result<T, ResponseError>;

fn error(code: ErrorCode, message: impl ToString) -> ResponseError {
    ResponseError { code: code as i32, message: message.to_string(), data: None }
}

/// A bug that one text brings out should not cost the user the whole server.
fn guarded<T>(work: impl FnOnce() -> Answer<T>) -> Answer<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(error(ErrorCode::InternalError, "odslc has a bug; see its log")))
}
