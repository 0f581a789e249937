//! Tests of the compiler through its public API.

mod loading;
mod ui;
