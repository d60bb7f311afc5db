//! Claude Code lets a command through without a rule only on a line that is plainly written.

/// False for a comment, a second line, an expansion, a here-document, and unquoted characters beyond the usual ones.
pub fn is_plainly_written(line: &str) -> bool {
    let (mut quote, mut previous) = (None, ' ');
    let mut characters = line.chars();
    while let Some(character) = characters.next() {
        let is_plain = match (quote, character) {
            (Some(open), _) if open == character => quote.take().is_some(),
            (Some('\''), _) => true,
            (Some(_), '\\') => characters.next().is_some_and(|escaped| !"$`".contains(escaped)),
            (Some(_), _) => !"$`".contains(character),
            (None, '\'' | '"') => quote.replace(character).is_none(),
            (None, '\\') => characters.next().is_some_and(|escaped| escaped.is_ascii_graphic()),
            (None, '~' | '#' | '=') => !" \t;&|<>".contains(previous),
            _ if matches!((previous, character), ('&', '>') | ('|', '&') | ('>', '|') | ('<', '<')) => false,
            _ => character.is_ascii_alphanumeric() || " \t-_./,:@%+^*?;&|<>".contains(character),
        };
        if !is_plain {
            return false;
        }
        previous = if character == '\\' { '_' } else { character };
    }
    previous != ';'
}
