//! The analyses that are kept, and the thread that runs their slow stages, so that no request waits
//! for those.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::{io, thread};

use odsl_build::__analysis::{Analysis, Depth, Project, Trees};

use super::{Event, guarded};

/// How many analyses are kept beyond one for each open file.
const SPARE: usize = 2;

/// As much as the main thread has, where `odslc check` runs the same stages.
const STACK: usize = 8 << 20;

pub(super) struct Analyses {
    pub(super) trees: Trees,
    /// The last used last. One is good for as long as its project is the same, text for text.
    kept: Vec<Kept>,
    worker: Sender<Job>,
    /// The worker gets one project at a time, since the next may be outdated by then.
    is_working: bool,
}

struct Kept {
    analysis: Arc<Analysis>,
    /// The slow stages have run, or have met a bug.
    is_final: bool,
}

enum Job {
    Analyse(Project),
    /// Freeing the plans of a large dialect takes long enough to delay an answer.
    Free(Arc<Analysis>),
}

/// What the worker made of a project.
pub(super) struct Finished {
    project: Project,
    analysis: Option<Analysis>,
}

impl Analyses {
    pub(super) fn new(events: Sender<Event>) -> io::Result<Self> {
        let (worker, jobs) = channel();
        thread::Builder::new().stack_size(STACK).spawn(move || work(jobs, &events))?;
        Ok(Analyses { trees: Trees::default(), kept: Vec::new(), worker, is_working: false })
    }

    /// An analysis that goes at least to `depth`.
    pub(super) fn get(&mut self, project: Project, depth: Depth, open: usize) -> Arc<Analysis> {
        let fits = |it: &Kept| it.analysis.depth() >= depth && *it.analysis.project() == project;
        let kept = match self.kept.iter().position(fits) {
            Some(known) => self.kept.remove(known),
            None => Kept {
                analysis: Arc::new(Analysis::new(project, depth, &mut self.trees)),
                is_final: depth == Depth::Whole,
            },
        };
        let analysis = Arc::clone(&kept.analysis);
        let new = analysis.project();
        let is_outdated =
            |old: &Project| old.files.keys().eq(new.files.keys()) && old.given == new.given;
        for old in self.kept.extract_if(.., |it| is_outdated(it.analysis.project())) {
            _ = self.worker.send(Job::Free(old.analysis));
        }
        self.kept.drain(..self.kept.len().saturating_sub(open + SPARE));
        self.kept.push(kept);
        analysis
    }

    /// Whether there is no more to find out about `project`. If there is, an [`Event::Finished`]
    /// will come, after which to ask again.
    pub(super) fn finish(&mut self, project: &Project) -> bool {
        let is_final = self.find(project).is_some_and(|kept| kept.is_final);
        if !is_final && !self.is_working {
            self.is_working = self.worker.send(Job::Analyse(project.clone())).is_ok();
        }
        is_final
    }

    pub(super) fn take_in(&mut self, Finished { project, analysis }: Finished) {
        self.is_working = false;
        if let Some(kept) = self.find(&project) {
            kept.is_final = true;
            if let Some(analysis) = analysis {
                kept.analysis = Arc::new(analysis);
            }
        }
    }

    fn find(&mut self, project: &Project) -> Option<&mut Kept> {
        self.kept.iter_mut().find(|kept| kept.analysis.project() == project)
    }
}

fn work(jobs: Receiver<Job>, events: &Sender<Event>) {
    let mut trees = Trees::default();
    for job in jobs {
        match job {
            Job::Analyse(project) => {
                let analyse = || Ok(Analysis::new(project.clone(), Depth::Whole, &mut trees));
                let analysis = guarded(analyse).ok();
                _ = events.send(Event::Finished(Box::new(Finished { project, analysis })));
            }
            Job::Free(analysis) => drop(analysis),
        }
    }
}
