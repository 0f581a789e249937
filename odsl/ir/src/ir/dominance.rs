//! Which definitions reach which ops, across blocks and nested regions.

use smallvec::SmallVec;

use super::records::Owner;
use super::{Block, Id, Ir, Op, Region, Value};
use crate::base::intern::FastMap;
use crate::context::dialect::Traits;

/// Answers dominance queries. It builds the tree of a region when first asked about it, so make a
/// new one after changing the branches between blocks.
#[derive(Debug, Default)]
pub struct Dominance {
    /// The place in its region's dominator tree of each block that the entry reaches.
    intervals: BlockMap<Interval>,
}

/// A map whose keys come in runs, as the blocks of a region do. Hashing a page at a time keeps a
/// huge region in cache, and a small one costs little however large its `Ir` is.
#[derive(Debug)]
struct BlockMap<T>(FastMap<usize, Box<[Option<T>; PAGE]>>);

const PAGE: usize = 32;

impl<T> Default for BlockMap<T> {
    fn default() -> Self {
        Self(FastMap::default())
    }
}

impl<T: Copy> BlockMap<T> {
    fn get(&self, block: Block) -> Option<T> {
        self.0.get(&(block.index() / PAGE))?[block.index() % PAGE]
    }

    fn insert(&mut self, block: Block, value: T) {
        let page = self.0.entry(block.index() / PAGE).or_insert_with(|| Box::new([None; PAGE]));
        page[block.index() % PAGE] = Some(value);
    }
}

/// The preorder numbers that a subtree covers.
#[derive(Clone, Copy, Debug)]
struct Interval {
    start: usize,
    end: usize,
}

impl Dominance {
    /// Creates an analysis that has computed nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether `user` may have `value` as an operand.
    ///
    /// In a graph region, order does not matter. That is a region of one block whose op has the
    /// trait `GraphRegions` or is unregistered.
    #[inline]
    pub fn value_dominates(&mut self, ir: &Ir<'_>, value: Value, user: Op) -> bool {
        match (value.defining_op(ir), value.parent_block(ir)) {
            (Some(definer), _) if definer.is_before(ir, user) => true,
            (definer, Some(block)) => self.point_dominates(ir, block, definer, user),
            (_, None) => false,
        }
    }

    /// Whether every path to `other` has left `op` behind.
    pub fn op_dominates(&mut self, ir: &Ir<'_>, op: Op, other: Op) -> bool {
        op.parent_block(ir).is_some_and(|block| self.point_dominates(ir, block, Some(op), other))
    }

    /// Whether every path to `other` enters `block`. A block dominates itself, the blocks nested
    /// in those that it dominates, and the unreachable blocks of its region.
    pub fn block_dominates(&mut self, ir: &Ir<'_>, block: Block, other: Block) -> bool {
        let region = block.parent_region(ir);
        let mut around =
            std::iter::successors(Some(other), |block| block.parent_op(ir)?.parent_block(ir));
        around
            .find(|other| other.parent_region(ir) == region)
            .is_some_and(|other| other == block || self.sibling_dominates(ir, block, other))
    }

    /// Whether some path leads from the entry of its region to `block`.
    pub fn is_reachable(&mut self, ir: &Ir<'_>, block: Block) -> bool {
        block.prev(ir).is_none() || self.interval(ir, block).is_some()
    }

    /// Whether each operand of `op` dominates it from nearby, with no isolated op between them.
    /// That is the rule, and quicker to tell than why an exception is legal or not.
    #[inline]
    pub(crate) fn has_operands_in_sight(&mut self, ir: &Ir<'_>, op: Op) -> bool {
        let user = &ir.ops[op];
        ir.operands.targets(user.operands).iter().all(|&value| {
            let (block, rank) = match ir.values[value].owner.unpack() {
                Owner::Op(index) => (ir.ops.at(index).parent, Some(ir.ops.at(index).rank)),
                Owner::Argument(argument) => (Some(ir.arguments.items[argument].block), None),
            };
            if block == user.parent {
                rank < Some(user.rank)
            } else {
                block.is_some_and(|block| self.is_in_sight(ir, block, rank, op))
            }
        })
    }

    /// The same for the point behind `rank` in another `block`.
    fn is_in_sight(&mut self, ir: &Ir<'_>, block: Block, rank: Option<u32>, mut user: Op) -> bool {
        const LEVELS: usize = 8;
        let region = block.parent_region(ir);
        for _ in 0..LEVELS {
            let record = &ir.ops[user];
            let Some(home) = record.parent else { break };
            if home == block {
                return rank < Some(record.rank);
            }
            if home.parent_region(ir) == region {
                return block.is_entry(ir) || self.sibling_dominates(ir, block, home);
            }
            let Some(outer) = home.parent_op(ir).filter(|op| !op.is(ir, Traits::ISOLATED)) else {
                break;
            };
            user = outer;
        }
        false
    }

    /// The blocks that the entry of `region` reaches, each just before those that it dominates.
    pub(crate) fn preorder(&mut self, ir: &Ir<'_>, region: Region) -> SmallVec<[Block; 1]> {
        let reachable = region.blocks(ir).filter(|&block| self.is_reachable(ir, block));
        let mut blocks: SmallVec<_> = reachable.collect();
        blocks.sort_by_key(|&block| self.interval(ir, block).map(|interval| interval.start));
        blocks
    }

