//! Operands and successors, each threaded on the use list of what it points at.

use std::num::NonZeroU32;

use super::arena::{Arena, FreeRuns, Record, Run, check_room};
use super::id::{Id, Op};

/// One operand or successor of one op.
#[derive(Clone, Copy)]
pub(crate) struct Edge(NonZeroU32);

impl Edge {
    #[inline]
    pub(super) fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    pub(super) fn shifted(edge: Option<Self>, by: u32) -> Option<Self> {
        edge.map(|it| Self(it.0.saturating_add(by)))
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// The room that a run of `len` edges takes. A long one has some to spare, so that an op which
/// grows an operand at a time leaves few runs behind, and those of sizes that are wanted again.
#[inline]
fn room(len: usize) -> usize {
    if len <= 8 { len } else { len.next_multiple_of(len.next_power_of_two() / 8) }
}

/// A record that edges can point at.
pub(crate) trait Target: Record {
    fn first_use(&mut self) -> &mut Option<Edge>;
}

#[derive(Clone, Copy)]
struct Link {
    user: Op,
    prev: Option<Edge>,
    next: Option<Edge>,
}

/// A pool of edges. Targets are stored apart from links, so an op's operands are a plain slice.
pub(crate) struct Edges<T> {
    targets: Vec<T>,
    links: Vec<Link>,
    free: FreeRuns<u32>,
}

#[cfg(test)]
impl<T> Edges<T> {
    pub(super) fn capacity(&self) -> usize {
        self.targets.len()
    }
}

impl<T> Default for Edges<T> {
    fn default() -> Self {
        Self { targets: Vec::new(), links: Vec::new(), free: FreeRuns::default() }
    }
}

impl<T: Id> Edges<T> {
    pub(crate) fn len(&self) -> usize {
        self.targets.len()
    }

    /// Makes room for `more` edges, if the system grants it.
    pub(super) fn reserve(&mut self, more: usize) {
        _ = (self.targets.try_reserve(more), self.links.try_reserve(more));
    }

    #[inline]
    pub(crate) fn targets(&self, run: Run<T>) -> &[T] {
        &self.targets[run.range()]
    }

    /// Each edge of the use list that starts at `first`, with the op that owns it.
    #[inline]
    pub(crate) fn uses(&self, first: Option<Edge>) -> impl Iterator<Item = (Edge, Op)> + Clone {
        std::iter::successors(first, |edge| self.links[edge.index()].next)
            .map(|edge| (edge, self.links[edge.index()].user))
    }

    /// Adds an edge from `user` to each of `targets`.
    #[inline]
    pub(crate) fn add(
        &mut self,
        arena: &mut Arena<impl Target<Id = T>>,
        user: Op,
        targets: &[T],
    ) -> Run<T> {
        if let Some(start) = self.free.take(room(targets.len())) {
            return self.fill(arena, user, start as usize, targets);
        }
        let run = Run::new(self.targets.len(), targets.len());
        for &target in targets {
            let edge = Edge::new(self.targets.len());
            let next = arena[target].first_use().replace(edge);
            if let Some(next) = next {
                self.links[next.index()].prev = Some(edge);
            }
            self.targets.push(target);
            self.links.push(Link { user, prev: None, next });
        }
        if room(targets.len()) > targets.len() {
            let end = run.range().start + room(targets.len());
            self.targets.resize(end, targets[0]);
            self.links.resize(end, Link { user, prev: None, next: None });
        }
        run
    }

    fn fill(
        &mut self,
        arena: &mut Arena<impl Target<Id = T>>,
        user: Op,
        start: usize,
        targets: &[T],
    ) -> Run<T> {
        for (index, &target) in (start..).zip(targets) {
            self.links[index].user = user;
            self.link(arena, Edge::new(index), target);
        }
        Run::new(start, targets.len())
    }

    /// Adds the edges of `other`, whose ops and targets move so far, and gives where they start.
    pub(super) fn append(&mut self, other: Self, ops: u32, targets: u32) -> u32 {
        check_room(self.len() + other.len());
        let start = self.len() as u32;
        self.targets.extend(other.targets.into_iter().map(|target| target.plus(targets)));
        self.links.extend(other.links.into_iter().map(|Link { user, prev, next }| Link {
            user: user.plus(ops),
            prev: Edge::shifted(prev, start),
            next: Edge::shifted(next, start),
        }));
        start
    }

    /// Takes the edges of `run` off their use lists, and frees it.
    pub(crate) fn remove(&mut self, arena: &mut Arena<impl Target<Id = T>>, run: Run<T>) {
        let range = run.range();
        range.clone().for_each(|index| self.unlink(arena, Edge::new(index)));
        self.free.give(room(range.len()), range.start as u32);
    }

    /// Points `edge` at `target`, and gives its op and what it pointed at.
    pub(crate) fn retarget(
        &mut self,
        arena: &mut Arena<impl Target<Id = T>>,
        edge: Edge,
        target: T,
    ) -> (Op, T) {
        let old = self.targets[edge.index()];
        self.unlink(arena, edge);
        self.link(arena, edge, target);
        (self.links[edge.index()].user, old)
    }

    #[inline]
    fn link(&mut self, arena: &mut Arena<impl Target<Id = T>>, edge: Edge, target: T) {
        let next = arena[target].first_use().replace(edge);
        self.targets[edge.index()] = target;
        let link = &mut self.links[edge.index()];
        (link.prev, link.next) = (None, next);
        if let Some(next) = next {
            self.links[next.index()].prev = Some(edge);
        }
    }

    #[inline]
    fn unlink(&mut self, arena: &mut Arena<impl Target<Id = T>>, edge: Edge) {
        let Link { prev, next, .. } = self.links[edge.index()];
        match prev {
            Some(prev) => self.links[prev.index()].next = next,
            None => *arena[self.targets[edge.index()]].first_use() = next,
        }
        if let Some(next) = next {
            self.links[next.index()].prev = prev;
        }
    }
}
