//! Reads the functions of a long block on several threads.
//!
//! The text is cut where a line starts as the next op's does. That is a guess, and so is that a part
//! needs nothing from those before it. Each part is read into an [`Ir`] of its own, and counts only
//! if it starts just where the last one ended and has kept to itself. From the first that does
//! not, the parser goes on alone, so every error is the one that it would find by itself.

use std::ops::ControlFlow;

use memchr::memmem::Finder;

use super::aliases::{Cost, Measurement, afford};
use super::ops::Located;
use super::{DeferredLocation, OpParser, Parser};
use crate::hook::Cx;
use crate::ir::parallel::map_in_order;
use crate::text::token::TokenKind;
use crate::{Block, Ir, Result};

/// The least length of a part.
const PART_LEN: usize = 64 << 10;

/// Decides when threads read on in one block.
pub(super) struct Ahead {
    /// The offset from which they are tried next.
    next_try: usize,
    /// How much the parser reads alone before that. It doubles with each try that gains little.
    pause: usize,
}

/// The ops that a worker has read.
struct Part<'ctx> {
    ir: Ir<'ctx>,
    body: Block,
    stand_ins: Block,
    deferred: Vec<(Located, DeferredLocation)>,
    cost: Cost,
    /// Where its first token starts, and where its last one ends.
    start: usize,
    end: usize,
}

impl Ahead {
    #[inline]
    pub(super) fn new(parser: &Parser<'_>) -> Self {
        let has_threads = parser.ctx.threads().get() > 1 && !parser.is_ahead;
        let next_try = if has_threads { parser.token.start + PART_LEN } else { usize::MAX };
        Self { next_try, pause: PART_LEN }
    }

    /// Comes after each op of `block`, and may append many more.
    #[inline]
    pub(super) fn read_on(&mut self, parser: &mut OpParser<'_, '_>, block: Block) -> Result<()> {
        let start = parser.token.start;
        if start >= self.next_try {
            read_parts(parser, block)?;
            let is_paying = parser.token.start - start > 8 * PART_LEN;
            self.pause = if is_paying { PART_LEN } else { 2 * self.pause };
            self.next_try = parser.token.start + self.pause;
        }
        Ok(())
    }
}

#[inline(never)]
fn read_parts<'a>(parser: &mut OpParser<'a, '_>, block: Block) -> Result<()> {
    let (ctx, text, first) = (parser.ir.context(), parser.parser.text, parser.token);
    let line_end = text[..first.start].trim_end_matches([' ', '\t']);
    let is_promising = line_end.ends_with('\n')
        && matches!(first.kind, TokenKind::Word | TokenKind::String)
        && block.last_op(parser.ir).is_some_and(|op| op.is_unit(parser.ir));
    if !is_promising || !parser.scopes.has_no_values() || parser.ir.has_listeners() {
        return Ok(());
    }
    let (lead, default_dialect) = (first.start + 1 - line_end.len(), parser.default_dialect);
    let line_start = Finder::new(&text[first.start - lead..first.end]);
    let mut next = Some(first.start);
    let cut = |parser: &mut OpParser<'a, '_>| {
        let start = next?;
        let rest = text.as_bytes().get(start + PART_LEN..).unwrap_or_default();
        next = line_start.find(rest).map(|offset| start + PART_LEN + offset + lead);
        let end = next.unwrap_or(text.len());
        // A parser looks a little past its last op, and must not run far if the cut is wrong.
        Some((parser.fork(start..text.floor_char_boundary(end + PART_LEN)), end))
    };
    let start = || |(parser, end)| Part::read(Ir::new(ctx), parser, end, default_dialect);
    map_in_order(ctx, parser, cut, start, |parser, part| match part {
        Some(part) if part.start == parser.token.start && afford(parser, part.cost) => {
            part.append(parser, block);
            ControlFlow::Continue(())
        }
        _ => ControlFlow::Break(()),
    })
}

impl<'ctx> Part<'ctx> {
    /// Reads ops up to the offset `end`, or to something that is no op.
    fn read(
        mut ir: Ir<'ctx>,
        parser: Parser<'_>,
        end: usize,
        default_dialect: &'static str,
    ) -> Option<Self> {
        use TokenKind::{String, Word};
        let (start, body, mut cx) = (parser.token.start, ir.create_block(), Cx::new(ir.context()));
        ir.reserve(PART_LEN / 24);
        let mut parser = OpParser::new(parser, &mut ir);
        parser.default_dialect = default_dialect;
        parser.scopes.enter_region();
        let measurement = Measurement::start(&mut parser);
        while parser.token.start < end && matches!(parser.peek(), Word | String) {
            parser.parse_op(&mut cx, body).ok()?;
        }
        let is_apart = parser.scopes.has_no_values()
            && parser.scopes.blocks().is_empty()
            && !parser.has_numbered_anything();
        if !is_apart || parser.token.start == start || parser.token.start > end {
            return None;
        }
        let (cost, end) = (measurement.finish(&mut parser), parser.previous_end);
        let OpParser { stand_ins, deferred, .. } = parser;
        ir.is_intact().then_some(Self { ir, body, stand_ins, deferred, cost, start, end })
    }

    fn append(self, parser: &mut OpParser<'_, 'ctx>, block: Block) {
        let ir = &mut *parser.ir;
        let shift = ir.absorb(self.ir);
        let spare = [self.body, self.stand_ins].map(|it| shift.block(it));
        ir.move_ops_from(spare[0].first_op(ir), block, None);
        ir.erase_blocks(&spare).expect("nothing uses them");
        let shifted = |located| match located {
            Located::Op(op) => Located::Op(shift.op(op)),
            Located::Argument(value) => Located::Argument(shift.value(value)),
        };
        parser.deferred.extend(self.deferred.into_iter().map(|it| (shifted(it.0), it.1)));
        parser.seek(self.end);
    }
}
