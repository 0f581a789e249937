//! Checked definitions: names resolved to ids, classes and loops expanded, and every behaviour
//! lowered to a [`plan`]. Back ends walk this and refuse nothing.

pub(crate) mod bytecode;
pub(crate) mod extension;
pub(crate) mod isa;
pub(crate) mod open;
pub(crate) mod outline;
pub(crate) mod pass;
pub(crate) mod plan;
pub(crate) mod primitive;
mod query;
pub(crate) mod rule;
#[cfg(any(test, feature = "__analysis"))]
mod signature;
pub(crate) mod sketch;
mod ty;
#[cfg(feature = "__image")]
mod wire;

use std::ops::{Index, IndexMut};

use odsl_ir::Type;

pub(crate) use self::ty::{Known, NAMED, Ty, scalar_type};
use crate::source::{FileId, Span};
pub(crate) use crate::syntax::ast::{DefinitionKind, FieldKind};

/// Declares the tables of the model, each with the id that indexes it.
macro_rules! tables {
    ($($table:ident: $id:ident => $item:ty,)*) => {
        /// Everything that a set of definitions declares, imports included.
        #[derive(Debug, Default)]
        pub(crate) struct Model {
            $(pub(crate) $table: Vec<$item>,)*
        }

        $(
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
            #[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
            pub(crate) struct $id(pub(crate) usize);

            impl Index<$id> for Model {
                type Output = $item;

                fn index(&self, id: $id) -> &$item {
                    &self.$table[id.0]
                }
            }

            impl IndexMut<$id> for Model {
                fn index_mut(&mut self, id: $id) -> &mut $item {
                    &mut self.$table[id.0]
                }
            }
        )*
    };
}

tables! {
    modules: ModuleId => Module,
    enums: EnumId => Enum,
    traits: TraitId => Trait,
    definitions: DefinitionId => Definition,
    views: ViewId => View,
    functions: FunctionId => plan::Function,
    externs: ExternId => Extern,
    targets: TargetId => isa::Target,
    data_types: DataTypeId => isa::DataType,
    operand_kinds: OperandKindId => isa::OperandKind,
    encodings: EncodingId => isa::Encoding,
    instructions: InstructionId => isa::Instruction,
    helpers: HelperId => outline::Helper,
    rules: RuleId => rule::Rule,
    passes: PassId => pass::Pass,
    clauses: ClauseId => pass::Clause,
}

/// A doc comment, line by line, each with the place of its text.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Docs(
    #[cfg_attr(feature = "__image", serde(skip))] pub(crate) Vec<(String, Span)>,
);

/// A dialect, or a library of things that dialects share.
#[derive(Debug)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Module {
    pub(crate) name: String,
    pub(crate) docs: Docs,
    pub(crate) span: Span,
    /// A library has no ops, types or attributes.
    pub(crate) is_library: bool,
    /// It declares or extends a pass.
    pub(crate) has_passes: bool,
    /// Lets ops, types and attributes that it does not define pass as unregistered ones.
    pub(crate) is_partial: bool,
    /// Among the given paths, and not merely imported.
    pub(crate) is_given: bool,
    pub(crate) files: Vec<FileId>,
    /// May form cycles.
    pub(crate) imports: Vec<ModuleId>,
    /// Its `hook fn`s, and the helpers that describe them.
    pub(crate) hooks: Vec<Method>,
    pub(crate) hook_outlines: Vec<HelperId>,
    pub(crate) has_resources: bool,
    #[cfg_attr(feature = "__image", serde(skip))]
    pub(crate) open: Vec<open::Open>,
    pub(crate) version: Option<bytecode::Version>,
    /// The ops that hold its constants.
    pub(crate) constants: Vec<DefinitionId>,
    /// The decision tree of its rules, in one function for each op or trait that they start from.
    pub(crate) trees: Vec<rule::Tree>,
}

