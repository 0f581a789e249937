//! `odslc lsp`: the language server. It answers one message at a time, while another thread finds
//! the diagnostics that are slow to find.

mod analyses;
mod diagnostics;
mod discover;
mod editor;
mod features;
mod lines;
mod registrations;
mod server;
mod shipped;
mod tokens;
mod transport;
mod uri;
mod workspace;

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use clap::Args;
use lsp_server::{ErrorCode, Message, Request, Response, ResponseError};
use serde_json::Value;

use self::analyses::{Analyses, Finished};
use self::server::Server;
use crate::failure::{Failure, say};

/// How long the editor must be silent before files are checked, so that a burst of edits costs one
/// check.
const QUIET: Duration = Duration::from_millis(10);

#[derive(Args)]
pub(crate) struct Lsp {
    /// A folder in which to look for imports
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,

    /// Talk over standard input and output, which is the only way and the default
    #[arg(long)]
    stdio: bool,

    /// End when this process, the editor's, is gone
    #[arg(long = "clientProcessId", value_name = "PID")]
    client_process_id: Option<u32>,
}

/// What the server waits for.
enum Event {
    Read(io::Result<Message>),
    Finished(Box<Finished>),
    /// The input has ended, or the editor is gone.
    End,
}

enum Phase {
    Starting,
    Running(Box<Server>),
    ShutDown,
}

impl Lsp {
    pub(crate) fn run(&self) -> Result<ExitCode, Failure> {
        let (events, incoming) = channel();
        transport::listen(events.clone());
        if let Some(id) = self.client_process_id {
            editor::watch(id, events.clone());
        }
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
            match received.unwrap_or(Event::End) {
                Event::End => break,
                Event::Finished(finished) => {
                    if let Phase::Running(server) = &mut phase {
                        server.analyses.take_in(*finished);
                        server.needs_check = true;
                    }
                }
                Event::Read(Err(error)) => match error.kind() {
                    io::ErrorKind::InvalidData => transport::refuse(&error)?,
                    io::ErrorKind::UnexpectedEof => break,
                    _ => return Err(error.into()),
                },
                Event::Read(Ok(Message::Notification(it))) if it.method == "exit" => break,
                Event::Read(Ok(message)) => self.handle(&mut phase, message, &events)?,
            }
        }
        Ok(if matches!(phase, Phase::ShutDown) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn handle(
        &self,
        phase: &mut Phase,
        message: Message,
        events: &Sender<Event>,
    ) -> io::Result<()> {
        match (message, phase) {
            (Message::Request(Request { id, method, params }), phase) => {
                let response_result = guarded(|| self.answer(phase, &method, params, events));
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

    fn answer(
        &self,
        phase: &mut Phase,
        method: &str,
        params: Value,
        events: &Sender<Event>,
    ) -> Answer<Value> {
        match (&mut *phase, method) {
            (Phase::Starting, "initialize") => {
                if let Ok(id) = serde_json::from_value(params["processId"].clone()) {
                    editor::watch(id, events.clone());
                }
                let analyses = Analyses::new(events.clone())
                    .map_err(|cause| error(ErrorCode::InternalError, cause))?;
                let server = Server::new(&params, &self.include_dirs, analyses);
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
