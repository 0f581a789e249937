//! Markdown for the figures.

use std::process::Command;
use std::{fs, thread};

use anyhow::Result;

use crate::measure::Cost;

/// A table that is printed a row at a time, since a row can take minutes.
pub struct Table {
    /// Until the first row.
    heads: Option<&'static [&'static str]>,
}

impl Table {
    pub fn new(heads: &'static [&'static str]) -> Self {
        Self { heads: Some(heads) }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        if let Some(heads) = self.heads.take() {
            println!("\n| {} |\n|{}", heads.join(" | "), "---|".repeat(heads.len()));
        }
        println!("| {} |", cells.into_iter().collect::<Vec<_>>().join(" | "));
    }
}

/// CPU time, wall time and memory, each with how many times more the `other` takes.
pub fn cells(ours: Cost, other: Option<Cost>) -> [String; 3] {
    [
        cell(ours.cpu, other.map(|it| it.cpu), seconds),
        cell(ours.wall, other.map(|it| it.wall), seconds),
        cell(ours.memory, other.map(|it| it.memory), mebibytes),
    ]
}

pub fn cell(ours: f64, other: Option<f64>, show: fn(f64) -> String) -> String {
    match other {
        Some(other) => format!("{} / {} (**{:.1}×**)", show(ours), show(other), other / ours),
        None => show(ours),
    }
}

fn seconds(time: f64) -> String {
    match time {
        ..0.1 => format!("{:.1} ms", time * 1e3),
        ..10.0 => format!("{time:.2} s"),
        _ => format!("{time:.0} s"),
    }
}

fn mebibytes(bytes: f64) -> String {
    format!("{:.0} MiB", bytes / f64::from(1 << 20))
}

/// A sentence on where and how the figures were taken.
pub fn machine(runs: u32) -> Result<String> {
    let fact = |file, key| {
        let text = fs::read_to_string(file).ok()?;
        Some(text.lines().find(|it| it.starts_with(key))?.split_once(':')?.1.trim().to_owned())
    };
    let processor = fact("/proc/cpuinfo", "model name").unwrap_or(std::env::consts::ARCH.into());
    let memory = fact("/proc/meminfo", "MemTotal")
        .and_then(|total| total.strip_suffix(" kB")?.parse::<f64>().ok())
        .map_or(String::new(), |total| format!(", {:.0} GiB", total / f64::from(1 << 20)));
    let rustc = String::from_utf8(Command::new("rustc").arg("--version").output()?.stdout)?;
    let (cores, system) = (thread::available_parallelism()?, std::env::consts::OS);
    Ok(format!(
        "{processor}, {cores} cores{memory}; {system}; {}. Medians of {runs}.",
        rustc.trim()
    ))
}
