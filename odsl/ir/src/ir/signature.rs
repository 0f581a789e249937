//! What an op is apart from its place and its values. IR has the same few over and over, so
//! what a hook says of one op often need not be asked of the next.

use hashbrown::HashTable;

use super::{Id, Ir, Op, Region};
use crate::context::dialect::OpInfo;

const WORDS: usize = 20;
const MAX_REGIONS: usize = 8;
/// How many a [`SignatureMap`] holds.
const CAPACITY: usize = 1 << 11;

/// The kind, the attributes and the types of an op, which of its operands are the same value, and
/// which of its regions are empty.
#[derive(Clone)]
pub(crate) struct Signature {
    hash: u64,
    len: usize,
    words: [u32; WORDS],
}

impl Signature {
    /// Room for [`Self::fill`], which spares a copy.
    pub(crate) const BLANK: Self = Self { hash: 0, len: 0, words: [0; WORDS] };

    /// Makes a blank signature that of `op`, unless the op is large, branches or uses its own result.
    #[inline(always)]
    pub(crate) fn fill(&mut self, ir: &Ir<'_>, op: Op, info: &OpInfo) -> Option<&Self> {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let record = &ir.ops[op];
        let (operands, results) = (ir.operands.targets(record.operands), record.results.range());
        let outline = if record.control != 0 { outline(ir, op)? } else { 0 };
        let (mut hash, mut len) = (0_u64, 0);
        let mut push = |word: u32| {
            *self.words.get_mut(len)? = word;
            (hash, len) = ((hash.rotate_left(26) ^ u64::from(word)).wrapping_mul(ODD), len + 1);
            Some(())
        };
        push(info.kind.0.get())?;
        push(record.discardable.0.bits().get())?;
        push((operands.len() | results.len() << 8) as u32 | outline << 16)?;
        let type_at = |slot| ir.values.at(slot).ty.0.bits().get();
        // The small numbers among the words are no handles, which all have a tag.
        for (position, operand) in operands.iter().enumerate() {
            let slot = Some(operand.index()).filter(|slot| !results.contains(slot))?;
            let earlier = (0..position).find(|&other| operands[other] == *operand);
            push(earlier.map_or_else(|| type_at(slot), |it| it as u32))?;
        }
        for slot in results {
            push(type_at(slot))?;
        }
        let slots = &ir.slots.items[record.slots as usize..][..info.slots.len()];
        let mut gap = 0;
        for slot in slots {
            let Some(attr) = slot else {
                gap += 1;
                continue;
            };
            if gap > 0 {
                push(std::mem::take(&mut gap))?;
            }
            push(attr.0.bits().get())?;
        }
        (self.hash, self.len) = (hash, len);
        Some(self)
    }

    /// The table starts from the low bits, and the high ones are the good ones.
    #[inline]
    fn table_hash(&self) -> u64 {
        self.hash ^ self.hash >> 32
    }

    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        // Word by word, since a wider load would wait for the stores that have just filled it.
        self.len == other.len
            && (0..self.len.min(WORDS)).all(|at| self.words[at] == other.words[at])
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

/// What is known of the signatures that were met lately.
pub(crate) struct SignatureMap<T>(HashTable<(Signature, T)>);

impl<T> Default for SignatureMap<T> {
    fn default() -> Self {
        Self(HashTable::new())
    }
}

impl<T> SignatureMap<T> {
    #[inline]
    pub(crate) fn get(&self, signature: &Signature) -> Option<&T> {
        self.0.find(signature.table_hash(), |it| it.0.is(signature)).map(|it| &it.1)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, signature: &Signature) -> Option<&mut T> {
        self.0.find_mut(signature.table_hash(), |it| it.0.is(signature)).map(|it| &mut it.1)
    }

    #[inline(never)]
    pub(crate) fn insert(&mut self, signature: &Signature, known: T) {
        if self.0.len() == CAPACITY {
            self.0.clear();
        }
        let entry =
            self.0.entry(signature.table_hash(), |it| it.0.is(signature), |it| it.0.table_hash());
        entry.insert((signature.clone(), known));
    }
}
