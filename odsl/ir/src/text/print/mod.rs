//! Writes MLIR text. This file has the printer's state and its methods for plain text.

mod affine;
mod alias;
mod attrs;
mod debug;
mod dense;
mod dialect;
mod display;
mod embedded;
mod labels;
mod location;
mod memo;
mod names;
mod op_parts;
mod opaque;
mod ops;
mod parallel;
mod primitives;
mod regions;
mod rehearsal;
mod repeats;
mod resources;
mod stencils;
mod types;
mod values;

use std::io;

use self::alias::{Aliased, Aliases};
pub(crate) use self::embedded::EmbeddedPrinter;
use self::memo::Memo;
pub use self::names::Names;
pub use self::ops::{OpPrinter, PrintOptions};
use self::resources::ResourceKeys;
use super::lexer::is_word;
use crate::base::intern::{FastMap, FastSet};
use crate::context::dialect::parametric::Identity;
use crate::context::number::hex;
use crate::{Attr, Context, Diagnostic, Name, Result};

/// How much text gathers before [`Printer::spill`] passes it on.
const SPILL_LEN: usize = 64 << 10;

/// How much text a printer [aside](Printer::aside) holds at most.
const MAX_ASIDE_LEN: usize = 4 << 20;

/// Where text goes from the buffer.
enum Sink<'a> {
    /// Nowhere: it stays.
    None,
    Writer(&'a mut dyn io::Write),
    /// To [`Printer::take_aside`], unless the printer has given up on it.
    Aside {
        has_given_up: bool,
    },
}

/// Writes text, types, attributes and locations into a buffer.
///
/// No method fails on the spot: the first error is kept for [`Printer::finish`].
pub struct Printer<'a> {
    ctx: &'a Context,
    out: Vec<u8>,
    sink: Sink<'a>,
    /// How many bytes have left the buffer.
    drained: usize,
    /// How many callers still mean to read or change what they have written.
    holds: u32,
    io_error: Option<io::Error>,
    hook_error: Option<Diagnostic>,
    aliases: Aliases<'a>,
    memo: Memo<'a>,
    /// The printed number of each distinct attribute, by its id.
    distinct: FastMap<u32, u64>,
    first_distinct: u64,
    /// By dialect, in the order in which they were first mentioned.
    resources: Vec<(Name, ResourceKeys)>,
    /// Whether a type or an attribute that would not be read back is an error.
    checks_syntax: bool,
    /// Those that were found to be read back.
    rehearsed: FastSet<Aliased<'a>>,
    /// In a rehearsal, the aliases that it has made up.
    stand_ins: Option<Vec<(String, Attr)>>,
    /// How many types and attributes of dialects are being written.
    open_params: u32,
    /// The named types whose text is being written.
    open_types: FastSet<Identity>,
    /// See [`PrintOptions::max_elements`].
    max_elements: Option<usize>,
}

impl<'a> Printer<'a> {
    /// A printer that keeps all its text, and uses no aliases until it has collected some.
    pub fn new(ctx: &'a Context) -> Self {
        Self {
            ctx,
            out: Vec::new(),
            sink: Sink::None,
            drained: 0,
            holds: 0,
            io_error: None,
            hook_error: None,
            aliases: Aliases::default(),
            memo: Memo::default(),
            distinct: FastMap::default(),
            first_distinct: 0,
            resources: Vec::new(),
            checks_syntax: false,
            rehearsed: FastSet::default(),
            stand_ins: None,
            open_params: 0,
            open_types: FastSet::default(),
            max_elements: None,
        }
    }

    /// A printer that passes its text on to `sink` as it goes.
    pub(crate) fn with_sink(ctx: &'a Context, sink: &'a mut dyn io::Write) -> Self {
        Self { sink: Sink::Writer(sink), checks_syntax: true, ..Self::new(ctx) }
    }

    /// A printer of text that another will [append](Self::append) to its own.
    fn aside(ctx: &'a Context) -> Self {
        Self { sink: Sink::Aside { has_given_up: false }, checks_syntax: true, ..Self::new(ctx) }
    }

    /// The text since the last call, if this printer could write all of it.
    fn take_aside(&mut self) -> Option<Vec<u8>> {
        let is_whole = !self.is_broken() && self.hook_error.is_none();
        let capacity = self.out.len();
        let text = std::mem::replace(&mut self.out, Vec::with_capacity(capacity));
        if !is_whole {
            (self.sink, self.hook_error) = (Sink::Aside { has_given_up: false }, None);
            // It may remember text that it did not finish.
            self.memo = Memo::default();
            self.rehearsed.clear();
        }
        is_whole.then_some(text)
    }

    /// Gives up if this printer is aside. Returns whether it is.
    fn give_up_if_aside(&mut self) -> bool {
        let Sink::Aside { has_given_up } = &mut self.sink else { return false };
        *has_given_up = true;
        true
    }

    fn append(&mut self, text: &[u8]) {
        self.out.extend_from_slice(text);
        self.spill();
    }

