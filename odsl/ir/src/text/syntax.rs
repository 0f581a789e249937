//! The hooks through which dialects read and write their own text.

use super::parse::{OpParser, Parser};
use super::print::{Names, OpPrinter, Printer};
use crate::context::dialect::parametric::{ParametricId, Params};
use crate::hook::Cx;
use crate::ir::Draft;
use crate::{Context, Op, Result, Value};

/// Parses what follows the op's name.
pub(crate) type ParseHook = fn(&Cx<'_>, &mut OpParser<'_, '_>, &mut Draft) -> Result<()>;

/// Prints what follows the name of a valid op.
pub(crate) type PrintHook = fn(&Cx<'_>, &mut OpPrinter<'_, '_>, Op) -> Result<()>;

/// Fills in a draft as the parser would from the text of a valid op. It fails if the parser would.
pub(crate) type ReplayHook = fn(&Cx<'_>, &mut Draft, Op) -> Result<()>;

/// Gives the operands of the terminator that the parser adds after these ops. The draft is that of
/// the op whose region is being read.
pub(crate) type TerminatorHook =
    for<'a> fn(&'a Cx<'_>, &mut Draft, &'a [Op]) -> Result<&'a [Value]>;

/// Suggests names for results and entry arguments.
pub(crate) type NamesHook = fn(&Cx<'_>, Op, &mut Names) -> Result<()>;

/// Parses what follows the mnemonic.
pub(crate) type ParseParamsHook = fn(&Cx<'_>, &mut Parser<'_>, &mut Params) -> Result<()>;

/// Prints what follows the mnemonic.
pub(crate) type PrintParamsHook = fn(&Cx<'_>, &mut Printer<'_>, &Params) -> Result<()>;

/// The custom form of an op.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OpSyntax {
    pub(crate) parse: Option<ParseHook>,
    pub(crate) print: Option<PrintHook>,
    pub(crate) replay: Option<ReplayHook>,
    pub(crate) needs_rehearsal: bool,
    /// A bit for each slot whose string the custom form writes without its type.
    pub(crate) bare_strings: u64,
    pub(crate) names: Option<NamesHook>,
    pub(crate) terminator_operands: Option<TerminatorHook>,
}

impl OpSyntax {
    pub(crate) const NONE: Self = Self {
        parse: None,
        print: None,
        replay: None,
        needs_rehearsal: false,
        bare_strings: 0,
        names: None,
        terminator_operands: None,
    };
}

/// What follows the mnemonic of a type or an attribute.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ParametricSyntax {
    pub(crate) parse: Option<ParseParamsHook>,
    pub(crate) print: Option<PrintParamsHook>,
    pub(crate) needs_rehearsal: bool,
    /// The name of a `Named` type needs no quotes.
    pub(crate) has_bare_name: bool,
}

impl ParametricSyntax {
    pub(crate) const NONE: Self =
        Self { parse: None, print: None, needs_rehearsal: false, has_bare_name: false };

    pub(super) fn of(ctx: &Context, id: ParametricId) -> &'static Self {
        ctx.table()[id.index()]
    }
}
