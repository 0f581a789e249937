//! Ops, in generic form and through the hooks of their custom forms.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use super::ahead::Ahead;
use super::aliases::{Measurement, eat_top_level_definition};
use super::literals::{name, parse_unsigned};
use super::location::{parse_trailing_location, resolve_location};
use super::precedents::{self, Line, Precedents};
use super::regions::{leave_region, parse_region};
use super::resources::take_external_resources;
use super::scope::{Binding, Scopes};
use super::types::{parse_parenthesized_types, parse_result_types, parse_type};
use super::values::{
    check_all_defined, define, define_free_values, parse_value_name, resolve_operands,
};
use super::{DeferredLocation, Parser, Top, TrailingLocation};
use crate::base::bail;
use crate::base::intern::FastMap;
use crate::base::wording::counted;
use crate::context::dialect::{Traits, dialect_of};
use crate::hook::Cx;
use crate::ir::{Draft, Form};
use crate::text::OpSyntax;
use crate::text::token::{Token, TokenKind};
use crate::{Block, Ir, Location, Name, Op, OpKind, Result, Source, Type, TypeKind, Value};

/// Hardly any op takes fewer bytes of text.
const SHORTEST_OP: usize = 16;

impl Ir<'_> {
    /// Parses a file of MLIR text into a detached `builtin.module`, which is not verified yet.
    /// Unless the file is exactly one module, a module is put around its ops.
    ///
    /// # Errors
    /// The first fault in the text. What was read before it is unreachable, but takes memory until
    /// the `Ir` is dropped.
    pub fn parse(&mut self, source: Source<'_>) -> Result<Op> {
        self.parse_with(source, FreeValues::Refuse, Top::Module)
    }

    /// Like [`Ir::parse`], for a file of exactly one op of any kind. No module is put around it.
    ///
    /// # Errors
    /// The first fault in the text.
    pub fn parse_single(&mut self, source: Source<'_>) -> Result<Op> {
        self.parse_with(source, FreeValues::Refuse, Top::AnyOp)
    }

    /// Like [`Ir::parse`], for ops quoted out of their context. Values that are used but never
    /// defined take their types from their uses, and become the results of a
    /// `builtin.unrealized_conversion_cast` at the start of the module.
    ///
    /// # Errors
    /// The first fault in the text.
    pub fn parse_snippet(&mut self, source: Source<'_>) -> Result<Op> {
        self.parse_with(source, FreeValues::Define, Top::Module)
    }

    fn parse_with(&mut self, source: Source<'_>, free_values: FreeValues, top: Top) -> Result<Op> {
        let ctx = self.context();
        let whole_file = Location::file(ctx, Name::new(ctx, source.name), 0, 0);
        let parser = Parser::new(ctx, source);
        self.reserve(parser.lines.count().min(source.text.len() / SHORTEST_OP));
        OpParser::new(parser, self).parse_file(whole_file, free_values, top)
    }
}

/// What to do about values that are used but never defined.
#[derive(Clone, Copy)]
enum FreeValues {
    Refuse,
    Define,
}

/// Reads ops into an [`Ir`]. It dereferences to the [`Parser`] of tokens, types and attributes.
pub struct OpParser<'a, 'ctx> {
    pub(super) parser: Parser<'a>,
    pub(crate) ir: &'a mut Ir<'ctx>,
    pub(super) syntaxes: &'ctx [&'static OpSyntax],
    pub(super) scopes: Scopes<'a>,
    /// A block in no region, whose arguments stand in for values that are not defined yet.
    pub(super) stand_ins: Block,
    pub(super) default_dialect: &'static str,
    /// The locations of entry arguments that are named ahead of their region, by the name's offset.
    pub(super) argument_locations: FastMap<usize, TrailingLocation>,
    pub(super) deferred: Vec<(Located, DeferredLocation)>,
    pub(super) precedents: Precedents<'a>,
    /// Each open region needs its own, and their memory is worth keeping for the next.
    #[expect(clippy::vec_box, reason = "one moves in and out for every region")]
    pub(super) spare_cxs: Vec<Box<Cx<'ctx>>>,
}

