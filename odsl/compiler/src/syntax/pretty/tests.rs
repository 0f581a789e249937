//! What formatting must never do. The style itself is pinned in `tests/fmt`.

use std::fs;

use fastrand::Rng;

use crate::source::FileId;
use crate::syntax::tests::shape;
use crate::syntax::{format, parse};

const SAMPLE: &str = include_str!("../sample.odsl");
const STYLE: &str = include_str!("../../../tests/fmt/style.odsl");

/// The strings, comments, words and other characters of `text`, found without the scanner.
fn lexemes(text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let is_word_char = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let mut ends = (2..=rest.len()).filter(|&end| rest.is_char_boundary(end));
        let length = match first {
            '/' if rest.starts_with("//") => rest.find(['\r', '\n']),
            '/' if rest.starts_with("/*") => ends.find(|&end| {
                rest[..end].matches("/*").count() == rest[..end].matches("*/").count()
            }),
            '"' => ends.find(|&end| {
                let inside = rest[..end].strip_suffix('"');
                inside.is_some_and(|it| (it.len() - it.trim_end_matches('\\').len()) % 2 == 0)
            }),
            _ if is_word_char(first) => rest.find(|c| !is_word_char(c)),
            _ => Some(first.len_utf8()),
        };
        let (lexeme, later) = rest.split_at(length.unwrap_or(rest.len()));
        found.push(lexeme);
        rest = later.trim_start();
    }
    found
}

fn is_comment(lexeme: &str) -> bool {
    lexeme.starts_with("//") || lexeme.starts_with("/*")
}

/// The comments of `text`, each with how much code comes before it, and that code. Separators are
/// left to the comparison of trees.
fn contents(text: &str) -> (Vec<(usize, String)>, String) {
    let (mut comments, mut code) = (Vec::new(), String::new());
    for lexeme in lexemes(&text.replace("\r\n", "\n")) {
        match lexeme {
            "," | ";" => {}
            _ if is_comment(lexeme) => comments.push((code.len(), lexeme.trim_end().to_owned())),
            _ => code.push_str(lexeme),
        }
    }
    (comments, code)
}

/// All that the checker gets from `text`, but for positions and the spacing of affine maps.
fn tree(text: &str) -> String {
    let shape = shape(parse(FileId(0), text, &mut Vec::new()));
    let mut pieces = shape.split("AffineMap(\"");
    let start = pieces.next().unwrap().to_owned();
    pieces.fold(start, |tree, piece| {
        let (map, rest) = piece.split_once('"').unwrap();
        tree + &map.replace(' ', "") + rest
    })
}

#[track_caller]
fn format_faithfully(text: &str) -> String {
    let formatted = format(FileId(0), text).unwrap_or_else(|errors| panic!("{errors:?}\n{text}"));
    assert!(contents(&formatted) == contents(text), "tokens changed:\n{text}\n{formatted}");
    assert!(tree(&formatted) == tree(text), "the tree changed:\n{text}\n{formatted}");
    let again = format(FileId(0), &formatted).unwrap();
    snapbox::assert_data_eq!(again, snapbox::Data::text(&formatted).raw());
    formatted
}

/// The text of every file of the repository.
fn corpus() -> Vec<String> {
    let folders = ["../../defs", "../../macros", "../../odsl", "../../tests"];
    let files = folders.into_iter().flat_map(|folder| crate::files_in(folder).unwrap());
    files.filter_map(|path| fs::read_to_string(path).ok()).collect()
}

/// Puts something from `gaps` at one in `rarity` of the places where white space may stand.
fn scramble(text: &str, rng: &mut Rng, rarity: u32, gaps: &[&str]) -> String {
    let (mut scrambled, mut end, mut previous) = (String::new(), 0, "");
    for lexeme in lexemes(text) {
        let start = lexeme.as_ptr().addr() - text.as_ptr().addr();
        let space = &text[end..start];
        let is_lone = |it: &str| it.len() == 1 && "()[]{},;$".contains(it);
        let may_part = !space.is_empty() || is_lone(previous) || is_lone(lexeme);
        if may_part && !previous.starts_with("//") && rng.u32(..rarity) == 0 {
            scrambled.push_str(rng.choice(gaps).unwrap());
        } else {
            scrambled.push_str(space);
        }
        scrambled.push_str(lexeme);
        (end, previous) = (start + lexeme.len(), lexeme);
    }
    scrambled
}

#[rustfmt::skip]
const GAPS: &[&str] = &[
    " ", "\t", "\n", "\n\n\n", "\r\n  ",
    " // after \n", "\n// above\n", "\n\n// apart\n\n", " /// doc  \n", "\n//// rule\n",
    " /* inline */ ", " /* last */\n", "\n/* first */", " /* two\n  lines */", " /* a */ /* b */ // c\n",
];

#[test]
fn the_files_of_the_repository_keep_their_meaning() {
    let corpus = corpus();
    assert!(corpus.len() > 100);
    // A file that comes back as it was has nothing to prove.
    for text in corpus.iter().filter(|&text| format(FileId(0), text).is_ok_and(|it| it != *text)) {
        format_faithfully(text);
    }
}

#[test]
fn comments_and_white_space_may_stand_between_any_tokens() {
    let mut rng = Rng::with_seed(1);
    for rarity in [1, 2, 5, 20, 50] {
        for text in [SAMPLE, STYLE].repeat(2) {
            format_faithfully(&scramble(text, &mut rng, rarity, GAPS));
        }
    }
    let corpus = corpus();
    let chosen = rng.choose_multiple(&corpus, 20);
    for text in chosen.into_iter().filter(|text| format(FileId(0), text).is_ok()) {
        format_faithfully(&scramble(text, &mut rng, 12, GAPS));
    }
}

/// Each turn moves the margin by a column, so every choice of a break is met on both of its sides.
#[test]
fn long_lines_settle_in_one_go() {
    let mut rng = Rng::with_seed(2);
    let one_line = scramble(STYLE, &mut rng, 1, &[" "]);
    for extra in 0..24 {
        format_faithfully(&one_line.replace("value", &format!("value{}", "e".repeat(extra))));
    }
}

#[test]
fn spaces_and_tabs_leave_no_trace() {
    let mut rng = Rng::with_seed(3);
    let plain = format_faithfully(&scramble(SAMPLE, &mut rng, 1, &[" "]));
    for _ in 0..5 {
        assert_eq!(format_faithfully(&scramble(SAMPLE, &mut rng, 1, &[" ", "\t", "    "])), plain);
    }
}

#[test]
fn tokens_that_would_merge_stay_apart() {
    for expr in ["1 .0", "a - -b", "a / /**/ b", "a ? ? ?", "(a,)", "x[a as b..]", "a + + b"] {
        format_faithfully(&format!("library a; const X = {expr};"));
    }
}

#[test]
fn the_deepest_text_is_formatted_in_one_go() {
    for (open, close) in [("(", ")"), ("f(a, ", ")"), ("{ table a => b { c => ", " } }")] {
        let depth = 60 / open.matches(['(', '{']).count();
        format_faithfully(&format!(
            "library a; const X = {}a{};",
            open.repeat(depth),
            close.repeat(depth)
        ));
    }
}
