//! A command line taken apart by a real shell parser, into the simple commands that rules are matched against.

use brush_parser::ast::{
    self, CommandPrefixOrSuffixItem as Item, CompoundCommand, IoFileRedirectKind, IoFileRedirectTarget, IoRedirect,
};
use brush_parser::{Parser, ParserOptions};

use super::Access;
use super::plain::is_plainly_written;
use super::word::{Position, Word, has_active_braces};
use crate::collections::HashMap;

/// Claude Code does not analyse longer commands either.
const MAX_COMMAND_CHARACTERS: usize = 10_000;
/// The parser backtracks, so its time grows fast with nesting.
const MAX_NESTING: usize = 6;

/// What keeps a command from being decided part by part, from the mildest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limit {
    /// Claude Code's own analysis decides, and Precedent has no model of it.
    Unmodelled,
    /// Claude Code reads the parts, and asks although each is allowed.
    AlwaysAsks,
    /// Claude Code gives up: it tries deny and ask rules on the parts, but no longer looks at their files.
    TooComplex,
}

#[derive(Clone, Debug, Default)]
pub struct Part {
    /// Leading `NAME=value` words.
    pub assignments: Vec<String>,
    pub words: Vec<Word>,
    pub redirects: Vec<(Access, Word)>,
    /// The operator before it.
    pub joint: &'static str,
    /// It stands in a block, a substitution or a background job.
    pub is_nested: bool,
}

#[derive(Debug, Default)]
pub struct Script {
    pub parts: Vec<Part>,
    pub has_pipe: bool,
    /// The gravest limit that it meets, and the cause: "a subshell".
    pub limit: Option<(Limit, &'static str)>,
    /// It has no loop, condition, variable or unusual character.
    pub is_plain: bool,
    has_here_document: bool,
    /// The variables that it has set so far, with their values as typed.
    pub(super) variables: HashMap<String, String>,
    /// The text that is being taken apart: the command, or a substitution in it.
    source: Vec<char>,
}

pub fn parse(command: &str) -> Script {
    let mut script = Script { is_plain: is_plainly_written(command), ..Script::default() };
    let depths = command.chars().scan(0_usize, |depth, character| {
        *depth =
            (*depth + usize::from("({[".contains(character))).saturating_sub(usize::from(")}]".contains(character)));
        Some(*depth)
    });
    let blocks = command.split_whitespace().filter(|word| matches!(*word, "do" | "then" | "case")).count();
    if command.chars().count() > MAX_COMMAND_CHARACTERS || depths.max().unwrap_or(0).max(blocks / 4) > MAX_NESTING {
        script.meet(Limit::Unmodelled, "more text or nesting than Precedent analyses");
    } else {
        script.program(command);
    }
    if script.has_here_document && command.lines().any(continues_after_here_document) {
        script.meet(Limit::TooComplex, "more on the line that opens a here-document");
    }
    script
}

fn continues_after_here_document(line: &str) -> bool {
    line.split_once("<<").is_some_and(|(_, rest)| rest.trim_start_matches('-').split_whitespace().count() > 1)
}

impl Script {
    pub(super) fn meet(&mut self, limit: Limit, cause: &'static str) {
        if self.limit.is_none_or(|(known, _)| known < limit) {
            self.limit = Some((limit, cause));
        }
    }

    pub(super) fn program(&mut self, text: &str) {
        let outer = std::mem::replace(&mut self.source, text.chars().collect());
        match Parser::new(text.as_bytes(), &ParserOptions::default()).parse_program() {
            Ok(program) => program.complete_commands.iter().for_each(|list| self.list(list)),
            Err(_) => self.meet(Limit::TooComplex, "syntax that does not parse"),
        }
        self.source = outer;
    }

    /// Marks the parts from this index on as nested.
    fn nest_from(&mut self, index: usize) {
        self.parts.iter_mut().skip(index).for_each(|part| part.is_nested = true);
    }

    fn list(&mut self, list: &ast::CompoundList) {
        for ast::CompoundListItem(chain, separator) in &list.0 {
            let (start, is_job) = (self.parts.len(), matches!(separator, ast::SeparatorOperator::Async));
            if is_job {
                self.meet(Limit::AlwaysAsks, "a background job");
            }
            self.pipeline(&chain.first, "; ");
            for link in &chain.additional {
                match link {
                    ast::AndOr::And(pipeline) => self.pipeline(pipeline, " && "),
                    ast::AndOr::Or(pipeline) => self.pipeline(pipeline, " || "),
                }
            }
            if is_job {
                self.nest_from(start);
            }
        }
    }

    fn pipeline(&mut self, pipeline: &ast::Pipeline, joint: &'static str) {
        self.has_pipe |= pipeline.seq.len() > 1;
        self.is_plain &= pipeline.timed.is_none();
        for (index, command) in pipeline.seq.iter().enumerate() {
            let position = self.parts.len();
            self.command(command);
            let is_simple = matches!(command, ast::Command::Simple(_));
            self.nest_from(position + usize::from(is_simple));
            let Some(part) = self.parts.get_mut(position) else { continue };
            let only_assigns = is_simple && part.words.is_empty() && !part.assignments.is_empty();
            if only_assigns && pipeline.seq.len() == 1 {
                for (name, value) in part.assignments.iter().filter_map(|assignment| assignment.split_once('=')) {
                    // After `||` it may not have been set.
                    self.variables.insert(name.to_owned(), if joint == " || " { "" } else { value }.to_owned());
                }
            }
            part.joint = if index == 0 { joint } else { " | " };
            // To the parser `time` is a keyword; to a rule it is a word like any other.
            let timer: &[_] = match pipeline.timed.as_ref().filter(|_| index == 0) {
                Some(timed) if timed.is_posix_output() => &["time", "-p"],
                Some(_) => &["time"],
                None => &[],
            };
            part.words.splice(..0, timer.iter().copied().map(Word::literal));
            if only_assigns && pipeline.seq.len() > 1 {
                self.meet(Limit::AlwaysAsks, "an assignment in a pipeline");
            }
        }
    }

