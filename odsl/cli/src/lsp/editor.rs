//! Notices that the editor's process is gone. Its end of the pipe may live on in another process.

use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use super::Event;

const PAUSE: Duration = Duration::from_millis(500);

/// Sends [`Event::End`] once there is no process `id`.
pub(super) fn watch(id: u32, events: Sender<Event>) {
    thread::spawn(move || {
        while !is_gone(id) {
            thread::sleep(PAUSE);
        }
        _ = events.send(Event::End);
    });
}

#[cfg(unix)]
fn is_gone(id: u32) -> bool {
    use rustix::process::{Pid, test_kill_process};
    let id = id.try_into().ok().and_then(Pid::from_raw);
    id.is_some_and(|id| test_kill_process(id) == Err(rustix::io::Errno::SRCH))
}

/// Here only the end of the input tells.
#[cfg(not(unix))]
fn is_gone(_: u32) -> bool {
    false
}