    /// The context.
    #[inline]
    pub fn context(&self) -> &'a Context {
        self.ctx
    }

    /// Flushes the sink, or returns the text if there is none.
    pub fn finish(mut self) -> io::Result<String> {
        self.drain();
        match (self.io_error, self.hook_error) {
            (Some(error), _) => Err(error),
            (_, Some(error)) => Err(io::Error::other(error)),
            _ => {
                if let Sink::Writer(sink) = self.sink {
                    sink.flush()?;
                }
                String::from_utf8(self.out).map_err(io::Error::other)
            }
        }
    }

    /// Passes the text on to the sink, if there is one and enough has gathered.
    #[inline]
    pub(crate) fn spill(&mut self) {
        if self.out.len() >= SPILL_LEN && self.holds == 0 {
            self.drain();
        }
    }

    fn drain(&mut self) {
        match &mut self.sink {
            _ if self.aliases.is_collecting() => {}
            Sink::Writer(_) if self.io_error.is_some() || self.hook_error.is_some() => {}
            Sink::Writer(sink) => self.io_error = sink.write_all(&self.out).err(),
            Sink::Aside { has_given_up } if self.out.len() > MAX_ASIDE_LEN => *has_given_up = true,
            Sink::Aside { .. } | Sink::None => return,
        }
        self.drained += self.out.len();
        self.out.clear();
    }

    fn written(&self) -> usize {
        self.drained + self.out.len()
    }

    /// Whether the text is lost anyway, so that there is no point in going on.
    #[inline]
    pub(crate) fn is_broken(&self) -> bool {
        self.io_error.is_some() || matches!(self.sink, Sink::Aside { has_given_up: true })
    }

    /// Starts text that stays in the buffer until [`Self::release`]. Returns where it starts.
    #[inline]
    pub(crate) fn hold(&mut self) -> usize {
        self.holds += 1;
        self.out.len()
    }

    /// Undoes [`Self::hold`].
    #[inline]
    pub(crate) fn release(&mut self) {
        self.holds -= 1;
    }

    /// The text that has not gone to the sink. It must stay UTF-8.
    #[inline]
    pub(crate) fn buffer(&mut self) -> &mut Vec<u8> {
        &mut self.out
    }

    /// Keeps the error of a hook.
    pub(crate) fn note(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.hook_error.get_or_insert(error);
        }
    }

    /// Writes `text` as it is.
    #[inline]
    pub fn write(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// Like [`Self::write`], for text whose length is not known until now, but is mostly too short
    /// to be worth a call of `memcpy`.
    #[inline]
    pub(crate) fn write_brief(&mut self, text: &str) {
        match *text.as_bytes() {
            [a] => self.out.push(a),
            [a, b] => self.out.extend_from_slice(&[a, b]),
            [a, b, c] => self.out.extend_from_slice(&[a, b, c]),
            _ => self.write(text),
        }
    }

    /// Writes an integer in decimal.
    #[inline]
    pub(crate) fn int(&mut self, value: i64) {
        self.decimal(value);
    }

    #[inline]
    pub(crate) fn decimal(&mut self, value: impl itoa::Integer) {
        self.write(itoa::Buffer::new().format(value));
    }

    /// Writes `%` and a number. There are so many, and they are so short, that it pays to write a
    /// fixed length and take back what is too much.
    #[inline(always)]
    fn numbered_value(&mut self, number: u32) {
        if let Ok(small @ ..100) = u8::try_from(number) {
            let [tens, ones] = [small / 10, small % 10].map(|digit| b'0' + digit);
            let end = self.out.len() + 2 + usize::from(small >= 10);
            self.out.extend_from_slice(&[b'%', if small >= 10 { tens } else { ones }, ones]);
            return self.out.truncate(end);
        }
        if number >= 10_000_000 {
            self.write("%");
            return self.decimal(number);
        }
        let (mut digits, mut len, mut rest) = (0_u64, 1, number);
        loop {
            digits = digits << 8 | u64::from(b'0' + (rest % 10) as u8);
            (len, rest) = (len + 1, rest / 10);
            if rest == 0 {
                break;
            }
        }
        let end = self.out.len() + len;
        self.out.extend_from_slice(&(digits << 8 | u64::from(b'%')).to_le_bytes());
        self.out.truncate(end);
    }

    /// Writes each of `items`, with commas between them.
    #[inline]
    pub(crate) fn comma_separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.write(", ");
            }
            print(self, item);
        }
    }

    /// Writes `bytes` in quotes, with escapes.
    pub(crate) fn string(&mut self, bytes: &[u8]) {
        self.out.push(b'"');
        for &byte in bytes {
            match byte {
                b'\\' => self.write(r"\\"),
                b' '..=b'~' if byte != b'"' => self.out.push(byte),
                _ => {
                    self.out.push(b'\\');
                    hex::encode(&[byte], &mut self.out);
                }
            }
        }
        self.out.push(b'"');
    }

    /// Writes `bytes`, in quotes unless they are a word.
    pub(crate) fn keyword_or_string(&mut self, bytes: &[u8]) {
        if is_word(bytes) { self.out.extend_from_slice(bytes) } else { self.string(bytes) }
    }

    /// Writes `@name`.
    pub(crate) fn symbol_name(&mut self, name: Name) {
        self.write("@");
        self.keyword_or_string(name.as_bytes(self.ctx));
    }

    /// Writes large data as hexadecimal digits, without ever holding all of them.
    fn hex_digits(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(SPILL_LEN / 2) {
            if self.is_broken() {
                break;
            }
            hex::encode(chunk, &mut self.out);
            self.spill();
        }
    }
}

impl std::fmt::Debug for Printer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Printer").finish_non_exhaustive()
    }
}
