//! A dialect named `demo`, written inside a test and interpreted.

use odsl_build::{Compiler, Report};
use odsl_ir::{Context, Ir, PrintOptions, Source};

pub(crate) struct Demo(Context);

impl Demo {
    pub(crate) fn try_new(items: &str) -> Result<Self, Report> {
        let checked =
            Compiler::new().source("demo.odsl", format!("dialect demo;\n{items}")).check()?;
        let mut ctx = Context::new();
        ctx.allow_unregistered(true);
        checked.register(&mut ctx).unwrap();
        Ok(Self(ctx))
    }

    #[track_caller]
    pub(crate) fn new(items: &str) -> Self {
        Self::try_new(items).unwrap_or_else(|report| panic!("{report}"))
    }

    /// The codes of the errors in `items`.
    #[track_caller]
    pub(crate) fn refusal(items: &str) -> Vec<&'static str> {
        let report = Self::try_new(items).err().expect("the definitions should be refused");
        report.messages().map(|message| message.code()).collect()
    }

    /// The verified text in custom or generic form, or else the first error's message.
    pub(crate) fn print(&self, text: &str, generic: bool) -> Result<String, String> {
        let mut ir = Ir::new(&self.0);
        let module = ir.parse(Source::new("input", text)).map_err(|it| it.message().to_owned())?;
        if let Err(errors) = module.verify(&ir) {
            return Err(errors.into_iter().next().unwrap().message().to_owned());
        }
        let mut printed = Vec::new();
        module.print(&ir, PrintOptions::new().generic(generic), &mut printed).unwrap();
        Ok(String::from_utf8(printed).unwrap())
    }

    /// Reads `lines` after a definition of `%a` and `%b`, which are `i32`. Checks that their custom
    /// form means the same, and gives it with those names.
    #[track_caller]
    pub(crate) fn round_trip(&self, lines: &str) -> String {
        let text = with_values(lines);
        let custom = self.print(&text, false).unwrap();
        assert_eq!(self.print(&custom, true), self.print(&text, true), "through:\n{custom}");
        let lines: Vec<_> = custom.trim_end().lines().collect();
        let body = lines[3..lines.len() - 1].iter().map(|line| line.trim_start());
        body.collect::<Vec<_>>().join("\n").replace("%0", "%a").replace("%1", "%b")
    }

    #[track_caller]
    pub(crate) fn error(&self, lines: &str) -> String {
        self.print(&with_values(lines), false).unwrap_err()
    }
}

fn with_values(lines: &str) -> String {
    format!("%a = \"test.a\"() : () -> i32\n%b = \"test.b\"() : () -> i32\n{lines}")
}
