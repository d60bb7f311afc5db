//! A command line taken apart by a real shell parser, into the simple commands that rules are matched against.

use brush_parser::ast::{
    self, CommandPrefixOrSuffixItem as Item, CompoundCommand, IoFileRedirectKind, IoFileRedirectTarget, IoRedirect,
};
use brush_parser::word::{WordPiece, WordPieceWithSource};
use brush_parser::{Parser, ParserOptions};

use super::Access;

/// Claude Code does not analyse longer commands either.
const MAX_COMMAND_CHARACTERS: usize = 10_000;
/// The parser backtracks, so its time grows fast with nesting.
const MAX_NESTING: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    /// As typed.
    pub raw: String,
    /// Without its quotes; as typed where it holds an expansion.
    pub text: String,
    pub is_literal: bool,
    pub has_glob: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Part {
    /// Leading `NAME=value` words.
    pub assignments: Vec<String>,
    pub words: Vec<Word>,
    pub redirects: Vec<(Access, Word)>,
    /// It stands inside a subshell, a loop or a substitution.
    pub is_nested: bool,
}

#[derive(Debug, Default)]
pub struct Script {
    pub parts: Vec<Part>,
    pub has_pipe: bool,
    /// What in it only Claude Code's own analysis can judge: "a subshell".
    pub opaque: Option<&'static str>,
    depth: usize,
}

pub fn parse(command: &str) -> Script {
    let mut script = Script::default();
    let depths = command.chars().scan(0_usize, |depth, character| {
        *depth =
            (*depth + usize::from("({[".contains(character))).saturating_sub(usize::from(")}]".contains(character)));
        Some(*depth)
    });
    let blocks = command.split_whitespace().filter(|word| matches!(*word, "do" | "then" | "case")).count();
    if command.chars().count() > MAX_COMMAND_CHARACTERS || depths.max().unwrap_or(0).max(blocks / 4) > MAX_NESTING {
        script.opaque = Some("more text or nesting than Precedent analyses");
    } else {
        script.program(command);
    }
    script
}

impl Script {
    fn cannot_judge(&mut self, what: &'static str) {
        self.opaque.get_or_insert(what);
    }

    fn program(&mut self, text: &str) {
        match Parser::new(text.as_bytes(), &ParserOptions::default()).parse_program() {
            Ok(program) => program.complete_commands.iter().for_each(|list| self.list(list)),
            Err(_) => self.cannot_judge("syntax that does not parse"),
        }
    }

    fn nested(&mut self, what: &'static str, visit: impl FnOnce(&mut Self)) {
        self.cannot_judge(what);
        self.depth += 1;
        visit(self);
        self.depth -= 1;
    }

    fn list(&mut self, list: &ast::CompoundList) {
        for ast::CompoundListItem(chain, separator) in &list.0 {
            if matches!(separator, ast::SeparatorOperator::Async) {
                self.cannot_judge("a background job");
            }
            let others = chain.additional.iter().map(|(ast::AndOr::And(pipeline) | ast::AndOr::Or(pipeline))| pipeline);
            for pipeline in std::iter::once(&chain.first).chain(others) {
                self.has_pipe |= pipeline.seq.len() > 1;
                pipeline.seq.iter().for_each(|command| self.command(command));
            }
        }
    }

    fn command(&mut self, command: &ast::Command) {
        match command {
            ast::Command::Simple(simple) => self.simple(simple),
            ast::Command::Compound(compound, _) => {
                self.nested("a subshell, a loop or a condition", |script| script.compound(compound))
            }
            ast::Command::Function(function) => self.nested("a function", |script| script.compound(&function.body.0)),
            ast::Command::ExtendedTest(..) => self.cannot_judge("a `[[ ]]` test"),
        }
    }

