//! Who calls whom.

use super::call::{Call, is_function};
use crate::base::intern::{FastMap, FastSet};
use crate::{Ir, Op, Result, SymbolTables};

/// The functions nested in one op.
pub(super) struct CallGraph {
    /// Each comes after those that it calls, unless they call it in turn.
    pub(super) callees_first: Vec<Op>,
    /// Those that can reach a call of themselves.
    pub(super) recursive: FastSet<Op>,
}

impl CallGraph {
    pub(super) fn of(ir: &Ir<'_>, root: Op, tables: &mut SymbolTables) -> Result<Self> {
        let functions: Vec<Op> = root.walk(ir).filter(|&op| is_function(ir, op)).collect();
        let nodes: FastMap<Op, usize> = functions.iter().copied().zip(0..).collect();
        let mut edges = vec![Vec::new(); functions.len()];
        for (&function, callees) in functions.iter().zip(&mut edges) {
            for call in Call::all_in(ir, function) {
                callees.extend(call.callee(ir, tables)?.and_then(|it| nodes.get(&it).copied()));
            }
        }
        let mut graph = Self { callees_first: Vec::new(), recursive: FastSet::default() };
        for_each_component(&edges, |component| {
            let members = component.iter().map(|&node| functions[node]);
            if component.len() > 1 || edges[component[0]].contains(&component[0]) {
                graph.recursive.extend(members.clone());
            }
            graph.callees_first.extend(members);
        });
        Ok(graph)
    }
}

#[derive(Clone, Copy)]
enum Mark {
    Unseen,
    /// At this position among the nodes whose component is not yet complete.
    Open(usize),
    Done,
}

/// Gives the strongly connected components, each after those that it leads to, by Gabow's
/// path-based search.
fn for_each_component(edges: &[Vec<usize>], mut visit: impl FnMut(&[usize])) {
    let mut marks = vec![Mark::Unseen; edges.len()];
    // `starts` has the positions in `open` at which a component may begin.
    let (mut open, mut starts) = (Vec::new(), Vec::new());
    let all: Vec<usize> = (0..edges.len()).collect();
    let mut path = vec![(None, all.iter())];
    while let Some((position, successors)) = path.last_mut() {
        let Some(&node) = successors.next() else {
            if let Some(start) = starts.pop_if(|start| Some(*start) == *position) {
                visit(&open[start..]);
                open.drain(start..).for_each(|node| marks[node] = Mark::Done);
            }
            path.pop();
            continue;
        };
        match marks[node] {
            Mark::Unseen => {
                marks[node] = Mark::Open(open.len());
                starts.push(open.len());
                path.push((Some(open.len()), edges[node].iter()));
                open.push(node);
            }
            Mark::Open(earlier) => while starts.pop_if(|start| *start > earlier).is_some() {},
            Mark::Done => {}
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn components_come_after_those_that_they_lead_to() {
        let edges = [vec![1, 5], vec![2], vec![3, 1], vec![4], vec![3], vec![5, 2], vec![0]];
        let mut found = Vec::new();
        super::for_each_component(&edges, |component| found.push(component.to_vec()));
        assert_eq!(found, [vec![3, 4], vec![1, 2], vec![5], vec![0], vec![6]]);
    }
}
