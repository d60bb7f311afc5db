//! One word of a command: its text, and the expansions in it that Claude Code can or cannot see through.

use std::sync::LazyLock;

use brush_parser::ParserOptions;
use brush_parser::word::{WordPiece, WordPieceWithSource};
use regex::Regex;

use super::shell::{Limit, Script};

/// The shell sets these, and Claude Code accepts them between quotes, beside other text.
const SHELL_VARIABLES: [&str; 6] = ["$USER", "$PATH", "$PWD", "$SHELL", "$?", "$$"];

/// `"$(cat <<'EOF' … EOF)"`, the usual way to pass a commit message.
static QUOTED_MESSAGE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?s)^"\$\(cat <<'[A-Za-z_]+'\n.*\n[A-Za-z_]+\n *\)"$"#).expect("a valid pattern"));

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Word {
    /// As typed.
    pub raw: String,
    /// Without its quotes. An expansion stays as typed.
    pub text: String,
    pub is_literal: bool,
    pub has_glob: bool,
    /// Its text starts with a `~` that stands for the home folder.
    pub starts_at_home: bool,
    /// What stands between it and the word before, unless that is one space.
    pub odd_gap: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Position {
    /// The program or its first argument.
    Leading,
    Later,
    /// The value of a variable, or the items of a loop.
    Value,
}

#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    None,
    Alone,
    BesideText,
}

impl Word {
    pub fn literal(text: &str) -> Self {
        Self { raw: text.to_owned(), text: text.to_owned(), is_literal: true, ..Self::default() }
    }
}

/// A value that is one word and means the same with or without quotes.
pub fn is_simple(value: &str) -> bool {
    !value.is_empty() && value.chars().all(|c| c.is_ascii_alphanumeric() || "_./:-".contains(c))
}

/// Text in braces that the shell would multiply, or that holds a quote.
pub fn has_active_braces(text: &str, marks: &[&str]) -> bool {
    let mut insides = text.split('{').skip(1).map(|rest| rest.split('}').next().unwrap_or(rest));
    insides.any(|inside| marks.iter().any(|mark| inside.contains(mark)))
}

impl Script {
    pub(super) fn word(&mut self, raw: &str, position: Position) -> Word {
        let mut word = Word { text: String::new(), ..Word::literal(raw) };
        if position == Position::Later && raw.starts_with("\"$(cat <<") && QUOTED_MESSAGE.is_match(raw) {
            return Word { is_literal: false, ..Word::literal(raw) };
        }
        match brush_parser::word::parse(raw, &ParserOptions::default()) {
            Ok(pieces) => self.pieces(&pieces, Quoting::None, position, &mut word),
            Err(_) => self.meet(Limit::Unmodelled, "a word that does not parse"),
        }
        let hides_a_comment = word.text.split('\n').skip(1).any(|line| line.trim_start().starts_with('#'));
        if hides_a_comment || (raw.starts_with('=') && raw[1..].starts_with(char::is_alphabetic)) {
            self.meet(Limit::TooComplex, "text that another shell would read differently");
        }
        if !word.is_literal {
            word.text = word.raw.replace('"', "");
        }
        word
    }

    fn pieces(&mut self, pieces: &[WordPieceWithSource], quoting: Quoting, position: Position, word: &mut Word) {
        for piece in pieces {
            let source = word.raw.get(piece.start_index..piece.end_index).unwrap_or_default().to_owned();
            match &piece.piece {
                WordPiece::Text(text) => {
                    if quoting == Quoting::None {
                        word.has_glob |= text.contains(['*', '?', '[']) && !matches!(text.as_str(), "[" | "[[");
                        if text.contains('{') && has_active_braces(&word.raw, &[",", "..", "\"", "'"]) {
                            self.meet(Limit::TooComplex, "a brace expansion");
                        }
                    }
                    word.text += text;
                }
                WordPiece::SingleQuotedText(text) => word.text += text,
                WordPiece::EscapeSequence(escape) if escape == "\\ " && quoting == Quoting::None => {
                    self.meet(Limit::TooComplex, "an escaped space");
                    word.text.push(' ');
                }
                WordPiece::EscapeSequence(escape) => word.text += escape.strip_prefix('\\').unwrap_or(escape),
                WordPiece::DoubleQuotedSequence(inner) => {
                    let has_text = inner.iter().any(|piece| matches!(piece.piece, WordPiece::Text(_)));
                    self.pieces(inner, if has_text { Quoting::BesideText } else { Quoting::Alone }, position, word);
                }
                WordPiece::TildeExpansion(_) => {
                    word.starts_at_home = word.text.is_empty();
                    word.text += &source;
                }
                WordPiece::ParameterExpansion(_) if source == "$HOME" && word.text.is_empty() => {
                    word.starts_at_home = true;
                    word.text.push('~');
                }
                WordPiece::ParameterExpansion(_) if self.value_of(&source).is_some_and(is_simple) => {
                    word.text += self.value_of(&source).unwrap_or_default();
                    self.meet(Limit::AlwaysAsks, "a variable that it sets itself");
                }
                other => {
                    word.is_literal = false;
                    self.expansion(other, &source, quoting, position);
                }
            }
        }
    }

    /// What the script has set `$NAME` to, as typed.
    fn value_of(&self, expansion: &str) -> Option<&str> {
        self.variables.get(expansion.strip_prefix('$')?).map(String::as_str)
    }

    fn expansion(&mut self, piece: &WordPiece, source: &str, quoting: Quoting, position: Position) {
        let is_beside_text = quoting == Quoting::BesideText;
        match piece {
            WordPiece::CommandSubstitution(inner) | WordPiece::BackquotedCommandSubstitution(inner) => {
                let is_understood = if position == Position::Value { quoting == Quoting::None } else { is_beside_text };
                if !is_understood {
                    self.meet(Limit::TooComplex, "a command substitution that could become any argument");
                }
                self.program(inner);
            }
            WordPiece::ArithmeticExpression(_) if !source.contains(char::is_alphabetic) => {}
            _ if source == "$HOME" || (is_beside_text && SHELL_VARIABLES.contains(&source)) => {}
            _ if is_beside_text && self.value_of(source).is_some_and(|value| value.contains("$(")) => {}
            _ => self.meet(Limit::TooComplex, "an expansion whose value is not known"),
        }
    }
}
