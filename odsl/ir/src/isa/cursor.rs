//! The tokens and the constant expressions of assembly.

/// How deep parentheses and signs may nest in an expression.
const MAX_DEPTH: usize = 64;

/// From the loosest to the tightest, as in the GNU assembler.
const OPERATORS: [&[&str]; 3] = [&["+", "-"], &["|", "^", "&"], &["*", "/", "%", "<<", ">>"]];

/// A place in one line of text. Copying it is how the parser backtracks.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Number {
    Int(i64),
    Float(f64),
}

/// Why there is no number.
#[derive(Clone, Copy)]
pub(super) enum NoNumber {
    /// Something else stands here.
    Other,
    Invalid(&'static str),
}

fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.')
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// Where the next token starts.
    pub(super) fn offset(&self) -> usize {
        self.text.len() - self.rest().len()
    }

    fn rest(&self) -> &'a str {
        self.text[self.at..].trim_ascii_start()
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.rest().is_empty()
    }

    /// The word that comes next, or else one character.
    pub(super) fn peek(&self) -> &'a str {
        let rest = self.rest();
        match rest.find(|c| !is_word_char(c)) {
            Some(0) => &rest[..rest.ceil_char_boundary(1)],
            end => &rest[..end.unwrap_or(rest.len())],
        }
    }

    pub(super) fn token(&mut self) -> &'a str {
        let token = self.peek();
        self.at = self.offset() + token.len();
        token
    }

    /// Passes the tokens of `text`, with any spaces between them, or else stays where it is.
    pub(super) fn eat(&mut self, text: &str) -> bool {
        let (mut ahead, mut wanted) = (*self, Cursor::new(text));
        while !wanted.is_at_end() {
            if wanted.rest().as_bytes().first() != ahead.rest().as_bytes().first()
                || wanted.token() != ahead.token()
            {
                return false;
            }
        }
        *self = ahead;
        true
    }

    /// Passes a comma if a `]` follows it.
    pub(super) fn eat_trailing_comma(&mut self) -> bool {
        let mut ahead = *self;
        ahead.eat(",]") && self.eat(",")
    }

    /// Passes `prefix` and the number of a register: `r7`, `r[7]`, or the range of one `r[7:7]`.
    pub(super) fn register(&mut self, prefix: &str) -> Result<i64, NoNumber> {
        let after = self.rest().strip_prefix(prefix).ok_or(NoNumber::Other)?;
        self.at = self.text.len() - after.len();
        if after.starts_with(|c: char| c.is_ascii_digit()) {
            let digits = self.token();
            let is_number = digits.bytes().all(|byte| byte.is_ascii_digit());
            return is_number.then(|| digits.parse().unwrap_or(i64::MAX)).ok_or(NoNumber::Other);
        }
        if !self.eat("[") {
            return Err(NoNumber::Other);
        }
        let first = self.int()?;
        if self.eat(":") && self.int()? != first {
            return Err(NoNumber::Invalid("expected one register, not a range of them"));
        }
        self.eat("]").then_some(first).ok_or(NoNumber::Invalid("this register lacks its `]`"))
    }

    pub(super) fn number(&mut self) -> Result<Number, NoNumber> {
        match self.float() {
            Some(value) => Ok(Number::Float(value)),
            None => self.int().map(Number::Int),
        }
    }

    fn float(&mut self) -> Option<f64> {
        let mut ahead = *self;
        let is_negative = ahead.eat("-");
        let (start, token) = (ahead.offset(), ahead.token());
        let is_float = token.starts_with(|c: char| c.is_ascii_digit() || c == '.')
            && token.contains(['.', 'e', 'E'])
            && !token.contains(['x', 'X']);
        if !is_float {
            return None;
        }
        if token.ends_with(['e', 'E']) && (ahead.eat("-") || ahead.eat("+")) {
            ahead.token();
        }
        let value: f64 = self.text[start..ahead.at].parse().ok()?;
        *self = ahead;
        Some(if is_negative { -value } else { value })
    }

    /// An expression over 64-bit integers, which wrap around.
    pub(super) fn int(&mut self) -> Result<i64, NoNumber> {
        self.binary(0, 0)
    }

    fn binary(&mut self, level: usize, depth: usize) -> Result<i64, NoNumber> {
        let Some(operators) = OPERATORS.get(level) else { return self.unary(depth) };
        let mut left = self.binary(level + 1, depth)?;
        while let Some(operator) = operators.iter().find(|&&it| self.rest().starts_with(it)) {
            let mut ahead = Self { at: self.offset() + operator.len(), ..*self };
            match ahead.binary(level + 1, depth) {
                // The symbol belongs to the instruction's own syntax.
                Err(NoNumber::Other) if depth == 0 => break,
                right => left = apply(operator, left, right?)?,
            }
            *self = ahead;
        }
        Ok(left)
    }

    fn unary(&mut self, depth: usize) -> Result<i64, NoNumber> {
        if depth > MAX_DEPTH {
            return Err(NoNumber::Invalid("this expression nests too deeply"));
        }
        match self.token() {
            "-" => self.unary(depth + 1).map(i64::wrapping_neg),
            "+" => self.unary(depth + 1),
            "~" => self.unary(depth + 1).map(|value| !value),
            "(" => {
                let value = self.binary(0, depth + 1)?;
                self.eat(")").then_some(value).ok_or(NoNumber::Invalid("this lacks a `)`"))
            }
            token => integer(token),
        }
    }
}

/// A token as an integer: decimal, or after `0x`, `0b` or `0` hexadecimal, binary or octal.
pub(super) fn integer(token: &str) -> Result<i64, NoNumber> {
    let (digits, radix) = match token.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&token[2..], 16),
        [b'0', b'b' | b'B', ..] => (&token[2..], 2),
        [b'0', ..] => (token, 8),
        [b'1'..=b'9', ..] => (token, 10),
        _ => return Err(NoNumber::Other),
    };
    let value = u64::from_str_radix(digits, radix);
    value.map(u64::cast_signed).or(Err(NoNumber::Invalid("this is no integer of at most 64 bits")))
}

fn apply(operator: &str, left: i64, right: i64) -> Result<i64, NoNumber> {
    Ok(match operator {
        "/" | "%" if right == 0 => return Err(NoNumber::Invalid("this divides by zero")),
        "<<" | ">>" if !(0..64).contains(&right) => {
            return Err(NoNumber::Invalid("a shift must be by 0 to 63 bits"));
        }
        "+" => left.wrapping_add(right),
        "-" => left.wrapping_sub(right),
        "|" => left | right,
        "^" => left ^ right,
        "&" => left & right,
        "*" => left.wrapping_mul(right),
        "/" => left.wrapping_div(right),
        "%" => left.wrapping_rem(right),
        "<<" => left << right,
        _ => (left.cast_unsigned() >> right).cast_signed(),
    })
}
