//! Skills and commands, which share their names.

use super::roots::{Root, Roots, not_read};
use super::{Definition, Kind, MAX_NAME_LENGTH, is_named_like_notes, shadow};
use crate::collections::HashMap;
use crate::entry::{Source, Status, Verdict};
use crate::instructions::Scoping;
use crate::json::{Node, printed};
use crate::machine::FileKind;
use crate::path::AbsPath;
use crate::plugins::Plugin;
use crate::problem::{Code, Problem};
use crate::settings::Settings;

const SKILL_FILE: &str = "SKILL.md";
/// A line for one of these tells front matter from text between two rules.
const USUAL_FIELDS: [&str; 6] =
    ["name", "description", "allowed-tools", "argument-hint", "disable-model-invocation", "model"];

/// Lists it under its `name` field, if that is usable.
fn labelled(root: &Root, skill: Definition) -> Definition {
    let is_usable = |name: &String| name.trim() == name && name.chars().count() <= MAX_NAME_LENGTH;
    let name = skill.written_name().filter(is_usable).map_or(skill.name.clone(), |name| root.prefixed(&name));
    Definition { name, ..skill }
}

fn skills_in(settings: &Settings, root: &Root) -> Vec<Definition> {
    let machine = &settings.site.machine;
    let read = |name: &str, path: &AbsPath| labelled(root, root.read(settings, Kind::Skill, name, path));
    if root.plugin.is_some() && machine.is_file(&root.path.child(SKILL_FILE)) {
        return vec![read(root.path.name(), &root.path.child(SKILL_FILE))];
    }
    let mut skills = Vec::new();
    for (name, kind) in machine.list(&root.path) {
        let entry = root.path.child(&name);
        let file = entry.child(SKILL_FILE);
        let (path, misplaced) = if machine.is_file(&file) {
            (
                file,
                name.eq_ignore_ascii_case("synced").then_some("The name `synced` is kept for skills from claude.ai."),
            )
        } else if kind == FileKind::File && name.strip_suffix(".md").is_some_and(|stem| !is_named_like_notes(stem)) {
            (entry, Some("A skill is a folder with a `SKILL.md` in it, not a single file."))
        } else if name == "synced" || machine.exists(&entry.child(".claude-plugin")) {
            continue;
        } else {
            let inside = machine.list(&entry);
            let miscased = inside
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(SKILL_FILE))
                .map(|(name, _)| (entry.child(name), "The file must be called `SKILL.md`, in this letter case."));
            let mut deeper =
                inside.iter().map(|(name, _)| entry.child(name).child(SKILL_FILE)).filter(|file| machine.is_file(file));
            let Some((path, why)) =
                miscased.or_else(|| Some((deeper.next()?, "A skill's folder must stand directly in `skills`.")))
            else {
                continue;
            };
            (path, Some(why))
        };
        let mut skill = read(if kind == FileKind::File { name.trim_end_matches(".md") } else { &name }, &path);
        skill.verdict.yield_to(misplaced.map(not_read));
        skills.push(skill);
    }
    skills
}

fn commands_in(settings: &Settings, root: &Root) -> Vec<Definition> {
    let files = root.files(settings);
    let is_skill_file = |path: &AbsPath| path.name().eq_ignore_ascii_case(SKILL_FILE);
    let skill_folders: Vec<_> =
        files.iter().filter(|(path, _)| is_skill_file(path)).map(|(path, _)| path.folder()).collect();
    let command = |(path, inside): &(AbsPath, String)| {
        let stem = inside.strip_suffix(".md")?;
        // A folder with a `SKILL.md` is one command, and the other files in it are none.
        let name = match is_skill_file(path) {
            true => stem.rsplit_once('/').map_or(root.path.name(), |(folder, _)| folder),
            false if skill_folders.contains(&path.folder()) => return None,
            false => root.name.as_deref().unwrap_or(stem),
        };
        let command = root.read(settings, Kind::Command, &name.replace('/', ":"), path);
        Some(if root.plugin.is_some() { labelled(root, command) } else { command })
    };
    files.iter().filter_map(command).collect()
}

/// One file loads once, under the first name that leads to it.
fn drop_second_links(settings: &Settings, all: &mut [Definition]) {
    let mut first_names = HashMap::default();
    for skill in all.iter_mut().filter(|skill| skill.verdict.acts() && skill.plugin.is_none()) {
        let Some(file) = &skill.place.file else { continue };
        let real = settings.site.machine.real_path(file);
        match first_names.get(&real) {
            Some(first) => {
                skill.verdict = Verdict::overridden(format!("It is the same file as `{first}`, which loads once."))
            }
            None => drop(first_names.insert(real, skill.name.clone())),
        }
    }
}