    fn command(&mut self, command: &ast::Command) {
        self.is_plain &= matches!(command, ast::Command::Simple(_));
        match command {
            ast::Command::Simple(simple) => self.simple(simple),
            ast::Command::Compound(compound, redirects) => {
                match compound {
                    _ if redirects.is_some() => self.meet(Limit::AlwaysAsks, "a redirected block"),
                    CompoundCommand::Subshell(_) => self.meet(Limit::AlwaysAsks, "a subshell"),
                    CompoundCommand::ForClause(each) => {
                        each.values.iter().flatten().for_each(|item| drop(self.word(&item.value, Position::Value)))
                    }
                    CompoundCommand::IfClause(_)
                    | CompoundCommand::WhileClause(_)
                    | CompoundCommand::UntilClause(_) => {}
                    _ => self.meet(Limit::TooComplex, "a block of commands"),
                }
                self.compound(compound);
            }
            ast::Command::Function(function) => {
                self.meet(Limit::TooComplex, "a function");
                self.compound(&function.body.0);
            }
            ast::Command::ExtendedTest(test, _) => {
                let words = ["[[", &test.expr.to_string(), "]]"].map(Word::literal);
                if words[1].text.contains(['$', '`']) {
                    self.meet(Limit::Unmodelled, "an expansion in a `[[ ]]` test");
                }
                self.parts.push(Part { words: words.into(), ..Part::default() });
            }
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
        let (mut part, position) = (Part::default(), self.parts.len());
        simple.prefix.iter().flat_map(|prefix| &prefix.0).for_each(|item| self.item(item, &mut part));
        part.words.extend(simple.word_or_name.as_ref().map(|name| self.word(&name.value, Position::Leading)));
        simple.suffix.iter().flat_map(|suffix| &suffix.0).for_each(|item| self.item(item, &mut part));
        self.note_gaps(simple, &mut part);
        self.is_plain &= part.assignments.is_empty();
        let sets_the_search_path = part.assignments.iter().any(|assignment| assignment.starts_with("PATH="));
        if part.words.is_empty() && (part.assignments.len() > 1 || sets_the_search_path) {
            self.meet(Limit::TooComplex, "assignments that could change what runs");
        }
        self.parts.insert(position, part);
    }

    fn note_gaps(&self, simple: &ast::SimpleCommand, part: &mut Part) {
        let arguments = simple.suffix.iter().flat_map(|suffix| &suffix.0).filter_map(|item| match item {
            Item::Word(word) | Item::AssignmentWord(_, word) => Some(word),
            _ => None,
        });
        let written: Vec<_> = simple.word_or_name.iter().chain(arguments).collect();
        for (pair, word) in written.windows(2).zip(part.words.iter_mut().skip(1)) {
            let spans = pair[0].loc.as_ref().zip(pair[1].loc.as_ref());
            let gap = spans.and_then(|(before, own)| self.source.get(before.end.index..own.start.index));
            word.odd_gap = gap.filter(|gap| !matches!(gap, [] | [' ']) && !gap.contains(&'\n')).map(String::from_iter);
        }
    }

    fn item(&mut self, item: &Item, part: &mut Part) {
        let mut redirect = |script: &mut Self, access, target: &ast::Word| {
            part.redirects.push((access, script.word(&target.value, Position::Leading)));
        };
        match item {
            Item::IoRedirect(IoRedirect::File(_, kind, IoFileRedirectTarget::Filename(target))) => {
                redirect(
                    self,
                    if matches!(kind, IoFileRedirectKind::Read) { Access::Read } else { Access::Write },
                    target,
                );
            }
            Item::IoRedirect(IoRedirect::OutputAndError(target, _)) => redirect(self, Access::Write, target),
            Item::IoRedirect(IoRedirect::File(_, _, IoFileRedirectTarget::Duplicate(target))) => {
                if target.value != "-" && target.value.parse::<u32>().is_err() {
                    redirect(self, Access::Write, target);
                }
            }
            Item::AssignmentWord(_, word) if part.words.is_empty() => {
                part.assignments.push(self.word(&word.value, Position::Value).raw);
            }
            Item::Word(word) | Item::AssignmentWord(_, word) => {
                let position = if part.words.len() < 2 { Position::Leading } else { Position::Later };
                part.words.push(self.word(&word.value, position));
            }
            Item::ProcessSubstitution(_, inner)
            | Item::IoRedirect(IoRedirect::File(_, _, IoFileRedirectTarget::ProcessSubstitution(_, inner))) => {
                self.meet(Limit::TooComplex, "a process substitution");
                self.list(&inner.list);
            }
            Item::IoRedirect(IoRedirect::File(..)) => {}
            Item::IoRedirect(IoRedirect::HereString(_, text)) => drop(self.word(&text.value, Position::Leading)),
            Item::IoRedirect(IoRedirect::HereDocument(_, document)) => {
                self.has_here_document = true;
                if document.requires_expansion {
                    self.meet(Limit::TooComplex, "a here-document whose marker has no quotes");
                    self.word(&document.doc.value, Position::Value);
                } else if has_active_braces(&document.doc.value, &["\"", "'"]) {
                    self.meet(Limit::TooComplex, "quotes between braces");
                }
            }
        }
    }
}
