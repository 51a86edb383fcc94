//! Names as people type them.

/// The letters and digits of a name in lower case, so that "16 WI-a" and "16 wi a" agree.
pub fn loose(name: &str) -> String {
    if !name.is_ascii() {
        return loose_chars(name).collect();
    }
    let mut loose = String::with_capacity(name.len());
    loose_ascii(name).for_each(|letter| loose.push(letter.into()));
    loose
}

/// Whether two names agree in their letters and digits, whatever the case.
#[inline]
pub fn same(a: &str, b: &str) -> bool {
    // A search through a list is mostly settled by first letters, and ends on an exact match.
    match (a.as_bytes().first(), b.as_bytes().first()) {
        (Some(x), Some(y))
            if !x.eq_ignore_ascii_case(y)
                && x.is_ascii_alphanumeric()
                && y.is_ascii_alphanumeric() =>
        {
            false
        }
        _ => a == b || same_throughout(a, b),
    }
}

fn same_throughout(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return loose_ascii(a).eq(loose_ascii(b));
    }
    loose_chars(a).eq(loose_chars(b))
}

/// Spares the Unicode tables, since a fold looks up names by the thousand.
fn loose_ascii(name: &str) -> impl Iterator<Item = u8> {
    let letters = name.bytes().filter(u8::is_ascii_alphanumeric);
    letters.map(|letter| letter.to_ascii_lowercase())
}

fn loose_chars(name: &str) -> impl Iterator<Item = char> {
    name.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
}

pub(crate) fn position<S: AsRef<str>>(
    name: &str,
    known: impl IntoIterator<Item = S>,
) -> Option<usize> {
    let mut known = known.into_iter();
    known.position(|known| same(known.as_ref(), name))
}

/// Up to three of `names` that `typed` may have meant, the likeliest first.
fn nearest<S: AsRef<str>>(typed: &str, names: impl IntoIterator<Item = S>) -> Vec<String> {
    /// Edit distance is quadratic, and nobody mistypes a longer name.
    const LONGEST: usize = 64;
    let typed: String = loose_chars(typed).take(LONGEST).collect();
    let mut near: Vec<(usize, String)> = Vec::new();
    for name in names {
        let key: String = loose_chars(name.as_ref()).take(LONGEST).collect();
        let distance = if typed.len() >= 3 && key.contains(&typed) {
            1
        } else {
            strsim::damerau_levenshtein(&typed, &key)
        };
        if distance <= 1 + typed.len() / 4 {
            near.push((distance, name.as_ref().to_owned()));
        }
    }
    near.sort();
    near.dedup();
    let best = near.first().map(|(distance, _)| *distance);
    near.into_iter()
        .filter(|(distance, _)| Some(*distance) == best)
        .take(3)
        .map(|(_, name)| name)
        .collect()
}

/// "did you mean …?", if anything is near.
pub fn did_you_mean<S: AsRef<str>>(
    typed: &str,
    names: impl IntoIterator<Item = S>,
) -> Option<String> {
    let near = nearest(typed, names);
    (!near.is_empty()).then(|| format!("did you mean `{}`?", near.join("` or `")))
}

/// Says that `name` is no `kind` of thing, and what it may have meant.
pub(crate) fn no_such<S: AsRef<str>>(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = S>,
) -> String {
    let hint = did_you_mean(name, known).map(|hint| format!("; {hint}"));
    format!("there is no {kind} `{name}`{}", hint.unwrap_or_default())
}

/// The first word of a line, and the rest of it.
pub fn first_word(line: &str) -> (&str, &str) {
    let line = trim(line);
    let plain = line.bytes().take_while(u8::is_ascii_graphic).count();
    let more = line[plain..].find(char::is_whitespace);
    let (word, rest) = line.split_at(more.map_or(line.len(), |more| plain + more));
    (word, rest.trim_start())
}

/// As `str::trim`, and quick where there is nothing to trim.
#[inline]
pub(crate) fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [] | [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => text,
        _ => text.trim(),
    }
}
