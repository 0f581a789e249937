//! The odsl compiler: `syntax` → `check` → `model` → `emit`.

mod check;
mod diagnostic;
mod eval;
mod load;
mod model;
mod report;
mod source;
mod syntax;

pub use self::diagnostic::Severity;
pub use self::report::{Message, Place, Report};
