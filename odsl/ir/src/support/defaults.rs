//! Working out defaults before their first use, so that a bad one is found with its definition.
//! A name that is not registered has none.

use super::cx::Cx;
use crate::dialect::parametric::{Params, Sort};
use crate::{OpKind, Result};

impl Cx<'_> {
    /// Runs the `defaults` hook of the op with this full name.
    pub fn check_op_defaults(&self, name: &str) -> Result<()> {
        let ctx = self.context();
        let info = OpKind::find(ctx, name).and_then(|kind| kind.info(ctx));
        info.map_or(Ok(()), |info| info.defaults(ctx).map(drop))
    }

    /// Runs the `defaults` hook of the type with this full name.
    pub fn check_type_defaults(&self, name: &str) -> Result<()> {
        self.check_param_defaults(Sort::Type, name)
    }

    /// Runs the `defaults` hook of the attribute with this full name.
    pub fn check_attr_defaults(&self, name: &str) -> Result<()> {
        self.check_param_defaults(Sort::Attr, name)
    }

    fn check_param_defaults(&self, sort: Sort, name: &str) -> Result<()> {
        let ctx = self.context();
        Params::find(ctx, sort, name).map_or(Ok(()), |params| params.check_defaults(ctx))
    }
}
