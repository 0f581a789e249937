//! Runs processes, and says what they cost.
//!
//! Linux counts a parent's peak memory toward that of its child, so no large file may be
//! held whole before a measurement.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// What a process and its children used.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    /// Seconds in user and system mode.
    pub cpu: f64,
    /// Seconds from start to end.
    pub wall: f64,
    /// The largest resident set, in bytes.
    pub memory: f64,
}

/// The work of odsl or of a peer in one row.
#[derive(Default)]
pub struct Side {
    /// What undoes the last run. It is not measured.
    pub reset: Option<Command>,
    /// What is measured. Times add up.
    pub commands: Vec<Command>,
    /// A folder that they write to, which is emptied before each run.
    pub product: Option<PathBuf>,
    /// Where their standard output goes, if it must equal that of the other side.
    pub output: Option<PathBuf>,
}

impl Side {
    /// One command whose output counts.
    pub fn printing(command: Command, output: PathBuf) -> Self {
        Self { commands: vec![command], output: Some(output), ..Self::default() }
    }

    pub fn run(&mut self) -> Result<Cost> {
        if let Some(reset) = &mut self.reset {
            run(reset, None)?;
        }
        if let Some(folder) = &self.product {
            recreate(folder)?;
        }
        self.commands.iter_mut().try_fold(Cost::default(), |sum, command| {
            let Cost { cpu, wall, memory } = run(command, self.output.as_deref())?;
            Ok(Cost { cpu: sum.cpu + cpu, wall: sum.wall + wall, memory: sum.memory.max(memory) })
        })
    }
}

/// Runs the sides in turn, each as often as it says, and gives the medians of each.
pub fn alternate(sides: &mut [(Side, u32)]) -> Result<Vec<Cost>> {
    let mut costs = vec![Vec::new(); sides.len()];
    for turn in 0..sides.iter().map(|&(_, runs)| runs).max().unwrap_or(0) {
        for ((side, runs), costs) in sides.iter_mut().zip(&mut costs) {
            if turn < *runs {
                costs.push(side.run()?);
            }
        }
    }
    let medians = costs.iter().map(|costs| Cost {
        cpu: median(costs.iter().map(|it| it.cpu)),
        wall: median(costs.iter().map(|it| it.wall)),
        memory: median(costs.iter().map(|it| it.memory)),
    });
    Ok(medians.collect())
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

/// Runs a command that must succeed. Its standard output goes to `output`, or nowhere.
pub fn run(command: &mut Command, output: Option<&Path>) -> Result<Cost> {
    let stdout = output.map(File::create).transpose()?.map_or_else(Stdio::null, Stdio::from);
    command.stdin(Stdio::null()).stdout(stdout).stderr(Stdio::piped());
    let start = Instant::now();
    let mut child = command.spawn().with_context(|| format!("cannot start {command:?}"))?;
    let mut errors = Vec::new();
    child.stderr.take().context("its errors are not piped")?.read_to_end(&mut errors)?;
    let wait4::ResUse { status, rusage } = child.wait4()?;
    let wall = start.elapsed().as_secs_f64();
    ensure!(
        status.success(),
        "{command:?} ended with {status}:\n{}",
        String::from_utf8_lossy(&errors)
    );
    Ok(Cost {
        cpu: (rusage.utime + rusage.stime).as_secs_f64(),
        wall,
        memory: rusage.maxrss as f64,
    })
}

/// Fails unless both sides printed the same bytes, or are not meant to.
pub fn compare_outputs(ours: &Side, peer: &Side) -> Result<()> {
    let (Some(ours), Some(peer)) = (&ours.output, &peer.output) else { return Ok(()) };
    let (mut left, mut right) =
        (BufReader::new(File::open(ours)?), BufReader::new(File::open(peer)?));
    loop {
        let (one, other) = (left.fill_buf()?, right.fill_buf()?);
        let shared = one.len().min(other.len());
        let agree = one[..shared] == other[..shared] && one.is_empty() == other.is_empty();
        ensure!(agree, "{} differs from {}", ours.display(), peer.display());
        if shared == 0 {
            return Ok(());
        }
        left.consume(shared);
        right.consume(shared);
    }
}

/// Makes `folder` exist and be empty.
pub fn recreate(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))
}
