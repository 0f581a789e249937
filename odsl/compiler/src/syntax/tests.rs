//! The shapes of trees. The wording of errors is pinned in `tests/ui`.

use super::ast::*;
use super::parse;
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Span};

fn try_file(text: &str) -> (Option<File>, Vec<Diagnostic>) {
    let mut diagnostics = Vec::new();
    (parse(FileId(0), text, &mut diagnostics), diagnostics)
}

#[track_caller]
fn file(text: &str) -> File {
    let (file, diagnostics) = try_file(text);
    assert_eq!(diagnostics, [], "in {text}");
    file.unwrap()
}

fn constant(expr: &str) -> String {
    format!("library a; const X = {expr};")
}

#[track_caller]
fn expr(text: &str) -> Expr {
    match file(&constant(text)).items.remove(0).kind {
        ItemKind::Const { value, .. } => value,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn members(text: &str) -> Vec<Member> {
    match file(&format!("dialect a; op b {{ {text} }}")).items.remove(0).kind {
        ItemKind::Definition(definition) => definition.members,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn format(text: &str) -> Vec<Element> {
    match members(&format!("syntax {text};")).remove(0).kind {
        MemberKind::Syntax(elements) => elements,
        other => panic!("{other:?}"),
    }
}

/// The debug form of a tree, without its spans.
pub(super) fn shape(tree: impl std::fmt::Debug) -> String {
    let text = format!("{tree:?}");
    let pieces = text.split("Span {").enumerate();
    pieces.map(|(i, piece)| if i == 0 { piece } else { piece.split_once('}').unwrap().1 }).collect()
}

fn at(text: &str, span: Span) -> &str {
    &text[span.start as usize..span.end as usize]
}

#[test]
fn expressions_group_as_their_parenthesised_forms() {
    for (bare, explicit) in [
        ("a + b * c - d", "(a + (b * c)) - d"),
        ("a implies b implies c or d and e", "a implies (b implies (c or (d and e)))"),
        ("not a == b and c", "(not (a == b)) and c"),
        ("a not in b", "not (a in b)"),
        ("a is not b | c", "not (a is (b | c))"),
        ("A & not B | C where d", "((A & (not B)) | C) where d"),
        ("i32 in 1..=n + 1", "i32 in (1..=(n + 1))"),
        ("a ?? b ?? c < d", "(a ?? (b ?? c)) < d"),
        ("a | b ^ c & d << e ++ f", "a | (b ^ (c & (d << (e ++ f))))"),
        ("-a.b(c)[d] * e", "(-(((a.b)(c))[d])) * e"),
        ("x as d.op ?? y", "(x as d.op) ?? y"),
        ("t.0.1", "(t.0).1"),
        ("all(a for a in b if c)", "all([a for a in b if c])"),
        ("tensor<?x4xf32>", "tensor<(?) x (4) x (f32)>"),
        ("tensor<0x4xf32>", "tensor<0 x 4 x f32>"),
        ("memref<*xf32 | i8>", "memref<* x (f32 | i8)>"),
        ("tensor<..s x .. x vector<2 x x>>", "tensor<..(s) x .. x (vector<2 x (x)>)>"),
        ("[0x1_f, 0b101, 1_000, 0xffff_ffff_ffff_ffff,]", "[31, 5, 1000, 18446744073709551615]"),
        ("[1e-3, 2.5E+1]", "[0.001, 25.0]"),
        ("! llvm . ptr ? ? a + + b", "!llvm.ptr ?? a ++ b"),
        (r#""\x41\u{42}{{""#, r#""AB{{""#),
        ("\"a \\\r\n   b\"", r#""a b""#),
    ] {
        assert_eq!(shape(expr(bare)), shape(expr(explicit)), "{bare}");
    }
}

#[test]
fn slices_differ_from_indices() {
    for (text, has_from, has_to) in
        [("x[a..b]", true, true), ("x[a + 1..]", true, false), ("x[..b]", false, true)]
    {
        let ExprKind::Slice { from, to, .. } = expr(text).kind else { panic!("{text}") };
        assert_eq!((from.is_some(), to.is_some()), (has_from, has_to), "{text}");
    }
}

#[test]
fn a_block_has_a_tail_unless_it_ends_in_a_semicolon() {
    for (text, count, has_tail) in [
        ("{ let a = 1; a }", 1, true),
        ("{ if a { b; } match c { _ => { d } [e] => f } }", 1, true),
        ("{ if a { b } else { c }; }", 1, false),
        ("{ table }", 0, true),
        ("{ table a => b { c => d; } }", 1, false),
        ("{ for a in b { require c; } }", 1, false),
    ] {
        let ExprKind::Block { stmts, tail } = expr(text).kind else { panic!("{text}") };
        assert_eq!((stmts.len(), tail.is_some()), (count, has_tail), "{text}");
    }
}

#[test]
fn holes_have_spans_in_the_file() {
    let text = r#""é {f(\"}}\", 1)} b""#;
    let ExprKind::Text(Text { pieces, .. }) = expr(text).kind else { panic!() };
    let [Piece::Text(before), Piece::Hole(hole), Piece::Text(after)] = &pieces[..] else {
        panic!()
    };
    assert_eq!(
        (&**before, at(&constant(text), hole.span), &**after),
        ("é ", r#"f(\"}}\", 1)"#, " b")
    );
}

#[test]
fn no_word_is_reserved_as_a_field() {
    for word in ["type", "match", "if", "in", "not", "for", "table", "build", "fold", "vector"] {
        let text = format!("attr {word}: i32; require x.{word} == r#{word}; syntax ${word};");
        let plain = "attr zzz: i32; require x.zzz == zzz; syntax $zzz;";
        assert_eq!(shape(members(&text)), shape(members(plain)).replace("zzz", word));
    }
    for word in ["type", "in", "and", "table", "build", "fold", "vector", "name"] {
        assert_eq!(shape(expr(&format!("f({word}) + {word}"))).matches("Name(").count(), 3);
    }
}

#[test]
fn formats_have_one_tree_for_each_spelling() {
    for (one, other) in [
        ("attr - dict - with - keyword $ x", "attr-dict-with-keyword $x"),
        ("functional - type ( operands , results , )", "functional-type(operands, results)"),
        ("for a in $x ($a | \"b\")", "for a in $x (($a | \"b\"))"),
    ] {
        assert_eq!(shape(format(one)), shape(format(other)), "{one}");
    }
    let [dict, group] = &format(r#"attr-dict ("a" $x^)?"#)[..] else { panic!() };
    assert!(matches!(dict.kind, ElementKind::Word(_)));
    let ElementKind::Group { alternatives, optional: true } = &group.kind else { panic!() };
    assert_eq!(alternatives[0].iter().map(|it| it.anchor).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_format_argument_is_an_element_only_around_a_place() {
    let text = r#"F("a", $b, results, ref(type($c)), g("d"), type(e), operands(f), "g" ++ h)"#;
    let ElementKind::Call(_, args) = format(text).remove(0).kind else { panic!() };
    let are_elements: Vec<_> =
        args.iter().map(|arg| matches!(arg, FormatArg::Element(_))).collect();
    assert_eq!(are_elements, [true, true, true, true, false, false, false, false]);
}

#[test]
fn every_list_may_end_in_a_comma() {
    for text in [
        "op a: B, C~ { attr d: i8; } op e: F~;",
        "class A(b: int, c: (int, int~)~): D(e, f = g~)~ { var H, I~: dim; }",
        "enum A { b, c~ } flags D { e = 1~ }",
        "extern syntax A(b: int~) = c::d, c::e~;",
        "const A = [b, (c, d~), [e for (e, f~) in g~], h(i for i in j if k~)~];",
        "const A = match b { c => d, e => { f }~ };",
        r#"op a { hide "b", "c"~; allow d, e-f~; available G, H~; }"#,
        "op a { table b, c~ => d, e~ { f, g~ => h, i~; j~ => k~ } }",
        r#"syntax A = for b in $c, d in type($e~)~ sep "," (F($b, "g"~)) for h in $i~ ($h);"#,
        "instruction a: B, C~ { mnemonic d, e~; } target f: G~ {}",
    ] {
        let tree = |comma| shape(file(&format!("dialect z; {}", text.replace('~', comma))));
        assert_eq!(tree(","), tree(""), "{text}");
    }
}

#[test]
fn docs_attach_across_other_comments() {
    let text =
        "/// Top.\r\ndialect a; /* x /* y */ */\r\n///  Two\r\n//// no\r\n///\r\nop b;// end";
    let file = file(text);
    let lines = |docs: &Docs| docs.iter().map(|line| at(text, line.span)).collect::<Vec<_>>();
    assert_eq!(lines(&file.header.docs), ["Top."]);
    assert_eq!(lines(&file.items[0].docs), [" Two", ""]);
    assert_eq!(at(text, file.items[0].span), "op b;");
}

#[test]
fn good_members_and_items_survive_bad_ones() {
    let (file, errors) = try_file("dialect a; op b { attr c i8; attr d: i8; 1 2 } const e; op f;");
    let items = file.unwrap().items;
    let ItemKind::Definition(first) = &items[0].kind else { panic!() };
    assert_eq!((errors.len(), items.len(), first.members.len()), (3, 2, 1));
}

const NESTINGS: [(&str, &str); 11] = [
    ("(", ")"),
    ("[", "]"),
    ("f(a = ", ")"),
    ("x[", "..]"),
    ("vector<1 x ", ">"),
    ("tensor<..", " x a>"),
    ("if ", " {}"),
    ("{ table(", ") }"),
    ("{ require (", "); }"),
    ("match a { _ => { ", " } }"),
    ("fold a = ", " for a in a {}"),
];

fn nested((open, close): (&str, &str), depth: usize, core: &str) -> String {
    constant(&format!("{}{core}{}", open.repeat(depth), close.repeat(depth)))
}

/// With backtracking over nested parts, these would not end.
#[test]
fn nesting_within_the_limit_is_read_or_refused_in_one_go() {
    for nesting in NESTINGS {
        let depth = 64 / nesting.0.matches(['(', '{']).count().max(1);
        assert_eq!(file(&nested(nesting, depth, "a")).items.len(), 1);
        assert_eq!(try_file(&nested(nesting, depth, "a $")).1.len(), 1, "{nesting:?}");
    }
}

#[test]
fn deep_text_is_refused() {
    let chains = [("a + ", ""), ("not ", ""), ("-", ""), ("", ".b"), ("if a {} else ", "")];
    let nestings = NESTINGS.map(|nesting| (nesting, 65));
    for (nesting, depth) in nestings.into_iter().chain(chains.map(|chain| (chain, 258))) {
        for depth in [depth, 20_000] {
            let (_, errors) = try_file(&nested(nesting, depth, "{}"));
            let codes: Vec<_> = errors.iter().map(|error| error.code).collect();
            assert_eq!(codes, ["too-deep"], "{nesting:?} {depth} times");
        }
    }
}

/// Cuts and splices a file that uses the whole grammar.
#[test]
fn damaged_text_gives_errors_in_bounds() {
    let text = include_str!("sample.odsl");
    assert!(file(text).items.len() > 15);
    let scraps = ["", ";", "\"", "{", ")", "é", "\\", "<", "///", " if ", "`", "$", "=>", "()"];
    for (index, (cut, removed)) in text.char_indices().enumerate().step_by(7) {
        let scrap = scraps[index % 13 + index % 2];
        let damaged = format!("{}{scrap}{}", &text[..cut], &text[cut + removed.len_utf8()..]);
        let (file, errors) = try_file(&damaged);
        assert!(file.is_some() || !errors.is_empty());
        for error in errors {
            assert!(damaged.get(error.span.start as usize..error.span.end as usize).is_some());
        }
    }
}
