//! Small pieces of English that explanations share. Code in a sentence stands between backticks.

use std::fmt::Display;

/// `1 rule`, `2 rules`.
pub fn count(number: usize, noun: &str) -> String {
    match (number, noun.strip_suffix('y').filter(|stem| !stem.ends_with('e'))) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{} {stem}ies", grouped(number)),
        (_, None) => format!("{} {noun}s", grouped(number)),
    }
}

/// `12,345`.
pub fn grouped(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// `a`, `a or b`, `a, b or c`.
pub fn series<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// The first few of `items` as code, and how many more there are.
pub fn sample<T: Display>(items: &[T]) -> String {
    const SHOWN: usize = 4;
    let more = (items.len() > SHOWN).then(|| format!("{} more", grouped(items.len() - SHOWN)));
    series(items.iter().take(SHOWN).map(|item| format!("`{item}`")).chain(more), "and")
}

/// Cuts `text` to about `most` characters. Mask it first: half a secret is no longer recognised.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// The one of `known` that `name` most likely misspells, if any is near.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |text: &str| text.to_lowercase().replace(['_', '-', ' '], "");
    let name = plain(name);
    let allowed = match name.len() {
        0..=3 => 0,
        4..=9 => 1,
        _ => 2,
    };
    // One edit adds or drops at most two of the letters used, which rules most candidates out cheaply.
    let letters =
        |text: &str| text.bytes().filter(u8::is_ascii_alphabetic).fold(0_u32, |set, letter| set | (1 << (letter & 31)));
    let own = letters(&name);
    known
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= allowed + 4)
        .filter(|candidate| (letters(candidate) ^ own).count_ones() as usize <= 2 * allowed)
        .map(|candidate| (strsim::osa_distance(&name, &plain(candidate)), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_series_read_as_english() {
        assert_eq!([count(1, "key"), count(2, "key"), count(1200, "entry")], ["1 key", "2 keys", "1,200 entries"]);
        assert_eq!(series(["a", "b", "c"], "or"), "a, b or c");
        assert_eq!(sample(&[1, 2, 3, 4, 5, 6]), "`1`, `2`, `3`, `4` and 2 more");
    }

    #[test]
    fn only_close_names_are_near() {
        let known = ["model", "outputStyle", "env", "deny"];
        assert_eq!(nearest("output_style", known), Some("outputStyle"));
        assert_eq!(nearest("modle", known), Some("model"));
        assert_eq!(nearest("end", known), None);
        assert_eq!(nearest("comment", known), None);
    }
}