#[derive(Debug)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Enum {
    pub(crate) module: ModuleId,
    pub(crate) name: String,
    pub(crate) docs: Docs,
    pub(crate) span: Span,
    /// The type of the integer attribute that holds a value.
    #[cfg_attr(feature = "__image", serde(with = "crate::model::wire::scalar"))]
    pub(crate) storage: Type,
    /// Present for flags: what is printed between two of them.
    pub(crate) separator: Option<String>,
    pub(crate) cases: Vec<Case>,
}

#[derive(Debug)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Case {
    pub(crate) keyword: String,
    /// Given by `as`.
    pub(crate) rust_name: Option<String>,
    pub(crate) docs: Docs,
    pub(crate) span: Span,
    /// The stored bits, zero-extended.
    pub(crate) value: i64,
}

/// A trait or an interface.
#[derive(Debug)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Trait {
    pub(crate) module: ModuleId,
    pub(crate) name: String,
    /// What the runtime calls it: `module.Name`, or the bare name in the prelude.
    pub(crate) full_name: String,
    pub(crate) docs: Docs,
    pub(crate) span: Span,
    pub(crate) is_interface: bool,
    /// The runtime itself acts on it.
    pub(crate) is_intrinsic: bool,
    /// What it was declared to be `for`.
    pub(crate) subject: Option<DefinitionKind>,
    /// Inherited methods included.
    pub(crate) methods: Vec<Signature>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Signature {
    pub(crate) name: String,
    pub(crate) docs: Docs,
    pub(crate) span: Span,
    pub(crate) params: Vec<(String, Ty)>,
    pub(crate) result: Ty,
}

/// A method or a named builder. A method's function takes the op before `params`; a builder's
/// takes `params` and fills in a draft.
#[derive(Debug)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Method {
    pub(crate) signature: Signature,
    pub(crate) function: FunctionId,
}

/// An op, a type or an attribute. The last two have only `attrs`, which are their parameters.
#[derive(Debug)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Definition {
    pub(crate) kind: DefinitionKind,
    /// If it only adds to what another module defines, it has the name and the fields of that.
    pub(crate) extends: Option<Extends>,
    pub(crate) module: ModuleId,
    /// Without the dialect.
    pub(crate) name: String,
    pub(crate) full_name: String,
    /// Given by `as`.
    pub(crate) rust_name: Option<String>,
    pub(crate) docs: Docs,
    pub(crate) span: Span,
    /// In the order of declaration.
    pub(crate) fields: Vec<Field>,
    pub(crate) traits: Vec<TraitId>,
    pub(crate) features: Vec<String>,
    /// The discardable attributes that its custom form drops.
    pub(crate) caches: Vec<String>,
    pub(crate) default_dialect: Option<String>,
    /// Added by the parser to regions that lack a terminator.
    pub(crate) terminator: Option<DefinitionId>,
    pub(crate) alias: Option<String>,
    pub(crate) hooks: Hooks,
    pub(crate) methods: Vec<Method>,
    pub(crate) builders: Vec<Method>,
    /// The format as it was written.
    pub(crate) syntax: Option<Span>,
    pub(crate) bytecode: bytecode::Bytecode,
    #[cfg_attr(feature = "__image", serde(skip))]
    pub(crate) outline: outline::Outline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Extends {
    Definition(DefinitionId),
    /// The types or the attributes that match a pattern.
    Matches,
}

