//! The words of HTML, Word's XML and RTF, without the markup.

use mail_parser::decoders::html::add_html_token;

/// Whether a text that came with no media type is HTML or XML.
pub fn is_html(text: &str) -> bool {
    const SIGNS: [&str; 9] = [
        "<html", "<?xml", "<body", "<br>", "<br/", "<br /", "</p>", "</div>", "</pre>",
    ];
    text.match_indices('<')
        .any(|(at, _)| SIGNS.iter().any(|sign| starts_with(&text[at..], sign)))
}

fn starts_with(text: &str, prefix: &str) -> bool {
    let start = text.as_bytes().get(..prefix.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
}

/// mail-parser's own conversion runs the lines of `<div>`s together, and those are what Gmail writes.
pub fn html_to_text(mut html: &str) -> String {
    const BREAKS: [&str; 7] = ["br", "p", "div", "pre", "tr", "li", "w:p"];
    const LONGEST_ENTITY: usize = 34;
    let mut text = String::new();
    while let Some(at) = html.find(['<', '&']) {
        text.push_str(&html[..at]);
        html = &html[at..];
        let used = if let Some(entity) = html.strip_prefix('&') {
            let name = entity
                .bytes()
                .take(LONGEST_ENTITY)
                .take_while(|&b| b.is_ascii_alphanumeric() || b == b'#');
            let end = 1 + name.count();
            let end = end + usize::from(html[end..].starts_with(';'));
            add_html_token(&mut text, &html.as_bytes()[..end], false);
            end
        } else if let Some(end) = tag_len(html) {
            let name = html[1..end]
                .trim_start_matches('/')
                .split([' ', '\t', '\r', '\n', '/', '>'])
                .next();
            if name.is_some_and(|name| BREAKS.iter().any(|tag| tag.eq_ignore_ascii_case(name))) {
                text.push('\n');
            }
            end
        } else {
            text.push('<');
            1
        };
        html = &html[used..];
    }
    text + html
}

/// Plain text may pass for HTML, so what is not clearly a tag is kept: it might be the move.
fn tag_len(html: &str) -> Option<usize> {
    let inside = html
        .strip_prefix('<')
        .filter(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c)))?;
    let (tag, rest) = inside.split_at(inside.find(['<', '>'])?);
    (rest.starts_with('>') && !tag.contains("ADJUTANT")).then_some(tag.len() + 2)
}

/// TextEdit and WordPad save RTF unless told otherwise. Their font tables stay in the text, where
/// they do no harm.
pub fn rtf_to_text(mut rtf: &str) -> String {
    let mut text = String::new();
    while let Some(at) = rtf.find(['\\', '{', '}', '\r', '\n']) {
        text.push_str(&rtf[..at]);
        let is_control = rtf[at..].starts_with('\\');
        rtf = &rtf[at + 1..];
        if !is_control {
            continue;
        }
        let (word, rest) = split_while(rtf, |c| c.is_ascii_alphabetic());
        if word.is_empty() {
            let mut chars = rtf.chars();
            match chars.next() {
                // Two hex digits: a letter beyond ASCII, in a code page that we need not know.
                Some('\'') => drop(chars.nth(1)),
                Some(c @ ('\\' | '{' | '}' | '\r' | '\n')) => text.push(c),
                _ => {}
            }
            rtf = chars.as_str();
        } else {
            let (_, rest) = split_while(rest.strip_prefix('-').unwrap_or(rest), |c| {
                c.is_ascii_digit()
            });
            rtf = rest.strip_prefix(' ').unwrap_or(rest);
            if matches!(word, "par" | "line") {
                text.push('\n');
            }
        }
    }
    text + rtf
}

fn split_while(text: &str, wanted: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !wanted(c)).unwrap_or(text.len()))
}
