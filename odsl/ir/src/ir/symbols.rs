//! Finding ops by their symbol names.

use super::{Ir, Op};
use crate::base::intern::FastMap;
use crate::context::dialect::Traits;
use crate::{Attr, AttrKind, Name};

impl Op {
    /// The name under which the op is known to the symbol table around it.
    pub fn symbol_name(self, ir: &Ir<'_>) -> Option<Name> {
        self.attr(ir, "sym_name")?.as_name(ir.ctx)
    }

    /// The closest op with the trait `SymbolTable`, which may be this one.
    ///
    /// An op with one region and of an unknown dialect may be a table too, so nothing is found
    /// through it.
    pub fn nearest_symbol_table(self, ir: &Ir<'_>) -> Option<Op> {
        let may_hide_table = |op: Op| {
            let kind = op.kind(ir);
            !kind.is_registered()
                && op.regions(ir).len() == 1
                && ir.ctx.dialect(kind.dialect(ir.ctx)).is_none()
        };
        let mut around = self.ancestors(ir).take_while(|&op| !may_hide_table(op));
        around.find(|op| op.is(ir, Traits::SYMBOL_TABLE))
    }
}

/// Looks up symbols. It indexes a table when first asked about it, so after adding, erasing or
/// renaming a symbol call [`SymbolTables::forget`] on its table.
#[derive(Debug, Default)]
pub struct SymbolTables {
    tables: FastMap<Op, FastMap<Name, Op>>,
}

impl SymbolTables {
    /// Creates a cache that has indexed nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The first op directly inside `table` whose symbol name is `name`.
    pub fn lookup(&mut self, ir: &Ir<'_>, table: Op, name: Name) -> Option<Op> {
        let symbols = self.tables.entry(table).or_insert_with(|| {
            let ops = table.regions(ir).iter().flat_map(|region| region.ops(ir));
            ops.rev().filter_map(|op| Some((op.symbol_name(ir)?, op))).collect()
        });
        symbols.get(&name).copied()
    }

    /// What the symbol reference `reference` names, starting in the table nearest to `from`.
    pub fn resolve(&mut self, ir: &Ir<'_>, from: Op, reference: Attr) -> Option<Op> {
        let AttrKind::SymbolRef { root, nested } = reference.kind(ir.ctx) else { return None };
        let root = self.lookup(ir, from.nearest_symbol_table(ir)?, root)?;
        nested.iter().try_fold(root, |table, &name| {
            table.is(ir, Traits::SYMBOL_TABLE).then(|| self.lookup(ir, table, name))?
        })
    }

    /// Notes that `op` has entered `table` under this name, or has left it.
    pub(crate) fn update(&mut self, table: Op, name: Name, op: Op, is_inside: bool) {
        let Some(symbols) = self.tables.get_mut(&table) else { return };
        if is_inside {
            symbols.insert(name, op);
        } else if symbols.get(&name) == Some(&op) {
            symbols.remove(&name);
        }
    }

    /// Drops what is known of `table`.
    pub fn forget(&mut self, table: Op) {
        self.tables.remove(&table);
    }
}
