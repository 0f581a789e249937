//! The fixed facts about a dialect, an op, a type and an attribute.

use super::encoding::{Encoding, Item};
use super::field::{AttrDef, FieldDef};

#[derive(Clone, Copy, Debug)]
pub(crate) struct DialectShape {
    /// The prefix of everything that it defines.
    pub(crate) name: &'static str,
    /// The traits that it or its libraries declare, and that nothing in it has.
    pub(crate) unused_traits: &'static [&'static str],
    /// Whether its other ops, types and attributes pass as unregistered ones.
    pub(crate) is_partial: bool,
    /// Whether it adds to a dialect, beside any other descriptions with its name.
    pub(crate) is_extension: bool,
    pub(crate) has_resources: bool,
    /// The ops that hold its constants.
    pub(crate) constants: &'static [&'static str],
    /// The numbers of its version, the most significant first. It need have none.
    pub(crate) version: &'static [u64],
}

/// What an op is made of.
#[derive(Clone, Copy, Debug)]
pub struct OpShape {
    /// The dialect and the mnemonic, such as `arith.addi`.
    pub name: &'static str,
    /// The groups of operands.
    pub operands: &'static [FieldDef],
    /// The groups of results.
    pub results: &'static [FieldDef],
    /// The groups of regions.
    pub regions: &'static [FieldDef],
    /// The groups of successors.
    pub successors: &'static [FieldDef],
    /// The inherent attributes. The position of each is its slot.
    pub attrs: &'static [AttrDef],
    /// Those of them that the generic form has in its dictionary, and not among the properties.
    pub loose: &'static [&'static str],
    /// Those that `attr-dict` prints even at their defaults.
    pub shown: &'static [&'static str],
    /// The discardable ones that only repeat what follows from the op. Its custom form drops them.
    pub caches: &'static [&'static str],
    /// Those that bytecode holds otherwise than their presence implies.
    pub properties: &'static [Item],
    /// The names of its traits and interfaces.
    pub traits: &'static [&'static str],
    /// What a target must have to run it.
    pub features: &'static [&'static str],
    /// The dialect whose ops need no prefix directly inside it.
    pub default_dialect: Option<&'static str>,
    /// The op that ends each of its regions, which its custom form may leave out.
    pub terminator: Option<&'static str>,
}

/// What a dialect's type or attribute is made of.
///
/// The runtime reads these traits:
/// - `Shaped`: the parameters `shape` and `element` answer `Type::shape` and `Type::element`.
/// - `Typed`: the parameter `type` answers `Attr::ty`, and is written after the attribute as `: type`.
/// - `VectorElement`, `MemRefElement`: vectors or memrefs may hold the type.
#[derive(Clone, Copy, Debug)]
pub struct ParametricShape {
    /// The dialect and the mnemonic, such as `llvm.ptr`.
    pub name: &'static str,
    /// The parameters.
    pub params: &'static [AttrDef],
    /// The names of its traits.
    pub traits: &'static [&'static str],
    /// The stem of the alias that it is printed as.
    pub alias: Option<&'static str>,
    /// Its compact forms in bytecode.
    pub encodings: &'static [Encoding],
}

impl ParametricShape {
    /// The slot of the parameter that `trait_name` gives a meaning, if it has that trait.
    pub(super) fn trait_slot(&self, trait_name: &str, param: &str) -> Option<usize> {
        self.params
            .iter()
            .position(|def| def.name == param)
            .filter(|_| self.traits.contains(&trait_name))
    }
}
