// Just enough of odsl to colour it: tokens, brackets, and how a statement starts. No word is
// reserved, so a word of these lists is a keyword only in its place and before an operand.

const MODIFIERS = [
  "default", "extend", "extern", "hook", "intrinsic", "loose", "open", "partial", "supply",
];

/** The words that declare a name, by the node that the name gets. */
const DECLARING = {
  field_name: [
    "attr", "bits", "modifier", "operand", "option", "param", "region", "result", "successor",
  ],
  function_name: ["builder", "fn", "pass", "rule"],
  module_name: ["dialect", "import", "library"],
  type_name: [
    "attribute", "class", "constraint", "datatype", "encoding", "enum", "feature", "flags",
    "instruction", "interface", "op", "registers", "target", "trait", "type", "view",
  ],
};

/** The other words that start a statement. */
const STARTING = [
  "alias", "allow", "available", "bytecode", "cache", "comment", "const", "constants", "convert",
  "effect", "generic", "hide", "illegal", "inexact", "infer", "legal", "let", "means", "mnemonic",
  "name", "poison", "retype", "set", "table", "terminator", "undefined", "unfolded", "var",
  "version", "width",
];

/** The words that may stand anywhere in one. */
const INSIDE = ["at", "build", "called", "fold", "note", "of", "on", "sep", "sized"];

const ESCAPE = /\\(x[0-9a-fA-F]{2}|u\{[0-9a-fA-F]+\}|\r?\n|.)/;
const HOLE_TEXT = choice(/[^{}"\\\n]/, ESCAPE);

/** A token of a string or a comment, in which `//` and `/*` start nothing. */
const inner = (rule) => token.immediate(prec(2, rule));

const keyword = ($, ...words) => alias(words.length > 1 ? choice(...words) : words[0], $.keyword);

module.exports = grammar({
  name: "odsl",

  word: ($) => $._identifier,
  extras: ($) => [/\s/, $.doc_comment, $.line_comment, $.block_comment],

  rules: {
    source_file: ($) => optional($._statements),
    block: ($) => seq("{", optional($._statements), "}"),
    _statements: ($) => choice(seq(repeat1($._ended), optional($.statement)), $.statement),

    _ended: ($) =>
      choice(
        seq(optional($.statement), choice(";", $.block)),
        prec(2, seq(keyword($, "bytecode", "means"), $.block)),
      ),

    // It runs up to the next semicolon or brace.
    statement: ($) => choice(seq(choice($._opening, $._part), repeat($._part)), $.format),

    format: ($) => prec(2, seq(optional($._modifier), keyword($, "syntax"), repeat($._part))),

    _opening: ($) =>
      prec(2, choice(
        seq(optional($._modifier), $._declaration),
        seq(choice($._modifier, keyword($, ...STARTING)), $._operand),
        seq(keyword($, "verify"), keyword($, "regions", "symbols")),
        keyword($, "require"),
      )),

    _modifier: ($) => prec(2, keyword($, ...MODIFIERS)),

    _declaration: ($) =>
      choice(...Object.entries(DECLARING).map(([node, words]) =>
        prec(2, seq(keyword($, ...words), choice(alias($._declared, $[node]), $.string))))),

    // Ops are often called `and` and `or`.
    _declared: ($) => prec.right(3, seq(choice($._word, "and", "or"), repeat($._member))),

    _part: ($) =>
      choice($._operand, $.connective, $.operator, $.mark, $.member, $.method_call, $._inside),
    _inside: ($) => prec(1, seq(keyword($, ...INSIDE), choice($.word, $.path, $.call, $.string))),
    _operand: ($) =>
      choice($.word, $.path, $.call, $.group, $.field, $.defined, $.number, $.string),

    group: ($) =>
      choice(seq("(", repeat($._nested), ")"), seq("[", repeat($._nested), "]")),
    _nested: ($) => choice($._part, $.block),

    path: ($) => prec.right(4, seq($.word, repeat1($.member))),
    call: ($) => prec(4, seq(choice($.word, $.path), $.arguments)),
    method_call: ($) => prec(4, seq($.member, $.arguments)),
    arguments: ($) => seq(alias(token.immediate("("), "("), repeat($._nested), ")"),

    connective: () => choice("and", "as", "implies", "in", "is", "or", "where"),

    word: ($) => $._word,
    _word: ($) =>
      choice(
        $._identifier, "verify",
        ...MODIFIERS, ...Object.values(DECLARING).flat(), ...STARTING, ...INSIDE,
      ),

    // Directives and passes have dashes in their names.
    _identifier: () => /(r#)?[A-Za-z_]\w*(-[A-Za-z_]\w*)*/,
    member: ($) => $._member,
    _member: () => /\.(r#)?\w+/,
    field: () => /\$(r#)?\w+/,
    defined: () => /[!#](r#)?\w+(\.(r#)?\w+)*/,
    number: () => /0x[0-9a-fA-F_]+|0b[01_]+|\d[\d_]*(\.\d[\d_]*)?([eE][+-]?\d+)?/,
    operator: () => /->|=>|\.\.=?|[=!<>]=|[-+*\/%&|^?=<>@]/,
    mark: () => /[,:.$]/,

    string: ($) =>
      seq('"', repeat(choice(inner(/[^"\\{}\n]+|[{}]/), $.escape, $.interpolation)), inner('"')),
    escape: () => inner(choice(ESCAPE, "{{", "}}")),

    // One token, so that a brace with no partner, as in a format's "{", stays text.
    interpolation: () =>
      inner(seq("{", HOLE_TEXT, repeat(choice(HOLE_TEXT, seq("{", repeat(HOLE_TEXT), "}"))), "}")),

    doc_comment: () => /\/\/\/([^\/\n].*)?/,
    line_comment: () => /\/\/.*/,
    block_comment: ($) => seq("/*", repeat($._commented), inner("*/")),
    _commented: ($) =>
      choice(inner(/[^*\/]+|[*\/]/), seq(inner("/*"), repeat($._commented), inner("*/"))),
  },
});
