//! Operands and successors, each threaded on the use list of what it points at.

use super::id::{Arena, Edge, Id, Op, Record, Run};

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
}

impl<T> Default for Edges<T> {
    fn default() -> Self {
        Self { targets: Vec::new(), links: Vec::new() }
    }
}

impl<T: Id> Edges<T> {
    pub(crate) fn len(&self) -> usize {
        self.targets.len()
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
        run
    }

    /// Takes the edges of `run` off their use lists.
    pub(crate) fn remove(&mut self, arena: &mut Arena<impl Target<Id = T>>, run: Run<T>) {
        for index in run.range() {
            self.unlink(arena, Edge::new(index));
        }
    }

    /// Replaces the edges of `run`, in place if the new ones fit.
    pub(crate) fn replace(
        &mut self,
        arena: &mut Arena<impl Target<Id = T>>,
        user: Op,
        run: Run<T>,
        targets: &[T],
    ) -> Run<T> {
        self.remove(arena, run);
        let range = run.range();
        if targets.len() <= range.len() {
            for (index, &target) in range.clone().zip(targets) {
                self.link(arena, Edge::new(index), target);
            }
            return Run::new(range.start, targets.len());
        }
        // An op that grows again and again is last in the pool, and leaves no garbage.
        if range.end == self.targets.len() {
            self.targets.truncate(range.start);
            self.links.truncate(range.start);
        }
        self.add(arena, user, targets)
    }

    pub(crate) fn retarget(
        &mut self,
        arena: &mut Arena<impl Target<Id = T>>,
        edge: Edge,
        target: T,
    ) {
        self.unlink(arena, edge);
        self.link(arena, edge, target);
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