    fn compound(&mut self, compound: &CompoundCommand) {
        let lists: Vec<&ast::CompoundList> = match compound {
            CompoundCommand::BraceGroup(group) => vec![&group.list],
            CompoundCommand::Subshell(subshell) => vec![&subshell.list],
            CompoundCommand::ForClause(each) => vec![&each.body.list],
            CompoundCommand::ArithmeticForClause(each) => vec![&each.body.list],
            CompoundCommand::WhileClause(repeat) | CompoundCommand::UntilClause(repeat) => {
                vec![&repeat.0, &repeat.1.list]
            }
            CompoundCommand::CaseClause(cases) => cases.cases.iter().filter_map(|case| case.cmd.as_ref()).collect(),
            CompoundCommand::IfClause(branch) => {
                let elses = branch.elses.iter().flatten().flat_map(|other| other.condition.iter().chain([&other.body]));
                [&branch.condition, &branch.then].into_iter().chain(elses).collect()
            }
            CompoundCommand::Coprocess(coprocess) => return self.command(&coprocess.body),
            CompoundCommand::Arithmetic(_) => Vec::new(),
        };
        lists.into_iter().for_each(|list| self.list(list));
    }

    fn simple(&mut self, simple: &ast::SimpleCommand) {
        let mut part = Part { is_nested: self.depth > 0, ..Part::default() };
        let position = self.parts.len();
        simple.prefix.iter().flat_map(|prefix| &prefix.0).for_each(|item| self.item(item, &mut part));
        part.words.extend(simple.word_or_name.as_ref().map(|name| self.word(name)));
        simple.suffix.iter().flat_map(|suffix| &suffix.0).for_each(|item| self.item(item, &mut part));
        self.parts.insert(position, part);
    }

    fn item(&mut self, item: &Item, part: &mut Part) {
        match item {
            Item::AssignmentWord(_, word) if part.words.is_empty() => part.assignments.push(self.word(word).raw),
            Item::Word(word) | Item::AssignmentWord(_, word) => part.words.push(self.word(word)),
            Item::ProcessSubstitution(_, inner)
            | Item::IoRedirect(IoRedirect::File(_, _, IoFileRedirectTarget::ProcessSubstitution(_, inner))) => {
                self.nested("a process substitution", |script| script.list(&inner.list));
            }
            Item::IoRedirect(IoRedirect::File(_, kind, IoFileRedirectTarget::Filename(target))) => {
                let access = if matches!(kind, IoFileRedirectKind::Read) { Access::Read } else { Access::Write };
                part.redirects.push((access, self.word(target)));
            }
            Item::IoRedirect(IoRedirect::OutputAndError(target, _)) => {
                part.redirects.push((Access::Write, self.word(target)))
            }
            Item::IoRedirect(IoRedirect::File(_, _, IoFileRedirectTarget::Duplicate(target))) => {
                let names_a_file = target.value != "-" && target.value.parse::<u32>().is_err();
                part.redirects.extend(names_a_file.then(|| (Access::Write, self.word(target))));
            }
            Item::IoRedirect(IoRedirect::File(..)) => {}
            Item::IoRedirect(IoRedirect::HereDocument(..) | IoRedirect::HereString(..)) => {
                self.cannot_judge("a here-document")
            }
        }
    }

    fn word(&mut self, word: &ast::Word) -> Word {
        let mut read = Word { raw: word.value.clone(), text: String::new(), is_literal: true, has_glob: false };
        match brush_parser::word::parse(&word.value, &ParserOptions::default()) {
            Ok(pieces) => self.pieces(&pieces, false, &mut read),
            Err(_) => read.is_literal = false,
        }
        if !read.is_literal {
            self.cannot_judge("an expansion");
            read.text.clone_from(&read.raw);
        }
        read
    }

    fn pieces(&mut self, pieces: &[WordPieceWithSource], is_quoted: bool, word: &mut Word) {
        for piece in pieces {
            match &piece.piece {
                WordPiece::Text(text) => {
                    word.has_glob |= !is_quoted && text.contains(['*', '?']);
                    word.is_literal &=
                        is_quoted || !(text.contains('{') && (text.contains(',') || text.contains("..")));
                    word.text += text;
                }
                WordPiece::SingleQuotedText(text) => word.text += text,
                WordPiece::EscapeSequence(escape) => word.text += escape.strip_prefix('\\').unwrap_or(escape),
                WordPiece::DoubleQuotedSequence(inner) => self.pieces(inner, true, word),
                WordPiece::TildeExpansion(_) => {
                    word.text += word.raw.get(piece.start_index..piece.end_index).unwrap_or("~")
                }
                WordPiece::CommandSubstitution(inner) | WordPiece::BackquotedCommandSubstitution(inner) => {
                    word.is_literal = false;
                    self.nested("a command substitution", |script| script.program(inner));
                }
                _ => word.is_literal = false,
            }
        }
    }
}