/// Something that has a location.
#[derive(Clone, Copy)]
pub(super) enum Located {
    Op(Op),
    Argument(Value),
}

/// The names in front of an op's `=`, each with the number of results that it stands for.
type ResultNames = SmallVec<[(Token, u32); 2]>;

impl<'a, 'ctx> OpParser<'a, 'ctx> {
    pub(super) fn new(parser: Parser<'a>, ir: &'a mut Ir<'ctx>) -> Self {
        Self {
            scopes: Scopes::new(parser.text.len()),
            parser,
            syntaxes: ir.context().table(),
            stand_ins: ir.create_block(),
            ir,
            default_dialect: "builtin",
            argument_locations: FastMap::default(),
            deferred: Vec::new(),
            precedents: Precedents::default(),
            spare_cxs: Vec::new(),
        }
    }

    fn parse_file(&mut self, location: Location, free_values: FreeValues, top: Top) -> Result<Op> {
        let (wrapper, body) = self.ir.create_module(location);
        let mut cx = Cx::new(self.ir.context());
        self.scopes.enter_region();
        let mut ahead = Ahead::new(self);
        while !self.at(TokenKind::End) {
            self.parse_top_level_item(&mut cx, body)
                .map_err(|error| self.or_stray_character(error))?;
            ahead.read_on(self, body)?;
        }
        match free_values {
            FreeValues::Refuse => check_all_defined(self)?,
            FreeValues::Define => define_free_values(self, body)?,
        }
        for (located, alias) in std::mem::take(&mut self.deferred) {
            self.set_location(located, TrailingLocation::Known(resolve_location(self, alias)?));
        }
        leave_region(self)?;
        self.ir.erase_block(self.stand_ins)?;

        let module = top.choose(self.ir, wrapper, body)?;
        self.ir.external_resources.insert(module, take_external_resources(&mut self.parser));
        Ok(module)
    }

    fn parse_top_level_item(&mut self, cx: &mut Cx<'_>, body: Block) -> Result<()> {
        if !eat_top_level_definition(self)? {
            return self.parse_op(cx, body);
        }
        // The text of an unknown attribute may mention the new alias.
        self.precedents.forget();
        Ok(())
    }

    /// Parses one op, with the names of its results, and appends it to `block`.
    pub(super) fn parse_op(&mut self, cx: &mut Cx<'_>, block: Block) -> Result<()> {
        let mut names = ResultNames::new();
        // A precedent needs no token for the name of its op, so the usual `%name = ` is passed without one.
        let passed = self.lone_result_end();
        match passed {
            Some(_) => names.push((self.token, 1)),
            None if self.at(TokenKind::ValueId) => self.parse_result_names(&mut names)?,
            None => {}
        }
        let op =
            match precedents::follow(self, passed.map_or(self.token.start, |end| end + 1), block) {
                Some(op) => op,
                None => {
                    passed.inspect(|&end| self.seek(end));
                    self.parse_unnamed_op(cx, block)?
                }
            };
        if let Some(trailing) = parse_trailing_location(self)? {
            self.set_location(Located::Op(op), trailing);
        }
        self.bind_results(op, &names)
    }

