//! The options `trace` and `explain`, which every pass of rules has.

use std::io::{self, Write};

use super::options::PassOptions;
use crate::rewrite::apply::{Event, Settings};
use crate::{Context, Result};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tracing {
    traces: bool,
    explains: bool,
}

impl Tracing {
    pub(super) fn take(options: &mut PassOptions<'_>) -> Result<Self> {
        Ok(Self {
            traces: options.take("trace")?.unwrap_or(false),
            explains: options.take("explain")?.unwrap_or(false),
        })
    }

    pub(super) fn is_on(self) -> bool {
        self.traces || self.explains
    }

    /// Calls `apply` with settings that print what was asked for.
    pub(super) fn run(
        self,
        ctx: &Context,
        apply: impl FnOnce(Settings<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut print = |Event { rule, op, location, reason }: Event<'_>| {
            let place = location
                .position(ctx)
                .map(|at| format!("{}:{}:{}: ", at.file.as_str(ctx), at.line, at.column));
            let place = place.unwrap_or_default();
            // A trace that nobody reads is no reason to stop.
            let _ = match reason {
                None => writeln!(io::stderr(), "{place}{rule} rewrites '{op}'"),
                Some(reason) => {
                    writeln!(io::stderr(), "{place}{rule} passes over '{op}': {reason}")
                }
            };
        };
        let observer = self.is_on().then_some(&mut print as _);
        apply(Settings { explains: self.explains, observer, ..Settings::default() })
    }
}
