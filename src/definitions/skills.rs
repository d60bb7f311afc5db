//! Skills and commands, which share their names.

use super::roots::{Root, Roots, not_read};
use super::{Definition, Kind, shadow};
use crate::entry::{Source, Status, Verdict};
use crate::json::Node;
use crate::machine::FileKind;
use crate::path::AbsPath;
use crate::plugins::Plugin;
use crate::settings::Settings;

const SKILL_FILE: &str = "SKILL.md";

fn skills_in(settings: &Settings, root: &Root) -> Vec<Definition> {
    let machine = &settings.site.machine;
    let read = |name: &str, path: &AbsPath| {
        let mut skill = root.read(settings, Kind::Skill, name, path);
        skill.name =
            skill.fields.text("name").filter(|name| !name.is_empty()).map_or(skill.name, |name| root.prefixed(name));
        skill
    };
    if root.plugin.is_some() && machine.is_file(&root.path.child(SKILL_FILE)) {
        return vec![read(root.path.name(), &root.path.child(SKILL_FILE))];
    }
    let mut skills = Vec::new();
    for (name, kind) in machine.list(&root.path) {
        let entry = root.path.child(&name);
        let file = entry.child(SKILL_FILE);
        let (path, misplaced) = if machine.is_file(&file) {
            (file, (name == "synced").then_some("The name `synced` is kept for skills from claude.ai."))
        } else if kind == FileKind::File && name.ends_with(".md") && name.to_uppercase() != name.replace(".md", ".MD") {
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
        let mut skill = read(name.trim_end_matches(".md"), &path);
        skill.condemn(misplaced.map(not_read));
        skills.push(skill);
    }
    skills
}

fn commands_in(settings: &Settings, root: &Root) -> Vec<Definition> {
    let files = root.files(settings);
    let command = |(path, inside): &(_, String)| {
        let is_beside_a_skill_file = inside.rsplit_once('/').is_some_and(|(folder, name)| {
            name != SKILL_FILE && files.iter().any(|(_, other)| *other == format!("{folder}/{SKILL_FILE}"))
        });
        let name = inside
            .strip_suffix("/SKILL.md")
            .or_else(|| inside.strip_suffix(".md"))
            .filter(|_| !is_beside_a_skill_file)?;
        Some(root.read(settings, Kind::Command, &name.replace('/', ":"), path))
    };
    files.iter().filter_map(command).collect()
}

fn is_set(skill: &Definition, field: &str, wanted: bool) -> bool {
    skill.fields.get(field).is_some_and(|node| {
        node.as_bool() == Some(wanted) || node.as_str() == Some(if wanted { "true" } else { "false" })
    })
}

fn hide(skill: &mut Definition, tag: &'static str, reason: impl Into<String>) {
    if skill.verdict.acts() && skill.is_offered {
        (skill.is_offered, skill.verdict) = (false, Verdict::new(Status::Effective, tag, reason));
    }
}

pub fn resolve(settings: &Settings, plugins: &[Plugin]) -> Vec<Definition> {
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

    let off = settings
        .flag_claim("--disable-slash-commands")
        .map(|claim| Verdict::ignored("switched off", format!("{} switches it off.", claim.phrase)));
    for skill in &mut all {
        skill.condemn(off.clone());
        if is_set(skill, "disable-model-invocation", true) {
            hide(skill, "user only", "`disable-model-invocation` hides it from the model; you can still type it.");
        } else if skill.kind == Kind::Skill
            && skill.fields.get("paths").is_some_and(|paths| !paths.is_null() && !paths.is_empty())
        {
            hide(skill, "later", "Its `paths` hide it from the model until Claude reads a matching file.");
        }
    }
    // A skill that is hidden from the model does not keep its namesake from it.
    let (mut offered, mut hidden): (Vec<_>, Vec<_>) = all.into_iter().partition(|skill| skill.is_offered);
    shadow(&mut offered);
    shadow(&mut hidden);
    offered.extend(hidden);
    for skill in offered.iter_mut().filter(|skill| skill.source != Source::Plugin) {
        let Some(node) = settings.get("skillOverrides").and_then(|overrides| overrides.get(&skill.identity)) else {
            continue;
        };
        let by = format!("`skillOverrides` at `{}`", settings.place(node.origin));
        match Node::as_str(node) {
            Some("off") => skill.condemn(Verdict::ignored("switched off", format!("{by} turns it off."))),
            Some("user-invocable-only") => {
                hide(skill, "user only", format!("{by} hides it from the model; you can still type it."))
            }
            _ => {}
        }
    }
    offered.sort_by_key(|skill| skill.kind == Kind::Command);
    offered
}