    /// Whether the point behind `after`, or else the start of `block`, dominates `user`.
    fn point_dominates(&mut self, ir: &Ir<'_>, block: Block, after: Option<Op>, user: Op) -> bool {
        let region = block.parent_region(ir);
        for user in user.ancestors(ir) {
            let Some(user_block) = user.parent_block(ir) else { break };
            if user_block == block {
                return after.is_none_or(|op| op.is_before(ir, user))
                    || region.is_some_and(|region| is_graph(ir, region));
            }
            if user_block.parent_region(ir) == region {
                return self.sibling_dominates(ir, block, user_block);
            }
        }
        false
    }

    fn sibling_dominates(&mut self, ir: &Ir<'_>, block: Block, other: Block) -> bool {
        if block.parent_region(ir).is_none() {
            return false;
        }
        match (self.interval(ir, block), self.interval(ir, other)) {
            (_, None) => true,
            (None, Some(_)) => false,
            (Some(outer), Some(inner)) => (outer.start..outer.end).contains(&inner.start),
        }
    }

    fn interval(&mut self, ir: &Ir<'_>, block: Block) -> Option<Interval> {
        self.intervals.get(block).or_else(|| self.first_interval(ir, block))
    }

    fn first_interval(&mut self, ir: &Ir<'_>, block: Block) -> Option<Interval> {
        let entry = block.parent_region(ir)?.entry(ir)?;
        if self.intervals.get(entry).is_none() {
            let search = Search::new(ir, entry);
            let intervals = intervals(&search.immediate_dominators(ir));
            for (block, interval) in search.blocks.into_iter().zip(intervals) {
                self.intervals.insert(block, interval);
            }
        }
        self.intervals.get(block)
    }
}

fn is_graph(ir: &Ir<'_>, region: Region) -> bool {
    region.only_block(ir).is_some()
        && region.parent_op(ir).is_some_and(|op| op.may_be(ir, Traits::GRAPH_REGIONS))
}

/// A depth-first search of a region. Blocks are known by their preorder numbers from here on.
#[derive(Default)]
struct Search {
    blocks: Vec<Block>,
    numbers: BlockMap<usize>,
    parents: Vec<usize>,
}

impl Search {
    fn new(ir: &Ir<'_>, entry: Block) -> Self {
        let region = entry.parent_region(ir);
        let mut search = Self::default();
        let mut stack = vec![(entry, 0)];
        while let Some((block, parent)) = stack.pop() {
            if search.numbers.get(block).is_some() || block.parent_region(ir) != region {
                continue;
            }
            let number = search.blocks.len();
            search.numbers.insert(block, number);
            search.blocks.push(block);
            search.parents.push(parent);
            stack.extend(block.successors(ir).iter().map(|&successor| (successor, number)));
        }
        search
    }

    /// Lengauer and Tarjan's algorithm with path compression: O(m log n) on any graph.
    fn immediate_dominators(&self, ir: &Ir<'_>) -> Vec<usize> {
        let count = self.blocks.len();
        let mut forest = Forest::new(&self.parents);
        let mut dominators = vec![0; count];
        let mut buckets = vec![SmallVec::<[usize; 2]>::new(); count];
        for node in (1..count).rev() {
            let branches = self.blocks[node].users(ir).filter(|op| op.next(ir).is_none());
            for predecessor in branches.filter_map(|op| self.numbers.get(op.parent_block(ir)?)) {
                let least = forest.least_on_path(predecessor, node + 1);
                forest.semi[node] = forest.semi[node].min(forest.semi[least]);
            }
            buckets[forest.semi[node]].push(node);
            let parent = self.parents[node];
            for waiting in std::mem::take(&mut buckets[parent]) {
                let least = forest.least_on_path(waiting, node);
                dominators[waiting] = if forest.semi[least] < parent { least } else { parent };
            }
        }
        for node in 1..count {
            if dominators[node] != forest.semi[node] {
                dominators[node] = dominators[dominators[node]];
            }
        }
        dominators
    }
}

/// The search tree, of which only the nodes from some number up count as linked to their parents.
struct Forest {
    ancestors: Vec<usize>,
    /// The node with the least semidominator on the path that compression cut short.
    least: Vec<usize>,
    semi: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    fn new(parents: &[usize]) -> Self {
        let identity: Vec<usize> = (0..parents.len()).collect();
        Self { ancestors: parents.to_vec(), least: identity.clone(), semi: identity, path: vec![] }
    }

    /// The node with the least semidominator between `node` and the root of its tree.
    fn least_on_path(&mut self, node: usize, first_linked: usize) -> usize {
        let mut above = node;
        while self.ancestors[above] >= first_linked {
            self.path.push(above);
            above = self.ancestors[above];
        }
        while let Some(below) = self.path.pop() {
            if self.semi[self.least[above]] < self.semi[self.least[below]] {
                self.least[below] = self.least[above];
            }
            self.ancestors[below] = self.ancestors[above];
            above = below;
        }
        self.least[node]
    }
}

/// Lays out a tree in which each node has a greater number than its parent.
fn intervals(parents: &[usize]) -> Vec<Interval> {
    let mut sizes = vec![1; parents.len()];
    for node in (1..parents.len()).rev() {
        sizes[parents[node]] += sizes[node];
    }
    // Each interval starts out covering its own node, and grows as the children are placed.
    let mut intervals = vec![Interval { start: 0, end: 1 }; parents.len()];
    for node in 1..parents.len() {
        let start = intervals[parents[node]].end;
        intervals[parents[node]].end += sizes[node];
        intervals[node] = Interval { start, end: start + 1 };
    }
    intervals
}
