//! Instruction files that do not reach Claude as their authors meant.

use super::excludes::{Exclude, MAX_GROUPS};
use super::imports::Reading;
use super::launch::AtLaunch;
use super::loader::{AGENTS_FILES, Family, File, Skipped};
use super::look_alikes::meant_name;
use super::memory::Memory;
use super::survey::Survey;
use super::view::file_subject;
use crate::catalog::{NEWER_PLUGIN_ID, option_key};
use crate::change::Change;
use crate::entry::Scope;
use crate::json::Node;
use crate::machine::walk::MAX_FOLDERS;
use crate::markdown::{MAX_MARKDOWN_BYTES, Page};
use crate::path::AbsPath;
use crate::problem::{Code, Problem, Severity};
use crate::settings::Settings;
use crate::settings::agents_md::{InstructionFiles, OPTION};
use crate::site::{Site, quoted};
use crate::wording::{grouped, sample};

fn rewrite(path: &AbsPath, page: &Page, text: String) -> Change {
    Change::Write { file: path.clone(), from: Some(page.text.clone()), to: Some(text) }
}

fn load_both() -> Change {
    Change::set(option_key(NEWER_PLUGIN_ID, OPTION), InstructionFiles::Both.name(), None)
}

/// Gives a file another name, unless that name is taken.
fn renaming(site: &Site, from: &AbsPath, to: AbsPath) -> Option<Change> {
    let text = site.read_markdown(from).filter(|_| !site.machine.exists(&to) && !site.machine.is_link(from))?;
    Some(Change::All(vec![
        Change::Write { file: to, from: None, to: Some(text.clone()) },
        Change::Write { file: from.clone(), from: Some(text), to: None },
    ]))
}

fn unread_excludes(settings: &Settings) -> impl Iterator<Item = Problem> {
    let patterns = settings.get("claudeMdExcludes").into_iter().flat_map(Node::items);
    let is_unread = |text: &str| Exclude::compile(&settings.site.machine, text).is_none();
    patterns.filter(move |pattern| pattern.as_str().is_some_and(is_unread)).map(|pattern| {
        let message = format!(
            "The pattern {} is malformed or has over {MAX_GROUPS} groups, so Precedent takes it to exclude nothing.",
            quoted("", &pattern.to_value())
        );
        Problem::new(Code::CannotTell, settings.place(pattern.origin), message)
    })
}

impl Survey {
    pub fn problems(&self, settings: &Settings, launch: &AtLaunch, memory: &Memory) -> Vec<Problem> {
        let site = &settings.site;
        let mut problems: Vec<_> = self.never.iter().filter_map(|skipped| skipped_problem(settings, skipped)).collect();
        for (file, path) in launch.sent.iter().chain(&self.later).filter_map(|file| Some((file, file.path.as_ref()?))) {
            let own = import_problems(site, file, path)
                .chain(garbled(site, file, path))
                .chain(scoping_problem(site, file, path))
                .chain(cut_memory(site, file, path));
            problems.extend(own.map(|problem| problem.about(file_subject(Some(path)))));
        }
        if !memory.shared_with.is_empty() && memory.off.is_none() {
            let others: Vec<_> = memory.shared_with.iter().map(|folder| site.label(folder)).collect();
            let message = format!(
                "This project shares its auto memory with {}, because their paths give the same folder name.",
                sample(&others)
            );
            let own = format!(
                "~/.claude/memory/{}-{}",
                site.project_root().name(),
                &crate::entry::fingerprint(site.project_root())[..6]
            );
            let separation = Change::set(crate::json::Key::dotted("autoMemoryDirectory"), own, Some(Scope::Local));
            problems.push(
                Problem::new(Code::MemoryShared, site.place(&memory.folder, None), message)
                    .fix("Give this project a memory folder of its own", separation),
            );
        }
        problems.extend(unread_excludes(settings));
        if !self.is_complete {
            let message = format!("The search for instruction files stopped after {} folders.", grouped(MAX_FOLDERS));
            problems.push(Problem::new(Code::CannotTell, site.place(&site.cwd, None), message));
        }
        problems
    }
}