    /// Parses an op from its name up to its location, and appends it to `block`.
    #[inline(never)]
    pub(super) fn parse_unnamed_op(&mut self, cx: &mut Cx<'_>, block: Block) -> Result<Op> {
        let (start, measurement) = (self.token.start, Measurement::start(self));
        let (ctx, location) = (self.ir.context(), self.location());
        let (kind, form) = match self.peek() {
            TokenKind::Word => (self.custom_kind(), Form::Grouped),
            TokenKind::String => (self.generic_kind(), Form::Generic),
            _ => return Err(self.expected("the name of an op")),
        };
        let kind = kind.map_err(|error| error.at(location))?;
        self.bump();

        let blame = |error| kind.blame(ctx, error, location);
        let mut draft = self.ir.start_draft(kind, location, form);
        match form {
            Form::Grouped => {
                self.parse_custom(cx, &mut draft).and_then(|()| draft.check_given_sizes(ctx))
            }
            Form::Generic => self.parse_generic(&mut draft),
        }
        .map_err(blame)?;
        let (cost, line) = (measurement.finish(self), Line::of(self, start, &draft));
        resolve_operands(self, &mut draft).map_err(blame)?;
        let op = self.ir.finish_draft(draft).map_err(blame)?;
        self.ir.link_op(op, block, None);
        if let Some(line) = line {
            precedents::set(self, &line, op, cost);
        }
        Ok(op)
    }

    /// The end of the `=`, if one name for a result is next, and a space follows.
    #[inline]
    fn lone_result_end(&self) -> Option<usize> {
        let end = self.equal_after(self.token).filter(|_| self.at(TokenKind::ValueId))?;
        (self.text.as_bytes().get(end) == Some(&b' ')).then_some(end)
    }

    fn parse_result_names(&mut self, names: &mut ResultNames) -> Result<()> {
        self.comma_separated(|parser| {
            let name = parser.expect(TokenKind::ValueId)?;
            let has_count = parser.eat(TokenKind::Colon);
            let count = if has_count { parse_unsigned(parser, "a number of results")? } else { 1 };
            if count == 0 {
                return Err(parser.error_at(name.start, "a group needs at least one result"));
            }
            names.push((name, count));
            Ok(())
        })?;
        self.expect(TokenKind::Equal).map(drop)
    }

    #[inline]
    fn bind_results(&mut self, op: Op, names: &[(Token, u32)]) -> Result<()> {
        if let (&[(name, 1)], &[first]) = (names, op.results(self.ir)) {
            return define(self, name.into(), Binding { first, count: 1 });
        }
        let Some((first, _)) = names.first() else { return Ok(()) };
        let named: u64 = names.iter().map(|&(_, count)| u64::from(count)).sum();
        let count = op.results(self.ir).len();
        if named != count as u64 {
            let (name, results) = (op.name(self.ir), counted(count, "result"));
            let verb = if named == 1 { "is" } else { "are" };
            let message = format!("'{name}' op has {results}, but {named} {verb} named");
            return Err(self.error_at(first.start, message));
        }
        let mut index = 0;
        for &(name, count) in names {
            define(self, name.into(), Binding { first: op.results(self.ir)[index], count })?;
            index += count as usize;
        }
        Ok(())
    }

    /// The op that the next word names.
    #[inline]
    fn custom_kind(&self) -> Result<OpKind> {
        let (ctx, word) = (self.context(), self.text(self.token));
        if let Some(kind) = self.find_kind(word) {
            return Ok(kind);
        }
        let name = match (word.contains('.'), self.default_dialect) {
            (true, _) => word,
            (false, "") => {
                bail!("the name of an op needs its dialect here, as in 'dialect.{word}'")
            }
            (false, dialect) => &format!("{dialect}.{word}"),
        };
        if ctx.dialect(dialect_of(name)).is_some() {
            OpKind::new(ctx, name)?;
        }
        bail!("the op '{name}' is not registered, so it can be read only in generic form")
    }

    /// The registered op that `word` names here, with or without its dialect.
    #[inline]
    pub(super) fn find_kind(&self, word: &str) -> Option<OpKind> {
        OpKind::find(self.context(), word).or_else(|| {
            let mut name = SmallVec::<[u8; 64]>::new();
            for part in [self.default_dialect, ".", word] {
                name.extend_from_slice(part.as_bytes());
            }
            OpKind::find(self.context(), str::from_utf8(&name).ok()?)
                .filter(|_| !word.contains('.'))
        })
    }