/// Why the model is not told of it at launch: a tag and a sentence.
fn why_hidden(skill: &Definition) -> Option<(&'static str, &'static str)> {
    let text = |field| skill.fields.get(field).filter(|node| !node.is_null()).map(|node| printed(&node.to_value()));
    let is_yes = |text: String| matches!(text.trim().to_lowercase().as_str(), "true" | "yes" | "on" | "1");
    if text("disable-model-invocation").is_some_and(is_yes) {
        Some(("user only", "`disable-model-invocation` hides it from the model; you can still type it."))
    } else if skill.plugin.is_some() {
        let is_described =
            ["description", "when_to_use"].into_iter().filter_map(text).any(|text| !text.trim().is_empty());
        (!is_described).then_some((
            "user only",
            "Without a `description` the model is not told of a plugin's skill; you can still type it.",
        ))
    } else {
        let paths = skill.fields.get("paths").filter(|_| skill.kind == Kind::Skill).and_then(Scoping::of);
        paths.map(|_| ("later", "Its `paths` hide it from the model until Claude reads a matching file."))
    }
}

fn hide(skill: &mut Definition, tag: &'static str, reason: impl Into<String>) {
    if skill.verdict.acts() && skill.is_offered {
        (skill.is_offered, skill.verdict) = (false, Verdict::new(Status::Effective, tag, reason));
    }
}

/// Unlike a subagent, a skill loads even so.
fn unread_front_matter(settings: &Settings, skill: &Definition) -> Option<Problem> {
    let page = skill.page.as_ref().filter(|_| skill.verdict.acts() && skill.plugin.is_none())?;
    let is_meant = || page.is_utf16() || USUAL_FIELDS.iter().any(|field| page.has_line_for(field));
    let (line, why) = page.slip().filter(|_| is_meant())?;
    let message = format!("The {} `{}` loads without any of its fields. {why}", skill.kind.noun(), skill.name);
    let place = settings.site.place(skill.place.file.as_ref()?, line);
    Some(Problem::new(Code::FieldIgnored, place, message).about(skill.subject()))
}

pub fn resolve(settings: &Settings, plugins: &[Plugin], problems: &mut Vec<Problem>) -> Vec<Definition> {
    let (of_skills, of_commands) = (Roots { settings, kind: Kind::Skill }, Roots { settings, kind: Kind::Command });
    let mut managed = of_skills.managed();
    let policy_switch = settings.switch_claim("CLAUDE_CODE_DISABLE_POLICY_SKILLS");
    managed.bar = managed.bar.or(policy_switch
        .map(|claim| Verdict::ignored("switched off", format!("{} switches managed skills off.", claim.phrase))));
    let own = [managed, of_skills.user()].into_iter().chain(of_skills.project());
    let mut all: Vec<_> = own.flat_map(|root| skills_in(settings, &root)).collect();
    for root in of_skills.added() {
        for mut skill in skills_in(settings, &root) {
            if all.iter().any(|other| other.identity == skill.identity && other.verdict.acts()) {
                skill.name = format!("{}:{}", root.path.folder().folder().name(), skill.identity);
                skill.identity.clone_from(&skill.name);
            }
            all.push(skill);
        }
    }
    let commands =
        [of_commands.managed(), of_commands.user()].into_iter().chain(of_commands.project()).chain(of_commands.added());
    all.extend(
        commands
            .chain(of_commands.of_plugins(plugins))
            .chain(of_commands.near_misses())
            .flat_map(|root| commands_in(settings, &root)),
    );
    all.extend(
        of_skills
            .of_plugins(plugins)
            .into_iter()
            .chain(of_skills.near_misses())
            .flat_map(|root| skills_in(settings, &root)),
    );

    drop_second_links(settings, &mut all);
    let off = settings.flag_claim("--disable-slash-commands").map(|claim| claim.switched_off());
    for skill in &mut all {
        skill.verdict.yield_to(off.clone());
        if let Some((tag, reason)) = why_hidden(skill) {
            hide(skill, tag, reason);
        }
    }
    // A skill that is hidden from the model does not keep its namesake from it.
    let (mut offered, mut hidden): (Vec<_>, Vec<_>) = all.into_iter().partition(|skill| skill.is_offered);
    shadow(&mut offered);
    shadow(&mut hidden);
    offered.extend(hidden);
    for skill in offered.iter_mut().filter(|skill| skill.source != Source::Plugin) {
        // The skill of an added folder answers to its own folder's name too.
        let folder = skill.place.file.as_ref().filter(|_| skill.kind == Kind::Skill).map(AbsPath::folder);
        let Some(overrides) = settings.get("skillOverrides") else { break };
        let Some(node) = overrides.get(&skill.identity).or_else(|| overrides.get(folder?.name())) else { continue };
        let by = format!("`skillOverrides` at `{}`", settings.place(node.origin));
        match Node::as_str(node) {
            Some("off") => skill.verdict.yield_to(Verdict::ignored("switched off", format!("{by} turns it off."))),
            Some("user-invocable-only") => {
                hide(skill, "user only", format!("{by} hides it from the model; you can still type it."))
            }
            _ => {}
        }
    }
    problems.extend(offered.iter().filter_map(|skill| unread_front_matter(settings, skill)));
    offered.sort_by_key(|skill| skill.kind == Kind::Command);
    offered
}
