//! Descriptions of ops. They are built by `const fn` chains, so a dialect is a static table.

use super::field::{AttrDef, FieldDef};
use crate::ir::{Draft, Effects};
use crate::support::cx::Cx;
use crate::text::parse::OpParser;
use crate::text::print::{Names, OpPrinter};
use crate::{Datum, Op, Result};

/// Parses what follows the op's name.
pub type ParseHook = fn(&Cx<'_>, &mut OpParser<'_, '_>, &mut Draft) -> Result<()>;
/// Prints what follows the name of a valid op.
pub type PrintHook = fn(&Cx<'_>, &mut OpPrinter<'_, '_>, Op) -> Result<()>;
/// Fills in a draft as the parser would from the text of a valid op. It fails if the parser would.
pub type ReplayHook = fn(&Cx<'_>, &mut Draft, Op) -> Result<()>;
/// Checks an op that matches its description.
pub type VerifyHook = fn(&Cx<'_>, Op) -> Result<()>;
/// Fills in a part of a draft.
pub type DraftHook = fn(&Cx<'_>, &mut Draft) -> Result<()>;
/// Suggests names for results and entry arguments.
pub type NamesHook = fn(&Cx<'_>, Op, &mut Names) -> Result<()>;
/// Lists what an op does to memory.
pub type EffectsHook = fn(&Cx<'_>, Op, &mut Effects) -> Result<()>;
/// Calls the method with a given name.
pub type CallHook = fn(&Cx<'_>, Op, &str, &[Datum]) -> Result<Datum>;
/// Runs the builder with a given name.
pub type BuildHook = fn(&Cx<'_>, &mut Draft, &str, &[Datum]) -> Result<()>;

/// The description of an op.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OpDef {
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
    /// The names of its traits and interfaces.
    pub traits: &'static [&'static str],
    /// What a target must have to run it.
    pub features: &'static [&'static str],
    /// The dialect whose ops need no prefix directly inside it.
    pub default_dialect: Option<&'static str>,
    /// The op that ends each of its regions, which its custom form may leave out.
    pub terminator: Option<&'static str>,
    pub(crate) parse: Option<ParseHook>,
    pub(crate) print: Option<PrintHook>,
    pub(crate) replay: Option<ReplayHook>,
    pub(crate) needs_rehearsal: bool,
    pub(crate) verify: Option<VerifyHook>,
    pub(crate) verify_regions: Option<VerifyHook>,
    pub(crate) verify_symbols: Option<VerifyHook>,
    pub(crate) defaults: Option<DraftHook>,
    pub(crate) complete: Option<DraftHook>,
    /// The operand whose type the one result gets, if that is all that `complete` does.
    pub(crate) result_like: Option<usize>,
    pub(crate) names: Option<NamesHook>,
    pub(crate) effects: Option<EffectsHook>,
    pub(crate) call: Option<CallHook>,
    pub(crate) build: Option<BuildHook>,
}

impl OpDef {
    /// A description with this full name and nothing else.
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            operands: &[],
            results: &[],
            regions: &[],
            successors: &[],
            attrs: &[],
            traits: &[],
            features: &[],
            default_dialect: None,
            terminator: None,
            parse: None,
            print: None,
            replay: None,
            needs_rehearsal: false,
            verify: None,
            verify_regions: None,
            verify_symbols: None,
            defaults: None,
            complete: None,
            result_like: None,
            names: None,
            effects: None,
            call: None,
            build: None,
        }
    }

    /// Sets the groups of operands.
    pub const fn operands(self, operands: &'static [FieldDef]) -> Self {
        Self { operands, ..self }
    }

    /// Sets the groups of results.
    pub const fn results(self, results: &'static [FieldDef]) -> Self {
        Self { results, ..self }
    }

    /// Sets the groups of regions.
    pub const fn regions(self, regions: &'static [FieldDef]) -> Self {
        Self { regions, ..self }
    }

    /// Sets the groups of successors.
    pub const fn successors(self, successors: &'static [FieldDef]) -> Self {
        Self { successors, ..self }
    }

    /// Sets the inherent attributes.
    pub const fn attrs(self, attrs: &'static [AttrDef]) -> Self {
        Self { attrs, ..self }
    }

    /// Sets the traits and interfaces.
    pub const fn traits(self, traits: &'static [&'static str]) -> Self {
        Self { traits, ..self }
    }

    /// Sets the target features.
    pub const fn features(self, features: &'static [&'static str]) -> Self {
        Self { features, ..self }
    }

    /// Sets the default dialect of its regions.
    pub const fn default_dialect(self, name: &'static str) -> Self {
        Self { default_dialect: Some(name), ..self }
    }

    /// Sets the implicit terminator, which implies the trait `SingleBlock`.
    pub const fn terminator(self, name: &'static str) -> Self {
        Self { terminator: Some(name), ..self }
    }

    /// Sets the parser of the custom form.
    pub const fn parse(self, hook: ParseHook) -> Self {
        Self { parse: Some(hook), ..self }
    }

    /// Sets the printer of the custom form.
    pub const fn print(self, hook: PrintHook) -> Self {
        Self { print: Some(hook), ..self }
    }

    /// Sets the replay of a custom form that cannot express every op. One that its replay does not
    /// give back is printed in generic form.
    pub const fn replay(self, hook: ReplayHook) -> Self {
        Self { replay: Some(hook), ..self }
    }

    /// Has the text of the custom form tried on the parser before it is used.
    pub const fn rehearsed(self) -> Self {
        Self { needs_rehearsal: true, ..self }
    }

    /// Sets the verifier that runs before nested ops are checked.
    pub const fn verify(self, hook: VerifyHook) -> Self {
        Self { verify: Some(hook), ..self }
    }

    /// Sets the verifier that runs after nested ops are checked.
    pub const fn verify_regions(self, hook: VerifyHook) -> Self {
        Self { verify_regions: Some(hook), ..self }
    }

    /// Sets the verifier that runs once every op of the enclosing symbol table is checked.
    pub const fn verify_symbols(self, hook: VerifyHook) -> Self {
        Self { verify_symbols: Some(hook), ..self }
    }

    /// Sets the source of default attributes. It runs once in a context.
    pub const fn defaults(self, hook: DraftHook) -> Self {
        Self { defaults: Some(hook), ..self }
    }

    /// Sets what builders run last, to infer result types.
    pub const fn complete(self, hook: DraftHook) -> Self {
        Self { complete: Some(hook), ..self }
    }

    /// In place of [`OpDef::complete`], has the one result get the type of this single operand.
    pub const fn result_like(self, operand: usize) -> Self {
        Self { result_like: Some(operand), ..self.complete(complete_like_operand) }
    }

    /// Sets the source of name hints.
    pub const fn names(self, hook: NamesHook) -> Self {
        Self { names: Some(hook), ..self }
    }

    /// Sets the source of memory effects.
    pub const fn effects(self, hook: EffectsHook) -> Self {
        Self { effects: Some(hook), ..self }
    }

    /// Sets the dispatcher of methods.
    pub const fn call(self, hook: CallHook) -> Self {
        Self { call: Some(hook), ..self }
    }

    /// Sets the dispatcher of named builders.
    pub const fn build(self, hook: BuildHook) -> Self {
        Self { build: Some(hook), ..self }
    }
}

fn complete_like_operand(cx: &Cx<'_>, draft: &mut Draft) -> Result<()> {
    let model = draft.kind().def(cx.context()).and_then(|def| def.result_like);
    if let Some(group) = model.filter(|_| !draft.has_result_types(0)) {
        draft.set_result_type(0, draft.operand_type(group as i64)?);
    }
    Ok(())
}
