//! Finds the ops in a region by the value of an attribute, without a walk for each question.

use smallvec::SmallVec;

use super::Cx;
use crate::base::intern::FastMap;
use crate::{Attr, Name, Op, Region, Result};

/// For a region and the name of an attribute, the ops that have each value.
#[derive(Default)]
pub(super) struct AttrIndex(FastMap<(Region, Name), OpsByValue>);

type OpsByValue = FastMap<Attr, SmallVec<[Op; 2]>>;

impl Cx<'_> {
    /// The ops in `region`, at any depth and in order, whose attribute `name` is `value`.
    pub(crate) fn ops_with(&self, region: Region, name: &str, value: Attr) -> Result<&[Op]> {
        let ir = self.ir()?;
        let mut index = self.memory().attr_index.get_or_init(Default::default).borrow_mut();
        let key = (region, Name::from_hook_text(self.context(), name));
        let by_value = index.0.entry(key).or_insert_with(|| {
            let mut by_value = OpsByValue::default();
            for op in region.ops(ir).flat_map(|op| op.walk(ir)) {
                if let Some(value) = op.attr(ir, name) {
                    by_value.entry(value).or_default().push(op);
                }
            }
            by_value
        });
        self.list_of(by_value.get(&value).into_iter().flatten().copied())
    }
}
