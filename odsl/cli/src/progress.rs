//! A line on the terminal that says what takes so long.

use std::io::{self, IsTerminal as _, Write as _};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Quicker work shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);

/// Runs `work`, which prints nothing, and meanwhile says what it is `doing` and for how long.
pub(crate) fn during<T>(doing: &str, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (running, ending) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let (mut line, mut seconds) = (String::new(), 0);
            while ending.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                seconds += PATIENCE.as_secs();
                line = format!("{doing}: {seconds} s");
                show(&line);
            }
            erase(&line);
        });
        let _running = running;
        work()
    })
}

/// Says how many of `all` ops have been tested.
pub(crate) fn tested(done: usize, all: usize) {
    if io::stderr().is_terminal() {
        let line = format!("tested {done} of {all} ops");
        if done < all { show(&line) } else { erase(&line) }
    }
}

fn show(line: &str) {
    _ = write!(io::stderr(), "{line}\r");
}

fn erase(line: &str) {
    if !line.is_empty() {
        show(&" ".repeat(line.len()));
    }
}