    /// The op that the next string names.
    #[inline]
    fn generic_kind(&self) -> Result<OpKind> {
        let (ctx, quoted) = (self.context(), self.text(self.token));
        if let Some(kind) = OpKind::find(ctx, &quoted[1..quoted.len() - 1]) {
            return Ok(kind);
        }
        // Escapes may spell a registered name too.
        let name = name(self, self.token);
        OpKind::find(ctx, name.as_str(ctx)).map_or_else(|| OpKind::unregistered(ctx, name), Ok)
    }

    #[inline]
    pub(super) fn parse_custom(&mut self, cx: &mut Cx<'_>, draft: &mut Draft) -> Result<()> {
        let Some(hook) = self.syntaxes.get(draft.kind.index()).and_then(|it| it.parse) else {
            bail!("has only the generic form");
        };
        cx.reset();
        hook(cx, self, draft)
    }

    /// Parses `(operands) [successors] <properties> (regions) {attributes} : type`.
    #[inline(never)]
    fn parse_generic(&mut self, draft: &mut Draft) -> Result<()> {
        let operands = &mut draft.operands[0];
        self.delimited(TokenKind::LParen, TokenKind::RParen, |parser| {
            parse_value_name(parser).map(|name| operands.extend([name.into()]))
        })?;
        if self.at(TokenKind::LSquare) {
            if draft
                .kind
                .info(self.context())
                .is_some_and(|info| !info.traits.intersects(Traits::TERMINATOR))
            {
                bail!("is not a terminator, so it cannot have successors");
            }
            self.parse_enclosed_list(TokenKind::RSquare, |parser| {
                parser.read_successor().map(|block| draft.successors[0].extend([block]))
            })?;
        }
        self.read_prop_dict(draft)?;
        if self.at(TokenKind::LParen) {
            self.parse_enclosed_list(TokenKind::RParen, |parser| {
                parse_region(parser, &[], &[]).map(|region| draft.regions[0].extend([region]))
            })?;
        }
        self.read_attr_dict(draft)?;
        self.expect(TokenKind::Colon)?;
        self.parse_signature(&mut draft.operand_types[0].items, &mut draft.result_types[0].items)
    }

    /// Parses the opening bracket that is next, one or more items with commas, and `close`.
    fn parse_enclosed_list(
        &mut self,
        close: TokenKind,
        mut item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.bump();
        item(self)?;
        while self.eat_separator() {
            item(self)?;
        }
        self.expect_closer(close)
    }

    /// Parses a function type, without interning it if it is written out.
    #[inline]
    fn parse_signature(&mut self, operands: &mut Vec<Type>, results: &mut Vec<Type>) -> Result<()> {
        if self.at(TokenKind::LParen) {
            parse_parenthesized_types(self, operands)?;
            self.expect(TokenKind::Arrow)?;
            return parse_result_types(self, results);
        }
        let start = self.token.start;
        let TypeKind::Function { inputs, results: outputs } =
            parse_type(self)?.kind(self.context())
        else {
            return Err(self.error_at(start, "the type of an op must be a function type"));
        };
        operands.extend_from_slice(inputs);
        results.extend_from_slice(outputs);
        Ok(())
    }

    pub(super) fn set_location(&mut self, located: Located, location: TrailingLocation) {
        match (location, located) {
            (TrailingLocation::Deferred(alias), _) => self.deferred.push((located, alias)),
            (TrailingLocation::Known(location), Located::Op(op)) => {
                self.ir.set_location(op, location)
            }
            (TrailingLocation::Known(location), Located::Argument(value)) => {
                self.ir.set_value_location(value, location);
            }
        }
    }
}

impl<'a> Deref for OpParser<'a, '_> {
    type Target = Parser<'a>;

    #[inline]
    fn deref(&self) -> &Parser<'a> {
        &self.parser
    }
}

impl DerefMut for OpParser<'_, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.parser
    }
}

impl std::fmt::Debug for OpParser<'_, '_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("OpParser").field("parser", &self.parser).finish_non_exhaustive()
    }
}
