//! Takes back needless line breaks of prettyplease. Only spaces and trailing
//! commas change. No literal spans lines, so the ends of a line are always code or a comment.

use super::layout::MAX_WIDTH;

/// How many lines an `if` takes whose branches have one each.
const CHOICE_LINES: usize = 5;

pub(super) fn tighten(formatted: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    // The lines that end with an open bracket.
    let mut open = Vec::new();
    for line in with_receivers_joined(formatted) {
        let is_code = !line.trim_start().starts_with("//");
        let (closes, opens) = (is_closer(&line), is_code && line.ends_with(['(', '[']));
        lines.push(line);
        if let Some(start) = closes.then(|| open.pop()).flatten() {
            let group = &lines[start..];
            let tighter = joined(group).map(|line| vec![line]).or_else(|| hugged(group));
            if let Some(tighter) = tighter.or_else(|| hugged(&with_slice_opened(group)?)) {
                lines.splice(start.., tighter);
            }
        }
        if let Some(start) = lines.len().checked_sub(CHOICE_LINES)
            && let Some(line) = joined_choice(&lines[start..])
        {
            lines.splice(start.., [line]);
        }
        if opens {
            open.push(lines.len() - 1);
        }
    }
    lines
}

/// Puts `.method(` back behind a lone `cx`, `parser` and the like.
fn with_receivers_joined(formatted: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    // The indentation of each call that was pulled up and whose arguments are still coming.
    let mut pulled: Vec<usize> = Vec::new();
    for line in formatted.lines() {
        let depth = indentation(line);
        pulled.retain(|&call| {
            depth > call || (depth == call && line[depth..].starts_with([')', '}']))
        });
        match lines.last_mut() {
            Some(last) if line[depth..].starts_with('.') && ends_with_receiver(last) => {
                last.push_str(&line[depth..]);
                pulled.push(depth);
            }
            _ => lines.push(line[depth.min(4 * pulled.len())..].to_owned()),
        }
    }
    lines
}

fn ends_with_receiver(line: &str) -> bool {
    let word = line.rsplit([' ', '(', '[', '!', '&']).next().unwrap_or(line);
    matches!(word, "cx" | "parser" | "printer" | "draft" | "params")
}

/// The group on one line, if it is a flat list and fits.
fn joined(group: &[String]) -> Option<String> {
    let [first, items @ .., last] = group else { return None };
    let is_flat =
        items.iter().all(|item| item.ends_with(',') && indentation(item) == indentation(&items[0]));
    let width = first.len() + items.iter().map(|it| it.trim_start().len() + 1).sum::<usize>();
    if !is_flat
        || items.is_empty()
        || width + last.trim_start().len() > MAX_WIDTH + 2
        || may_be_single_tuple(first, items.len())
    {
        return None;
    }
    let items: Vec<_> = items.iter().map(|item| item.trim_start()).collect();
    let items = items.join(" ");
    let is_plain = !items.contains("#[") && !items.starts_with("//");
    is_plain.then(|| {
        format!("{first}{}{}", items.strip_suffix(',').unwrap_or(&items), last.trim_start())
    })
}

/// `if a { b } else { c }` on one line, if the branches are values and it fits.
fn joined_choice(lines: &[String]) -> Option<String> {
    let [head, then, middle, otherwise, end] = lines else { return None };
    let is_choice = middle.trim_start() == "} else {"
        && [head, end].iter().all(|line| indentation(line) == indentation(middle))
        && !head.trim_start().starts_with(['}', ')', '{'])
        && !end.ends_with(['{', '(', '['])
        && [then, otherwise].iter().all(|line| !line.ends_with(';'));
    let rest = [then, middle, otherwise, end].map(|line| line.trim_start());
    is_choice.then(|| format!("{head} {}", rest.join(" "))).filter(|line| line.len() <= MAX_WIDTH)
}

/// The group with its brackets beside those of its last argument, if no other is long.
fn hugged(group: &[String]) -> Option<Vec<String>> {
    let [first, inner @ .., inner_last, last] = group else { return None };
    let depth = indentation(inner_last);
    let opener = inner.iter().position(|line| !line.ends_with(','))?;
    let (head, body) = inner.split_at(opener + 1);
    let is_one_group = inner[opener].ends_with(['(', '['])
        && is_closer(inner_last)
        && head.iter().all(|line| indentation(line) == depth)
        && body.iter().all(|line| indentation(line) > depth);
    let head: Vec<_> = head.iter().map(|line| line.trim_start()).collect();
    let opening = format!("{first}{}", head.join(" "));
    if !is_one_group || opening.len() > MAX_WIDTH || may_be_single_tuple(first, head.len()) {
        return None;
    }
    let (outer, closer) = (indentation(last), inner_last.trim_start());
    let closing = format!(
        "{}{}{}",
        &last[..outer],
        closer.strip_suffix(',').unwrap_or(closer),
        &last[outer..]
    );
    let body = body.iter().map(|line| line[depth.saturating_sub(outer)..].to_owned());
    Some([opening].into_iter().chain(body).chain([closing]).collect())
}

/// The group with the items of its last argument on a line of their own, if that is a slice.
fn with_slice_opened(group: &[String]) -> Option<Vec<String>> {
    let [head @ .., slice, last] = group else { return None };
    let (indent, slice) = slice.split_at(indentation(slice));
    let items = slice.strip_prefix("&[")?.strip_suffix("],").filter(|items| !items.is_empty())?;
    let opened = [format!("{indent}&["), format!("{indent}    {items},"), format!("{indent}],")];
    Some([head, &opened, std::slice::from_ref(last)].concat())
}

/// Whether the comma after the items might be what makes them a tuple.
fn may_be_single_tuple(opener: &str, items: usize) -> bool {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let before = opener.strip_suffix('(');
    items == 1 && before.is_some_and(|before| !before.ends_with(is_name))
}

fn is_closer(line: &str) -> bool {
    line.trim_start().starts_with([')', ']'])
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tight(text: &str) -> String {
        tighten(text).join("\n")
    }

    #[test]
    fn what_fits_goes_on_one_line() {
        assert_eq!(
            tight(
                "let a = cx\n    .f(\n        &[\n            1,\n        ],\n        2,\n    )?;"
            ),
            "let a = cx.f(&[1], 2)?;"
        );
    }

    #[test]
    fn a_long_last_argument_shares_its_brackets() {
        let item = "x".repeat(MAX_WIDTH);
        let loose = format!("f(\n    a,\n    &[\n        {item},\n    ],\n);");
        assert_eq!(tight(&loose), format!("f(a, &[\n    {item},\n]);"));
    }

    #[test]
    fn so_does_a_slice_that_only_fits_alone() {
        let items = ["x".repeat(MAX_WIDTH / 2), "y".repeat(MAX_WIDTH / 2 - 12)].join(", ");
        let loose = format!("call(\n    first,\n    &[{items}],\n);");
        assert_eq!(tight(&loose), format!("call(first, &[\n    {items},\n]);"));
    }

    #[test]
    fn a_choice_of_values_is_joined_and_one_of_statements_is_not() {
        let choice = |end| format!("if a {{\n    b(){end}\n}} else {{\n    c(){end}\n}}");
        assert_eq!(tight(&choice("")), "if a { b() } else { c() }");
        assert_eq!(tight(&choice(";")), choice(";"));
    }

    #[test]
    fn a_tuple_of_one_keeps_its_comma() {
        assert_eq!(tight("Ok((\n    a,\n))"), "Ok((\n    a,\n))");
    }
}