fn skipped_problem(settings: &Settings, skipped: &Skipped) -> Option<Problem> {
    let (site, path, code) = (&settings.site, &skipped.path, skipped.code?);
    let message = format!("Claude never sees `{}`. {}", site.label(path), skipped.verdict.reason);
    let at_import = skipped.cause.clone().filter(|_| matches!(code, Code::ImportBroken | Code::ImportUnapproved));
    let problem = Problem::new(code, at_import.unwrap_or_else(|| site.place(path, None)), message)
        .about(file_subject(Some(path)));
    Some(match code {
        Code::AgentsMdHidden => hidden(site, problem, path, skipped.cause.as_ref()?.file.as_ref()?),
        Code::ImportUnapproved => {
            let was_asked =
                settings.global.project_member("hasClaudeMdExternalIncludesWarningShown").and_then(Node::as_bool)
                    == Some(true);
            let importer = skipped.cause.as_ref().and_then(|place| place.file.as_ref());
            let will_ask =
                site.launch.is_terminal() && !was_asked && importer.is_none_or(|file| file.name() != AGENTS_FILES[0]);
            let is_read_directly = path.name() == AGENTS_FILES[0] && site.cwd.is_within(&path.folder());
            let advice = if will_ask {
                "A terminal launch asks for the approval once."
            } else {
                "Launch from a folder that holds the file, or approve such imports in a terminal launch."
            };
            problem
                .detail(advice)
                .fix("Load both kinds, which reads AGENTS.md directly", is_read_directly.then(load_both))
        }
        Code::InstructionNotRead => {
            let as_rule = || {
                path.name()
                    .rsplit_once('.')
                    .filter(|_| path.as_str().contains("/rules/"))
                    .map(|(stem, _)| format!("{stem}.md"))
            };
            let name =
                meant_name(path.name()).map(str::to_owned).or_else(as_rule).filter(|_| skipped.scope != Scope::Managed);
            let rename = name.as_ref().and_then(|name| renaming(site, path, path.folder().child(name)));
            problem.fix(format!("Rename it to `{}`", name.unwrap_or_default()), rename)
        }
        _ => problem,
    })
}

fn hidden(site: &Site, problem: Problem, agents: &AbsPath, suppressor: &AbsPath) -> Problem {
    let page = Page::parse(site.read_markdown(suppressor).unwrap_or_default());
    let mention = page
        .text
        .find(AGENTS_FILES[0])
        .filter(|_| agents.folder() == suppressor.folder() || suppressor.folder().name() == ".claude");
    let is_teams_choice = suppressor.name() == "CLAUDE.md" && suppressor.is_within(site.checkout());
    let problem = match mention {
        Some(offset) => {
            let place = site.place(suppressor, page.line_of(offset));
            let message = format!(
                "`{place}` mentions AGENTS.md without importing it, and by existing it hides `{}`.",
                site.label(agents)
            );
            Problem { subject: problem.subject, ..Problem::new(Code::AgentsMdOnlyMentioned, place, message) }
        }
        // A project that keeps both files may well mean them for different tools.
        None if is_teams_choice => problem.severity(Severity::Note),
        None => problem,
    };
    let shared = agents.folder().child("CLAUDE.md");
    let existing = site.read_markdown(&shared);
    let importer = Page::parse(existing.clone().unwrap_or_default());
    let (head, body, end) = (&importer.text[..importer.body_start], importer.body(), importer.line_end());
    let text = format!("{head}@AGENTS.md{end}{}{body}", if body.is_empty() { "" } else { end });
    let is_within_reach = agents.is_within(&site.cwd) && agents.folder().name() != ".claude";
    let import = is_within_reach.then(|| Change::Write { file: shared, from: existing, to: Some(text) });
    match mention {
        Some(_) => problem
            .fix("Import it, for the whole team", import)
            .fix("Load both kinds, for you in every project", load_both()),
        None => problem
            .fix("Load both kinds, for you in every project", load_both())
            .fix("Import it, for the whole team", import),
    }
}

