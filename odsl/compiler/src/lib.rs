//! The odsl compiler: `syntax` → `check` → `model` → `emit`.

mod diagnostic;
mod model;
mod source;
mod syntax;
