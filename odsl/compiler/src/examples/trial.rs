//! Tries one example: it must parse, verify, and come back the same from both printed forms.

use odsl_ir::{Context, Ir, Op, PrintOptions, Source};

use super::fence::Example;
use super::unchecked_because_of_extern;
use crate::diagnostic::Diagnostic;
use crate::ir_text::print;
use crate::source::Span;

/// What locations in an example call their file.
const FILE_NAME: &str = "<example>";

/// Gives the first error or warning about `example`, which describes `op` if there is one.
pub(super) fn run(ctx: &Context, example: &Example<'_>, op: Option<&str>) -> Option<Diagnostic> {
    Trial { ir: Ir::new(ctx), example }.run(op).err().map(|diagnostic| *diagnostic)
}

type Outcome<T> = Result<T, Box<Diagnostic>>;

struct Trial<'a> {
    ir: Ir<'a>,
    example: &'a Example<'a>,
}

impl Trial<'_> {
    fn run(&mut self, op: Option<&str>) -> Outcome<()> {
        let module = match self.ir.parse_snippet(Source::new(FILE_NAME, &self.example.text())) {
            Ok(module) => module,
            Err(error) => return self.judge(&[error]),
        };
        if let Some(op) = op.filter(|&op| !module.walk(&self.ir).any(|it| it.name(&self.ir) == op))
        {
            return Err(self.error(format!("this example of `{op}` does not use it")).into());
        }
        if let Err(errors) = module.verify(&self.ir) {
            return self.judge(&errors);
        }
        if let Some(part) = &self.example.expected_error {
            let message = format!("this example should fail with \"{part}\", but is valid");
            return Err(self.error(message).into());
        }

        let generic = self.print(module, true)?;
        self.read_back(&generic, &generic)?;
        self.read_back(&self.print(module, false)?, &generic)
    }

    /// Accepts `errors`, of which there is at least one, if the example announces any of them.
    fn judge(&self, errors: &[odsl_ir::Diagnostic]) -> Outcome<()> {
        let expected = self.example.expected_error.as_deref();
        let first = &errors[0];
        let span = self.place_of(first).unwrap_or(self.example.fence);
        self.refuse_extern(span, first)?;
        if expected.is_some_and(|part| errors.iter().any(|error| error.message().contains(part))) {
            return Ok(());
        }

        let mut diagnostic = Diagnostic::error("bad-example", span, first.message());
        diagnostic = match expected {
            Some(part) => {
                diagnostic.note(format!("the example announces another error: \"{part}\""))
            }
            None => diagnostic.label(span, "in this example"),
        };
        for note in first.notes() {
            diagnostic = match self.place_of(note) {
                Some(span) => diagnostic.label(span, note.message()),
                None => diagnostic.note(note.message()),
            };
        }
        if first.message().contains("not registered") {
            diagnostic = diagnostic
                .help("an example can use the dialects that are given or can be imported");
        }
        Err(diagnostic.into())
    }

    fn print(&self, module: Op, generic: bool) -> Outcome<String> {
        print(&self.ir, module, PrintOptions::new().generic(generic)).or_else(|error| {
            self.refuse_extern(self.example.fence, &error)?;
            Err(self.error(format!("this example cannot be printed: {error}")).into())
        })
    }

    /// Checks that `printed` means what `generic` does.
    fn read_back(&mut self, printed: &str, generic: &str) -> Outcome<()> {
        let problem = match self.ir.parse(Source::new("<printed>", printed)) {
            Err(error) => {
                self.refuse_extern(self.example.fence, &error)?;
                format!("which fails with: {error}")
            }
            Ok(module) => {
                let again = self.print(module, true)?;
                if again == generic {
                    return Ok(());
                }
                let mut lines = generic.lines().zip(again.lines());
                let (before, after) = lines.find(|(a, b)| a != b).unwrap_or((generic, &again));
                format!("which turns\n  {}\ninto\n  {}", before.trim(), after.trim())
            }
        };
        let diagnostic = self.error("this example does not come back the same when printed".into());
        Err(diagnostic.note(format!("it prints as\n{}", printed.trim_end())).note(problem).into())
    }

    fn refuse_extern(&self, span: Span, error: &odsl_ir::Diagnostic) -> Outcome<()> {
        let Some(warning) = unchecked_because_of_extern("example", span, error) else {
            return Ok(());
        };
        Err(warning.help("mark it `mlir unchecked`, and test it in Rust").into())
    }

    fn place_of(&self, diagnostic: &odsl_ir::Diagnostic) -> Option<Span> {
        let ctx = self.ir.context();
        let position = diagnostic.location()?.position(ctx)?;
        self.example.span_at(position).filter(|_| position.file.as_str(ctx) == FILE_NAME)
    }

    fn error(&self, message: String) -> Diagnostic {
        Diagnostic::error("bad-example", self.example.fence, message)
    }
}
