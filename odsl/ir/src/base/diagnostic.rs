//! Errors and remarks about IR, as data.

use std::fmt;
use std::num::NonZeroU32;

/// The origin of an op or a value.
///
/// The location of parsed text is an offset, which costs nothing to make; any other is an interned
/// attribute. The two forms of one place are unequal until [`Location::to_attr`] is applied.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Location(pub(crate) NonZeroU32);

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
    needs_rust: bool,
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
            needs_rust: false,
        }))
    }

    /// An error that has no location yet.
    #[cold]
    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    /// The error of an interpreted definition that has reached Rust code, which says nothing
    /// about the IR.
    #[doc(hidden)]
    pub fn needing_rust(message: String) -> Self {
        let mut error = Self::error(message);
        error.0.needs_rust = true;
        error
    }

    /// Whether it came from [`Diagnostic::needing_rust`].
    #[doc(hidden)]
    pub fn needs_rust(&self) -> bool {
        self.0.needs_rust
    }

    /// Sets the location.
    #[must_use]
    pub fn at(mut self, location: Location) -> Self {
        self.0.location = Some(location);
        self.0.notes.iter_mut().for_each(|note| _ = note.0.location.get_or_insert(location));
        self
    }

    /// Sets the location unless there is one already.
    #[must_use]
    pub fn or_at(self, location: Location) -> Self {
        if self.0.location.is_some() { self } else { self.at(location) }
    }

    /// Drops the location and the notes, which are about some other text than the user's.
    #[must_use]
    pub(crate) fn unlocated(mut self) -> Self {
        (self.0.location, self.0.notes) = (None, Vec::new());
        self
    }

    /// Puts `prefix` before the message.
    #[must_use]
    pub(crate) fn prefixed(mut self, prefix: &str) -> Self {
        self.0.message.insert_str(0, prefix);
        self
    }

    /// Puts `suffix` behind the message.
    #[must_use]
    pub(crate) fn suffixed(mut self, suffix: &str) -> Self {
        self.0.message.push_str(suffix);
        self
    }

    /// Attaches a note.
    #[must_use]
    pub fn with_note(mut self, location: Location, message: impl Into<String>) -> Self {
        self.0.notes.push(Self::new(Severity::Note, message).at(location));
        self
    }

    /// Attaches a note. One without a location will get the diagnostic's own.
    #[must_use]
    pub(crate) fn with_note_at(mut self, location: Option<Location>, message: &str) -> Self {
        let mut note = Self::new(Severity::Note, message);
        note.0.location = location.or(self.0.location);
        self.0.notes.push(note);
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