impl Definition {
    /// The fields of one kind, in the order of their `index`.
    pub(crate) fn fields_of(&self, kind: FieldKind) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(move |field| field.kind == kind)
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Field {
    pub(crate) kind: FieldKind,
    pub(crate) name: String,
    pub(crate) docs: Docs,
    pub(crate) span: Span,
    /// The position among fields of its kind: a group, or an attribute's slot.
    pub(crate) index: usize,
    /// An attribute is `Single` or `Optional`. With a default, a `Single` one is filled in on
    /// creation, and an `Optional` one stays absent but reads as the default.
    pub(crate) arity: Arity,
    /// `Any` unless the field is an attribute.
    pub(crate) storage: Storage,
    /// The default of an attribute, or the built body of a region, as it was written.
    pub(crate) default: Option<Span>,
    /// What reading the field gives, arity included.
    pub(crate) ty: Ty,
    /// What the constraint accepts, in words.
    #[cfg_attr(feature = "__image", serde(skip))]
    pub(crate) constraint: String,
    #[cfg_attr(not(feature = "export"), allow(dead_code))]
    #[cfg_attr(feature = "__image", serde(skip))]
    pub(crate) sketch: sketch::Sketch,
    /// The `complete` hook works it out when a builder is not given it.
    pub(crate) is_inferred: bool,
    /// The generic form has it in the dictionary, and not among the properties.
    pub(crate) is_loose: bool,
    /// `attr-dict` prints it even at its default.
    pub(crate) is_shown: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Arity {
    Single,
    Optional,
    Variadic,
    /// A list of lists, whose lengths are in the attribute of this name.
    Nested(String),
}

/// How a value is kept in an attribute: the runtime's `Storage`, with ids for references.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Storage {
    Any,
    Unit,
    Bool,
    /// A truth value that is stored as `unit` or `false`.
    Flag,
    Int(#[cfg_attr(feature = "__image", serde(with = "crate::model::wire::scalar"))] Type),
    Float(#[cfg_attr(feature = "__image", serde(with = "crate::model::wire::scalar"))] Type),
    String,
    Symbol,
    SymbolRef,
    Type,
    AffineMap,
    Dictionary,
    DenseArray(#[cfg_attr(feature = "__image", serde(with = "crate::model::wire::scalar"))] Type),
    DenseInts(#[cfg_attr(feature = "__image", serde(with = "crate::model::wire::scalar"))] Type),
    Array(Box<Storage>),
    Enum(EnumId),
    Dialect(DefinitionId),
    DialectEnum(DefinitionId, EnumId),
}

/// The plans behind the runtime's hooks of the same names.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Hooks {
    pub(crate) parse: Option<FunctionId>,
    pub(crate) print: Option<FunctionId>,
    pub(crate) replay: Option<FunctionId>,
    /// Whether what `print` writes is tried on `parse` before it is used.
    pub(crate) is_rehearsed: bool,
    /// A bit for each attribute slot whose string `print` writes without its type, if there is no `replay`.
    pub(crate) bare_strings: u64,
    /// Whether `print` writes the name of a `Named` type as a keyword.
    pub(crate) has_bare_name: bool,
    pub(crate) verify: Option<FunctionId>,
    pub(crate) verify_regions: Option<FunctionId>,
    pub(crate) verify_symbols: Option<FunctionId>,
    pub(crate) defaults: Option<FunctionId>,
    pub(crate) complete: Option<FunctionId>,
    pub(crate) bodies: Option<FunctionId>,
    pub(crate) names: Option<FunctionId>,
    pub(crate) effects: Option<FunctionId>,
    pub(crate) means: Option<FunctionId>,
    pub(crate) terminator_operands: Option<FunctionId>,
    /// The pattern of an extension.
    pub(crate) applies: Option<FunctionId>,
}

/// An op seen with some of its attributes fixed.
#[derive(Debug)]
pub(crate) struct View {
    pub(crate) module: ModuleId,
    pub(crate) name: String,
    pub(crate) docs: Docs,
    pub(crate) span: Span,
    pub(crate) base: DefinitionId,
    /// Positions in the base's `fields`, each with a function of no arguments that gives the
    /// attribute.
    pub(crate) fixed: Vec<(usize, FunctionId)>,
    pub(crate) outline: outline::Outline,
}

/// A function that the user writes in Rust.
#[derive(Debug)]
pub(crate) struct Extern {
    pub(crate) kind: ExternKind,
    pub(crate) path: String,
    pub(crate) signature: Signature,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExternKind {
    Function,
    /// Takes the parser and the `ref` arguments, and gives a tuple of the others.
    Parser,
    /// Takes the printer and every argument.
    Printer,
}
