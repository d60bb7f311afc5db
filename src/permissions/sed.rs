//! The two kinds of `sed` script that Claude Code knows to be harmless.

/// `5p`, `1,5p` or several of them.
pub fn prints_lines(script: &str) -> bool {
    let is_range = |range: &str| range.chars().all(|character| character.is_ascii_digit() || character == ',');
    script.split(';').all(|command| command.strip_suffix('p').is_some_and(is_range))
}

/// One `s/old/new/` with plain flags.
pub fn substitutes(script: &str) -> bool {
    let are_plain = |flags: &str| flags.chars().all(|flag| flag.is_ascii_digit() || "gpiImM".contains(flag));
    matches!(script.split('/').collect::<Vec<_>>()[..], ["s", _, _, flags] if are_plain(flags))
        && !script.contains(['$', ';'])
}
