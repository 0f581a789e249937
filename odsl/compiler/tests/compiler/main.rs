//! Tests of the compiler through its public API.

mod alike;
mod dialect;
mod formats;
mod formatter;
mod generated;
mod loading;
mod manual;
mod overlays;
mod passes;
mod random_formats;
mod rules;
mod sizes;
mod twins;
mod ui;
