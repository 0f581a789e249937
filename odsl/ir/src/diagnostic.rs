//! Errors and remarks about IR, as data.

use std::fmt;

use crate::{Context, Location};

/// A result whose error is a [`Diagnostic`].
pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum Severity {
    /// The input is invalid.
    Error,
    /// The input is valid but suspect.
    Warning,
    /// Information that was asked for.
    Remark,
    /// Detail attached to another diagnostic.
    Note,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Remark => "remark",
            Self::Note => "note",
        })
    }
}

/// A message with a severity, a location and notes. It is one pointer wide, which keeps every
/// [`Result`] small.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Diagnostic(Box<Contents>);

#[derive(Clone, PartialEq, Eq, Debug)]
struct Contents {
    severity: Severity,
    location: Option<Location>,
    message: String,
    notes: Vec<Diagnostic>,
}

impl Diagnostic {
    /// A diagnostic that has no location yet.
    #[cold]
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self(Box::new(Contents {
            severity,
            location: None,
            message: message.into(),
            notes: Vec::new(),
        }))
    }

    /// An error that has no location yet.
    #[cold]
    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    /// Sets the location.
    #[must_use]
    pub fn at(mut self, location: Location) -> Self {
        self.0.location = Some(location);
        self
    }

    /// Sets the location unless there is one already.
    #[must_use]
    pub fn or_at(mut self, location: Location) -> Self {
        self.0.location.get_or_insert(location);
        self
    }

    /// Puts `prefix` before the message.
    #[must_use]
    pub(crate) fn prefixed(mut self, prefix: &str) -> Self {
        self.0.message.insert_str(0, prefix);
        self
    }

    /// Attaches a note.
    #[must_use]
    pub fn with_note(mut self, location: Location, message: impl Into<String>) -> Self {
        self.0.notes.push(Self::new(Severity::Note, message).at(location));
        self
    }

    /// How serious this is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What this is about, if that is known.
    pub fn location(&self) -> Option<Location> {
        self.0.location
    }

    /// The text, without location or severity.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The attached notes, in order.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.0.notes
    }

    /// Formats as `file:line:col: error: message`, with a further line for each note.
    pub fn display<'a>(&'a self, ctx: &'a Context) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| {
            self.write_line(ctx, f)?;
            self.notes().iter().try_for_each(|note| {
                f.write_str("\n")?;
                note.write_line(ctx, f)
            })
        })
    }

    fn write_line(&self, ctx: &Context, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(position) = self.location().and_then(|location| location.position(ctx)) {
            write!(f, "{}:{}:{}: ", position.file.as_str(ctx), position.line, position.column)?;
        }
        write!(f, "{}: {}", self.severity(), self.message())
    }
}

/// The message alone; [`Diagnostic::display`] adds the location and notes.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for Diagnostic {}

/// Returns an error with a formatted message and no location.
macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::Diagnostic::error(format!($($message)*)))
    };
}
pub(crate) use bail;
