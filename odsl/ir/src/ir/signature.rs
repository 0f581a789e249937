//! What an op is apart from its place and its values. IR has the same few over and over, so
//! what a hook says of one op often need not be asked of the next.

use std::hash::{Hash, Hasher};

use super::{Ir, Op, Region};
use crate::base::intern::FastMap;
use crate::context::dialect::OpInfo;

const WORDS: usize = 16;
/// The kind, the discardable attributes, the counts, and a bit for each slot that is filled.
const HEADER: usize = 4;
const MAX_REGIONS: usize = 8;
/// How many a [`SignatureMap`] holds.
const CAPACITY: usize = 1 << 12;

/// The kind, the attributes and the types of an op, and which of its regions are empty.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Signature([u32; WORDS]);

impl Signature {
    /// Absent for an op that is large or branches. Also if a value stands in it twice, since hooks
    /// can tell that without a look at the IR.
    #[inline]
    pub(crate) fn of(ir: &Ir<'_>, op: Op, info: &OpInfo) -> Option<Self> {
        let (operands, results, slots) = op.fields(ir, info);
        if slots.len() > u32::BITS as usize || operands.len() + results.len() > WORDS - HEADER {
            return None;
        }
        let mut words = [0; WORDS];
        words[0] = info.kind.0.get();
        words[1] = op.discardable_attrs(ir).0.bits().get();
        words[2] = (operands.len() | results.len() << 8) as u32;
        if op.has_control(ir) {
            words[2] |= outline(ir, op)? << 16;
        }
        let (header, rest) = words.split_at_mut(HEADER);
        let mut free = rest.iter_mut();
        for (position, operand) in operands.iter().enumerate() {
            let is_it = |other: &_| other == operand;
            if operands[..position].iter().any(is_it) || results.iter().any(is_it) {
                return None;
            }
            *free.next()? = operand.ty(ir).0.bits().get();
        }
        for result in results {
            *free.next()? = result.ty(ir).0.bits().get();
        }
        for (slot, attr) in slots.iter().enumerate() {
            if let Some(attr) = attr {
                header[3] |= 1 << slot;
                *free.next()? = attr.0.bits().get();
            }
        }
        Some(Self(words))
    }
}

/// Two bits for each region.
fn outline(ir: &Ir<'_>, op: Op) -> Option<u32> {
    let fullness = |region: &Region| match region.entry(ir).map(|entry| entry.first_op(ir)) {
        None => 1,
        Some(None) => 2,
        Some(Some(_)) => 3,
    };
    let (regions, successors) = (op.regions(ir), op.successors(ir));
    (successors.is_empty() && regions.len() <= MAX_REGIONS)
        .then(|| regions.iter().fold(0, |bits, region| bits << 2 | fullness(region)))
}

impl Hash for Signature {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        for four in self.0.as_chunks::<4>().0 {
            state.write_u128(four.iter().rfold(0, |all, &word| all << 32 | u128::from(word)));
        }
    }
}

/// What is known of the signatures that were met lately.
pub(crate) struct SignatureMap<T>(FastMap<Signature, T>);

impl<T> Default for SignatureMap<T> {
    fn default() -> Self {
        Self(FastMap::default())
    }
}

impl<T> SignatureMap<T> {
    #[inline]
    pub(crate) fn get(&self, signature: &Signature) -> Option<&T> {
        self.0.get(signature)
    }

    #[inline(never)]
    pub(crate) fn insert(&mut self, signature: Signature, known: T) {
        if self.0.len() == CAPACITY {
            self.0.clear();
        }
        self.0.insert(signature, known);
    }
}
