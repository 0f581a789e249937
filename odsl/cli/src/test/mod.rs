//! `odslc test`.

mod known;
mod reference;

use std::io::{self, Write as _};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, value_parser};
use odsl_build::__variants::{Counts, Plan, Reference, Tested, test};
use odsl_build::Severity;

use self::known::Known;
use self::reference::Tool;
use crate::failure::{Failure, say};
use crate::progress;
use crate::reading::{Reading, compiler};

#[derive(Args)]
pub(crate) struct Test {
    /// A .odsl file, a folder of them, or a .rs file that uses the macros
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Chooses the variants
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// How many variants of each op to try
    #[arg(long, value_name = "N", default_value_t = 120)]
    variants: usize,

    /// How many edits of an example a variant has at most
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u8).range(1..))]
    edits: u8,

    /// Compare verdicts and text with those of a tool like mlir-opt
    #[arg(long, value_name = "COMMAND", value_parser = Tool::new)]
    against: Option<Tool>,

    /// A list of faults that are no failure: op, part of the message and reason, with tabs between
    #[arg(long, value_name = "FILE")]
    except: Option<PathBuf>,

    #[command(flatten)]
    reading: Reading,
}

impl Test {
    pub(crate) fn run(&self) -> Result<ExitCode, Failure> {
        let known = self.except.as_deref().map_or(Ok(Known::default()), Known::read)?;
        self.against.as_ref().map_or(Ok(()), Tool::check_works)?;
        let plan = Plan {
            seed: self.seed,
            variants: self.variants,
            edits: self.edits.into(),
            reference: self.against.as_ref().map(|tool| tool as &dyn Reference),
            is_known: &|op, message| known.covers(op, message),
            progress: &progress::tested,
        };
        // A panic is reported as a finding, with its input.
        let usual_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(|_| {}));
        let tested = test(&compiler(&self.paths, &self.reading), &plan);
        std::panic::set_hook(usual_hook);

        let tested = tested??;
        if !tested.findings.is_empty() {
            say(&format!("{}\n", tested.findings.to_colored_string()));
        }
        let unused = known.unused();
        unused.iter().for_each(|warning| say(warning));
        // The reader may have gone, which changes nothing about the result.
        _ = io::stdout().write_all(self.summary(&tested).as_bytes());
        let has_errors = tested.findings.messages().any(|it| it.severity() == Severity::Error);
        let has_warnings = !tested.findings.is_empty() || !unused.is_empty();
        Ok(ExitCode::from(u8::from(has_errors || has_warnings && self.reading.deny_warnings)))
    }

    fn summary(&self, tested: &Tested) -> String {
        let mut lines = Vec::new();
        for rule in tested.untripped.messages() {
            let (place, source) =
                (rule.place(), rule.text().split_whitespace().collect::<Vec<_>>());
            let (path, line) = (place.path.display(), place.line);
            lines.push(format!("{path}:{line}: no variant tripped `{}`", source.join(" ")));
        }
        let Tested {
            ops, rules, counts: Counts { valid, invalid, known, beyond_reference }, ..
        } = tested;
        let tripped = rules - lines.len();
        lines.push(format!("ops: {ops}, with {valid} valid and {invalid} invalid variants"));
        lines.push(format!("rules tripped: {tripped} of {rules}"));
        if self.against.is_some() {
            lines.push(format!(
                "variants that the reference crashed on or printed with a loss: {beyond_reference}"
            ));
        }
        if self.except.is_some() {
            lines.push(format!("variants with a listed fault: {known}"));
        }
        let coverage = Some(&tested.coverage).filter(|it| !it.is_empty());
        lines.join("\n") + "\n" + &coverage.map(ToString::to_string).unwrap_or_default()
    }
}