fn import_problems<'a>(site: &'a Site, file: &'a File, path: &'a AbsPath) -> impl Iterator<Item = Problem> + 'a {
    file.faults.iter().filter_map(move |(mention, reading)| {
        let start = file.page.body_start + mention.offset;
        let problem = |why: &str| {
            Problem::new(
                Code::ImportBroken,
                site.place(path, file.page.line_of(start)),
                format!("`@{}` imports nothing: {why}.", mention.written),
            )
        };
        match &**reading {
            Reading::Botched { why, mended } => {
                let text =
                    [&file.page.text[..start], mended, &file.page.text[start + 1 + mention.written.len()..]].concat();
                Some(problem(why).fix(
                    format!("Write `{mended}`"),
                    (file.root.scope != Scope::Managed).then(|| rewrite(path, &file.page, text)),
                ))
            }
            Reading::Missing(target) => {
                let problem = problem(&format!("there is no file `{}`", site.label(target)));
                // A shared file may import personal notes that not everybody has.
                let is_optional = file.root.scope == Scope::Project
                    && (mention.written.starts_with('~') || mention.written.contains(".local."));
                Some(if is_optional { problem.severity(Severity::Note) } else { problem })
            }
            _ => None,
        }
    })
}

fn garbled(site: &Site, file: &File, path: &AbsPath) -> Option<Problem> {
    let offset = file.page.text.find(['\u{fffd}', '\0'])?;
    let bytes = site.machine.read(path, MAX_MARKDOWN_BYTES).ok()?;
    let is_utf16 = file.page.is_utf16();
    let found =
        if is_utf16 { "it is saved as UTF-16" } else { "it is in an older encoding, such as EUC-KR or Windows-1252" };
    let message = format!("Claude gets this file garbled: it is read as UTF-8, and {found}.");
    let problem = Problem::new(Code::InstructionGarbled, site.place(path, file.page.line_of(offset)), message)
        .detail("Save it as UTF-8.");
    (is_utf16 || str::from_utf8(&bytes).is_err()).then_some(problem)
}

fn scoping_problem(site: &Site, file: &File, path: &AbsPath) -> Option<Problem> {
    let page = &file.page;
    if file.root.family != Family::Rule || file.import.is_some() {
        return None;
    }
    let at = |line: u32, message: String| Problem::new(Code::RuleScopeBroken, site.place(path, line), message);
    let mend =
        |text: Option<String>| text.filter(|_| file.root.scope != Scope::Managed).map(|text| rewrite(path, page, text));
    if let Some(scoping) = &file.scoping {
        let dead: Vec<_> = scoping.written.iter().filter(|pattern| pattern.starts_with("./")).collect();
        let mended: Vec<_> = scoping
            .written
            .iter()
            .map(|pattern| if pattern.starts_with("./") { &pattern[1..] } else { pattern })
            .collect();
        let problem = at(
            page.field("paths")?.origin.line,
            format!("A pattern that starts with `./` never matches: {}.", sample(&dead)),
        );
        return (!dead.is_empty())
            .then(|| problem.fix("Start them with `/`", mend(page.with_field("paths", Some(&mended.into())))));
    }
    if let Some((line, why)) = page.slip().filter(|_| page.has_line_for("paths")) {
        let is_late = page.text.starts_with(char::is_whitespace);
        let problem = at(line, format!("This rule loads at every launch, as its `paths` are not read. {why}"))
            .fix("Remove the blank lines above it", mend(is_late.then(|| page.text.trim_start().to_owned())));
        let is_yaml = page.front_matter.is_some();
        return Some(if is_yaml { problem.detail("A pattern that starts with `*` needs quotes.") } else { problem });
    }
    let (name, node) = ["globs", "applyTo", "path"].into_iter().find_map(|name| Some((name, page.field(name)?)))?;
    let is_meant_always =
        page.field("alwaysApply").and_then(Node::as_bool) == Some(true) || page.field("paths").is_some();
    super::scoping::Scoping::of(node).filter(|_| !is_meant_always)?;
    let message = format!("`{name}` means nothing to Claude Code, so this rule loads at every launch.");
    let (old, new) = (format!("\n{name}:"), "\npaths:");
    let renamed = page.text.contains(&old).then(|| page.text.replacen(&old, new, 1));
    Some(at(node.origin.line, message).fix("Rename it to `paths`", mend(renamed)))
}

fn cut_memory(site: &Site, file: &File, path: &AbsPath) -> Option<Problem> {
    let is_cut = file.root.family == Family::Memory && file.text.len() < file.page.text.trim_end().len();
    let place = site.place(path, is_cut.then(|| file.page.line_of(file.text.len()))?);
    Some(Problem::new(
        Code::MemoryCut,
        place,
        "Only the first 200 lines or 25,000 characters of `MEMORY.md` are sent; it is cut about here.",
    ))
}
