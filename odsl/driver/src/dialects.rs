//! Registers dialects when they turn out to be needed.

use odsl_ir::__private::bytecode_dialects;
use odsl_ir::{Context, is_bytecode};

use crate::failure::Failure;

/// Adds a dialect, and those that it needs, to a context.
pub type Register = fn(&mut Context) -> odsl_ir::Result<()>;

/// When a dialect that a tool offers is registered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Load {
    /// At the start.
    Always,
    /// If a pass is to run, which may create its ops, or else if the input names it.
    ForPasses,
    /// If the input names it.
    WhenNamed,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Offer {
    pub(crate) name: &'static str,
    pub(crate) register: Register,
    pub(crate) load: Load,
}

/// The dialects that are offered, and not registered yet.
#[derive(Default)]
pub(crate) struct Pending(pub(crate) Vec<Offer>);

impl Pending {
    /// Registers those that `is_needed` picks.
    pub(crate) fn register(
        &mut self,
        ctx: &mut Context,
        is_needed: impl Fn(&Offer) -> bool,
    ) -> Result<(), Failure> {
        for Offer { name, register, .. } in self.0.extract_if(.., |offer| is_needed(offer)) {
            register(ctx)
                .map_err(|error| Failure::Call(format!("cannot register '{name}': {error}")))?;
        }
        Ok(())
    }

    /// Registers those that text or bytecode may name.
    pub(crate) fn register_named(
        &mut self,
        ctx: &mut Context,
        input: &[u8],
    ) -> Result<(), Failure> {
        if self.0.is_empty() {
            return Ok(());
        }
        let mut absent = Absent::new(self.0.iter().map(|offer| offer.name).collect());
        absent.scan(input);
        if is_bytecode(input) {
            bytecode_dialects(ctx, input).iter().for_each(|name| absent.remove(name.as_bytes(ctx)));
        } else if escapes_a_name(input) {
            absent.names.clear();
        }
        self.register(ctx, |offer| !absent.names.contains(&offer.name))
    }
}

/// The names that an input has not shown yet.
struct Absent {
    names: Vec<&'static str>,
    /// By the last two bytes of a name, a bit for its length. This rules out most words at once.
    lengths: [[u16; 32]; 32],
}

impl Absent {
    fn new(names: Vec<&'static str>) -> Self {
        let mut lengths = [[0; 32]; 32];
        for name in &names {
            let (row, column) = ending(name.as_bytes());
            lengths[row][column] |= length_bit(name.as_bytes());
        }
        Self { names, lengths }
    }

    /// The name of a dialect stands before `.` in ops, types, attributes and keys, or before `<`.
    fn scan(&mut self, text: &[u8]) {
        // Short words that were looked at, each with the bytes in front. The same few keep coming.
        let mut seen = [None; 32];
        for end in memchr::memchr2_iter(b'.', b'<', text) {
            let (row, column) = ending(&text[..end]);
            let tail = text[..end].last_chunk::<8>().copied();
            if self.lengths[row][column] != 0 && (tail.is_none() || seen[column] != tail) {
                let length = text[..end].iter().rev().take_while(|&&byte| is_in_name(byte)).count();
                let word = &text[end - length..end];
                seen[column] = tail.filter(|tail| length < tail.len());
                if self.lengths[row][column] & length_bit(word) != 0 {
                    self.remove(word);
                }
            }
        }
    }

    fn remove(&mut self, word: &[u8]) {
        if let Some(position) = self.names.iter().position(|name| name.as_bytes() == word) {
            self.names.swap_remove(position);
            *self = Self::new(std::mem::take(&mut self.names));
        }
    }
}

fn ending(word: &[u8]) -> (usize, usize) {
    match *word {
        [.., before, last] if is_in_name(before) => {
            (usize::from(before) % 32, usize::from(last) % 32)
        }
        [.., last] => (0, usize::from(last) % 32),
        [] => (0, 0),
    }
}

fn length_bit(word: &[u8]) -> u16 {
    1 << (word.len() % 16)
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Whether an escape in a string spells a part of a name, which hides that from the scan.
fn escapes_a_name(text: &[u8]) -> bool {
    let digits = memchr::memchr_iter(b'\\', text).filter_map(|at| text.get(at + 1..at + 3));
    let mut bytes = digits.filter_map(|it| u8::from_str_radix(str::from_utf8(it).ok()?, 16).ok());
    bytes.any(|byte| is_in_name(byte) || byte == b'.')
}

#[cfg(test)]
mod tests {
    use super::{Absent, escapes_a_name};

    fn absent_from(text: &str) -> Vec<&'static str> {
        let mut absent = Absent::new(vec!["acc", "sparse_tensor", "tensor", "x"]);
        absent.scan(text.as_bytes());
        absent.names.sort_unstable();
        absent.names
    }

    #[test]
    fn a_name_counts_only_whole_and_before_a_dot_or_a_bracket() {
        assert_eq!(absent_from("%acc = sparse_tensor.new tacc.y"), ["acc", "tensor", "x"]);
        assert_eq!(absent_from("x.y #acc<z>"), ["sparse_tensor", "tensor"]);
    }

    #[test]
    fn an_escaped_letter_could_be_in_any_name() {
        assert!(escapes_a_name(br#""\61cc.wait""#));
        assert!(!escapes_a_name(br#""line\0A\22""#));
    }
}
