//! Runs the tool of `--against`, on many inputs at a time.

use std::fs::File;
use std::io::{self, Read as _, Seek as _, Write as _};
use std::process::Command;
use std::time::Duration;

use odsl_build::__variants::{Answer, Reference};
use tempfile::tempfile;
use wait_timeout::ChildExt as _;

const SEPARATOR: &str = "// -----\n";

/// A tool that takes longer has hung.
const PATIENCE: Duration = Duration::from_secs(20);

/// A program and its arguments.
#[derive(Clone)]
pub(super) struct Tool(Vec<String>);

impl Tool {
    pub(super) fn new(command: &str) -> Result<Self, &'static str> {
        shlex::split(command)
            .filter(|words| !words.is_empty())
            .map(Self)
            .ok_or("expected a command")
    }

    /// The standard output, unless the tool crashes, and the standard error.
    fn run(&self, input: &str) -> io::Result<(Option<String>, String)> {
        // Files, unlike pipes, need no thread to drain them.
        let (mut stdin, stdout, stderr) = (tempfile()?, tempfile()?, tempfile()?);
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = Command::new(&self.0[0]);
        command.args(&self.0[1..]).arg("--split-input-file").env("LLVM_DISABLE_SYMBOLIZATION", "1");
        command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let mut child = command.spawn().map_err(|error| self.failure(&error.to_string()))?;
        let status = child.wait_timeout(PATIENCE)?;
        if status.is_none() {
            child.kill().and_then(|()| child.wait())?;
        }
        let errors = text_of(stderr)?;
        match status.and_then(|it| it.code()) {
            Some(0 | 1) => Ok((Some(text_of(stdout)?), errors)),
            Some(2) => Err(self.failure(errors.trim())),
            _ => Ok((None, errors)),
        }
    }

    /// The position of the first input that crashes the tool, if its errors tell.
    ///
    /// A crash loses what was printed, but not the errors. So a part that is sure to get one stands
    /// before each input.
    fn first_crash(&self, inputs: &[&str]) -> io::Result<Option<usize>> {
        let (mut text, mut line, mut marks) = (String::new(), 1, Vec::new());
        for input in inputs {
            marks.push(line);
            text.extend(["^\n", SEPARATOR, input, SEPARATOR]);
            line += input.lines().count() + 3;
        }
        let (None, errors) = self.run(&text)? else { return Ok(None) };
        let lines = errors.lines().filter_map(located_error).map(|error| error.0);
        Ok(lines.filter_map(|line| marks.binary_search(&line).ok()).max())
    }

    /// The answers for inputs that crash the tool together. Starting it is most of the cost.
    fn ask_around_crashes(&self, inputs: &[&str]) -> io::Result<Vec<Answer>> {
        let (mut crashes, mut next) = (Vec::new(), 0);
        while next < inputs.len()
            && let Some(offset) = self.first_crash(&inputs[next..])?
        {
            crashes.push(next + offset);
            next += offset + 1;
        }
        if crashes.is_empty() {
            let (first, second) = inputs.split_at(inputs.len() / 2);
            return Ok([self.ask(first)?, self.ask(second)?].concat());
        }
        let others = inputs.iter().enumerate().filter(|it| crashes.binary_search(&it.0).is_err());
        let mut answers = self.ask(&others.map(|it| *it.1).collect::<Vec<_>>())?;
        crashes.into_iter().for_each(|position| answers.insert(position, Answer::Crashed));
        Ok(answers)
    }

    /// Fails unless the tool takes an empty module, so that a crash later on is the input's doing.
    pub(super) fn check_works(&self) -> io::Result<()> {
        match self.ask(&["module {}\n"])?[..] {
            [Answer::Printed(_)] => Ok(()),
            _ => Err(self.failure("it does not print an empty module")),
        }
    }

    fn failure(&self, cause: &str) -> io::Error {
        io::Error::other(format!("cannot compare with `{}`: {cause}", self.0.join(" ")))
    }
}

impl Reference for Tool {
    fn ask(&self, inputs: &[&str]) -> io::Result<Vec<Answer>> {
        if inputs.is_empty() {
            return Ok(Vec::new());
        }
        let (output, errors) = match (inputs, self.run(&inputs.join(SEPARATOR))?) {
            (_, (Some(output), errors)) => (output, errors),
            ([_], _) => return Ok(vec![Answer::Crashed]),
            _ => return self.ask_around_crashes(inputs),
        };
        let printed: Vec<_> = output.split(SEPARATOR).collect();
        if printed.len() != inputs.len() {
            let said =
                errors.lines().next().unwrap_or("it does not answer each part of a split file");
            return Err(self.failure(said));
        }
        let errors: Vec<_> = errors.lines().filter_map(located_error).collect();
        let mut first_line = 1;
        let answer = |(input, printed): (&&str, &str)| {
            let lines = first_line..first_line + input.lines().count();
            first_line = lines.end + 1;
            if !printed.trim().is_empty() {
                return Answer::Printed(printed.to_owned());
            }
            // An error may be put on the separator before its part.
            let error = errors.iter().find(|it| (lines.start - 1..lines.end).contains(&it.0));
            Answer::Refused(error.map_or("", |it| it.1).to_owned())
        };
        Ok(inputs.iter().zip(printed).map(answer).collect())
    }
}

/// The line and the message of `<stdin>:line:column: error: message`.
fn located_error(line: &str) -> Option<(usize, &str)> {
    let (place, message) = line.split_once(" error: ")?;
    let number = place.split_once("<stdin>:")?.1.split(|c: char| !c.is_ascii_digit()).next()?;
    Some((number.parse().ok()?, message))
}

fn text_of(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
