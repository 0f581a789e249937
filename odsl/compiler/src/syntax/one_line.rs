//! Source as messages quote it.

use super::tokens::{Sort, tokens};

/// `text` on one line, without its comments or what the formatter adds where it breaks a list. So a
/// message does not depend on how its rule is wrapped.
pub(crate) fn one_line(text: &str) -> String {
    let mut code = text.to_owned();
    for comment in tokens(text).filter(|token| token.sort == Sort::Comment) {
        code.replace_range(comment.start..comment.end(), &" ".repeat(comment.text.len()));
    }
    let (mut line, mut end, mut open_shapes) = (String::new(), 0, 0);
    for word in code.split_whitespace() {
        let start = end + code[end..].find(word).unwrap_or_default();
        let mut is_apart = !line.is_empty();
        if text.get(end..start).is_some_and(|gap| gap.contains('\n')) {
            let opens_shape = line.ends_with('<') && !line.ends_with(" <");
            let closes_shape = word.starts_with('>') && open_shapes > 0;
            open_shapes += i32::from(opens_shape) - i32::from(closes_shape);
            if word.starts_with([')', ']', '}']) && line.ends_with(',') {
                line.pop();
            }
            let is_in_brackets = line.ends_with(['(', '[']) || word.starts_with([')', ']']);
            is_apart &= !(is_in_brackets || opens_shape || closes_shape);
        }
        line.extend([if is_apart { " " } else { "" }, word]);
        end = start + word.len();
    }
    line
}
