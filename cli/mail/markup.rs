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

/// Drops the tags, and with them the layout. Plain text may pass for HTML, so what is not clearly a
/// tag is kept: it might be the move.
///
/// A converter that builds a tree will not do: html2text takes gigabytes over 16 kB of open tags.
pub fn html_to_text(html: &str) -> String {
    let is_tag = |tag: &str| {
        tag.starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c))
            && !tag.contains("ADJUTANT")
    };
    let mut text = String::with_capacity(html.len());
    for (count, piece) in html.split('<').enumerate() {
        match piece.split_once('>') {
            Some((tag, words)) if count > 0 && is_tag(tag) => push_unescaped(&mut text, words),
            _ => push_unescaped(&mut text, piece),
        }
    }
    text
}

/// Adds words, with each entity such as `&lt;` as the character that it stands for.
pub fn push_unescaped(text: &mut String, words: &str) {
    for piece in words.split_inclusive(';') {
        let (plain, entity) = piece.split_at(piece.rfind('&').unwrap_or(piece.len()));
        text.push_str(plain);
        add_html_token(text, entity.as_bytes(), false);
    }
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
