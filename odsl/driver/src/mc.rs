//! The `main` function of a tool like `llvm-mc`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Command, FromArgMatches};
use odsl_ir::isa::{self, Instruction, Target};

use crate::arguments::normalize;
use crate::failure::{Failure, write_stderr};
use crate::input::Input;
use crate::output::Output;
use crate::report::quote;

/// A tool that assembles and disassembles for the targets that it is given.
#[derive(Clone, Debug)]
#[must_use]
pub struct McDriver {
    name: &'static str,
    version: Option<&'static str>,
    targets: Vec<&'static Target>,
}

#[derive(Args)]
#[command(args_override_self = true)]
struct McOptions {
    /// The file to read, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    input: PathBuf,

    /// The file to write, or - for standard output. It is replaced only on success
    #[arg(short, value_name = "FILE", default_value = "-")]
    output: PathBuf,

    /// The processor
    #[arg(long, value_name = "TARGET")]
    mcpu: String,

    /// Print the bytes of each instruction in a comment
    #[arg(long)]
    show_encoding: bool,

    /// Read bytes, written as numbers, instead of assembly
    #[arg(long)]
    disassemble: bool,
}

impl McDriver {
    /// A tool with this name and these targets.
    pub fn new(name: &'static str, targets: &[&'static Target]) -> Self {
        Self { name, version: None, targets: targets.to_vec() }
    }

    /// Sets what `--version` prints.
    pub fn version(self, version: &'static str) -> Self {
        Self { version: Some(version), ..self }
    }

    /// Runs the tool on the arguments of the process.
    ///
    /// The status is 0 for success, 1 for an error in the input, and 2 for a wrong call.
    #[must_use]
    pub fn main(self) -> ExitCode {
        let names: Vec<_> = self.targets.iter().map(|target| target.name()).collect();
        let command = McOptions::augment_args(Command::new(self.name))
            .about("Assembles and disassembles machine instructions")
            .version(self.version)
            .mut_arg("mcpu", |mcpu| mcpu.value_parser(names));
        let matches = command.get_matches_from(normalize(std::env::args_os()));
        let options = McOptions::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let target = self.targets.iter().find(|target| target.name() == options.mcpu);
        match options.run(target.expect("clap accepts only the names of targets")) {
            Ok(()) => ExitCode::SUCCESS,
            Err(failure) => failure.report(),
        }
    }
}

impl McOptions {
    fn run(&self, target: &Target) -> Result<(), Failure> {
        let input = Input::read(&self.input)?;
        let text = input.text.as_str();
        let results: &mut dyn Iterator<Item = _> = match self.disassemble {
            true => &mut target.disassemble(text),
            false => &mut target.assemble(text),
        };
        let mut output = Output::create(&self.output)?;
        let mut errors = Errors { file: &input.name, rest: text, start: 0, line: 1, count: 0 };
        let mut bytes = Vec::new();
        for result in results {
            match result {
                Ok(instruction) => self.write(&mut output, target, &instruction, &mut bytes),
                Err(error) => output.flush().map(|()| errors.report(&error)),
            }
            .map_err(Failure::Write)?;
        }
        output.flush().map_err(Failure::Write)?;
        if errors.count > 0 {
            Err(Failure::Reported)
        } else {
            output.commit().map_err(Failure::Write)
        }
    }

    /// `bytes` is scratch space.
    fn write(
        &self,
        output: &mut Output,
        target: &Target,
        instruction: &Instruction,
        bytes: &mut Vec<u8>,
    ) -> io::Result<()> {
        write!(output, "\t{instruction}")?;
        if self.show_encoding {
            bytes.clear();
            instruction.encode(bytes);
            write!(output, " {} encoding: [", target.comment())?;
            for (index, byte) in bytes.iter().enumerate() {
                write!(output, "{}{byte:#04x}", if index == 0 { "" } else { "," })?;
            }
            write!(output, "]")?;
        }
        writeln!(output)
    }
}

/// Reports errors, which come in the order of the text, so that its lines are counted only once.
struct Errors<'a> {
    file: &'a str,
    /// The text from `start` on, which is where the `line` of the last error starts.
    rest: &'a str,
    start: usize,
    line: usize,
    count: usize,
}

impl Errors<'_> {
    fn report(&mut self, error: &isa::Error) {
        let mut column = error.offset() - self.start;
        while let Some(newline) = self.rest[..column].find('\n') {
            self.rest = &self.rest[newline + 1..];
            self.start += newline + 1;
            self.line += 1;
            column -= newline + 1;
        }
        let mut text = format!("{}:{}:{}: error: {error}\n", self.file, self.line, column + 1);
        quote(&mut text, self.rest.lines().next().unwrap_or_default(), column);
        write_stderr(&text);
        self.count += 1;
    }
}
