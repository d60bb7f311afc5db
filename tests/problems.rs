//! Every problem code: a machine on which it fires, a near one on which it keeps quiet, and its fixes.

mod support;

use precedent::problem::Code::{self, *};
use precedent::problem::Problem;
use precedent::problem::Severity::{self, Error, Note, Warning};
use precedent::{Report, edit, resolve};
use serde_json::{Value, json};
use support::case::{GLOBAL, LOCAL, MANAGED, PROJECT, USER, report};
use support::place::{is_at, listing};

const CLAUDE_MD: &str = "/srv/repo/CLAUDE.md";
const AGENTS_MD: &str = "/srv/repo/AGENTS.md";
const MCP_JSON: &str = "/srv/repo/.mcp.json";
const AGENT: &str = "/srv/repo/.claude/agents/a.md";
const RULE: &str = "/srv/repo/.claude/rules/sql.md";
const MEMORY: &str = "/home/user/.claude/projects/-srv-repo/memory/MEMORY.md";
const TESTER: &str = "---\nname: tester\ndescription: Tests.\n---\nTest.\n";

struct Example {
    code: Code,
    severity: Severity,
    /// The file, and text on the line.
    at: (&'static str, &'static str),
    fires: Value,
    quiet: Value,
}

fn example(code: Code, severity: Severity, at: (&'static str, &'static str), fires: Value, quiet: Value) -> Example {
    Example { code, severity, at, fires, quiet }
}

/// Two machines that differ in the content of the file in which the problem stands.
fn in_file(code: Code, severity: Severity, at: (&'static str, &'static str), fires: Value, quiet: Value) -> Example {
    example(code, severity, at, file(at.0, fires), file(at.0, quiet))
}

impl Example {
    /// Adds a file to both machines.
    fn beside(mut self, path: &str, content: Value) -> Self {
        self.fires["files"][path] = content.clone();
        self.quiet["files"][path] = content;
        self
    }
}

fn file(path: &str, content: impl Into<Value>) -> Value {
    json!({"files": {path: content.into()}})
}

fn rules(behavior: &str, rules: &[&str]) -> Value {
    json!({"permissions": {behavior: rules}})
}

fn hook(event: &str, matcher: &str, command: &str) -> Value {
    json!({"hooks": {event: [{"matcher": matcher, "hooks": [{"type": "command", "command": command}]}]}})
}

fn servers(config: Value) -> Value {
    json!({"mcpServers": {"wiki": config}})
}

fn of_files() -> Vec<Example> {
    let verbose = || json!({"verbose": true});
    let server_cache = "/home/user/.claude/remote-settings.json";
    let home_local = "/home/user/.claude/settings.local.json";
    vec![
        example(
            LaunchRefused,
            Error,
            ("", "--permission-mode"),
            json!({"args": ["--permission-mode", "yolo"]}),
            json!({"args": ["--permission-mode", "plan"]}),
        ),
        example(
            SourceSkipped,
            Note,
            (MANAGED, ""),
            json!({"files": {MANAGED: verbose(), server_cache: {"model": "opus"}}}),
            json!({"files": {MANAGED: verbose(), server_cache: {}}}),
        ),
        in_file(SyntaxError, Error, (USER, "verbose"), json!("{\n\"verbose\": true,\n}"), verbose()),
        in_file(UnreadableFile, Error, (USER, ""), json!({"$mode": "000", "$content": "{}"}), verbose()),
        in_file(
            DuplicateKey,
            Warning,
            (USER, "true"),
            json!("{\n\"verbose\": true,\n\"verbose\": false\n}"),
            verbose(),
        ),
        example(FileNotRead, Warning, (home_local, ""), file(home_local, verbose()), file(USER, verbose())),
        example(
            UnknownFlag,
            Note,
            ("", "--frobnicate"),
            json!({"args": ["--frobnicate"]}),
            json!({"args": ["--verbose"]}),
        ),
    ]
}

fn of_keys() -> Vec<Example> {
    let mode = |mode| json!({"permissions": {"defaultMode": mode}});
    let env = |name: &str, value: &str| json!({"env": {name: value}});
    let option = |options| json!({"pluginConfigs": {"cc-plugin-agents-md@builtin": {"options": options}}});
    let both = || option(json!({"instructionFiles": "claude-md-and-agents-md"}));
    let mut disabled = both();
    disabled["enabledPlugins"] = json!({"cc-plugin-agents-md@builtin": false});
    let on = |version| json!({"version": version, "files": {USER: both()}});
    let in_newer_release = |name| json!({"version": "2.9.0", "files": {USER: mode(name)}});
    let folder = |path| json!({"permissions": {"additionalDirectories": [path]}});
    vec![
        in_file(InvalidValue, Error, (USER, "defaultMode"), mode("acceptedits"), mode("acceptEdits")),
        in_file(ValueDropped, Warning, (USER, "max"), json!({"effortLevel": "max"}), json!({"effortLevel": "high"})),
        in_file(FailsClosed, Error, (MANAGED, "defaultMode"), mode("acceptedits"), mode("acceptEdits")),
        in_file(WrongScope, Warning, (PROJECT, "defaultMode"), mode("bypassPermissions"), mode("plan")),
        in_file(NoEffect, Note, (USER, "/srv/gone"), folder("/srv/gone"), folder("/home/user")),
        in_file(
            DeprecatedKey,
            Note,
            (USER, "include"),
            json!({"includeCoAuthoredBy": false}),
            json!({"attribution": {"commit": ""}}),
        ),
        example(NeedsNewerRelease, Warning, (USER, "instructionFiles"), on("2.1.281"), on("2.1.358")),
        in_file(MisspeltKey, Warning, (USER, "Verbose"), json!({"Verbose": true}), json!({"verbose": true})),
        in_file(MisplacedKey, Warning, (USER, "defaultMode"), json!({"defaultMode": "plan"}), mode("plan")),
        example(UnknownChoice, Note, (USER, "zebra"), in_newer_release("zebra"), in_newer_release("plan")),
        in_file(UnknownKey, Note, (USER, "zebra"), json!({"zebraCrossing": 1}), json!({"verbose": true})),
        in_file(EnvNotExpanded, Warning, (USER, "CACHE"), env("CACHE", "~/cache"), env("CACHE", "/var/cache")),
        in_file(
            EnvBarred,
            Warning,
            (PROJECT, "CONFIG"),
            env("CLAUDE_CONFIG_DIR", "/srv/x"),
            env("CONFIG_DIR", "/srv/x"),
        ),
        in_file(ModelBlocked, Warning, (USER, "model"), json!({"model": "opus"}), json!({"model": "sonnet"}))
            .beside(MANAGED, json!({"availableModels": ["sonnet"]})),
        in_file(AgentsMdOptionBeaten, Warning, (USER, "instructionFiles"), disabled, both()),
        in_file(CannotTell, Note, (USER, "Zebra"), rules("allow", &["ZebraCrossing"]), rules("allow", &["WebSearch"])),
        in_file(ModeLocked, Warning, (USER, "defaultMode"), mode("bypassPermissions"), mode("plan"))
            .beside(MANAGED, json!({"permissions": {"disableBypassPermissionsMode": "disable"}})),
    ]
}

fn of_rules() -> Vec<Example> {
    let (allow, deny) = (|list| rules("allow", list), |list| rules("deny", list));
    let shared = |trusted: &[&str]| json!({"trusted": trusted, "files": {PROJECT: rules("allow", &["Bash(make)"])}});
    let locked = |is_on| json!({"files": {MANAGED: {"allowManagedPermissionRulesOnly": is_on}, USER: rules("allow", &["Bash(make)"])}});
    vec![
        in_file(RuleSkipped, Warning, (USER, "make"), allow(&["Bash(make"]), allow(&["Bash(make)"])),
        in_file(RuleSkipped, Error, (USER, "make"), deny(&["bash(make)"]), deny(&["Bash(make)"])),
        in_file(RuleInert, Error, (USER, ".env"), deny(&["Write(.env)"]), deny(&["Edit(.env)"])),
        in_file(RuleInert, Error, (USER, ".ssh"), deny(&["Read($HOME/.ssh/**)"]), deny(&["Read(~/.ssh/**)"])),
        in_file(RuleInert, Warning, (USER, "/srv"), allow(&["Read(/srv/docs/**)"]), allow(&["Read(//srv/docs/**)"])),
        in_file(RuleInert, Error, (USER, "wget"), deny(&["Bash(wget *|sh)"]), deny(&["Bash(wget * | sh)"])),
        in_file(RuleUnused, Note, (USER, "Write"), deny(&["Write(.env)", "Edit(.env)"]), deny(&["Edit(.env)"])),
        in_file(RuleBeaten, Warning, (LOCAL, "make"), allow(&["Bash(make test)"]), allow(&["Bash(just test)"]))
            .beside(USER, deny(&["Bash(make *)"])),
        in_file(
            RuleCovered,
            Note,
            (LOCAL, "make test"),
            allow(&["Bash(make *)", "Bash(make test)"]),
            allow(&["Bash(make *)", "Bash(makers)"]),
        ),
        example(NeedsTrust, Warning, (PROJECT, "make"), shared(&[]), shared(&["/srv/repo"])),
        example(LockedOut, Warning, (USER, "make"), locked(true), locked(false)),
    ]
}

fn of_hooks() -> Vec<Example> {
    let flat = |event: &str| json!({"hooks": {event: [{"type": "command", "command": "true"}]}});
    let (script, stray) = ("/srv/repo/format.sh", "/srv/repo/.claude/hooks.json");
    let with_script = |mode| json!({"files": {PROJECT: hook("Stop", "", "./format.sh"), script: {"$mode": mode, "$content": "true\n"}}});
    vec![
        in_file(HookSkipped, Warning, (USER, "      {"), flat("Stop"), hook("Stop", "", "true")),
        in_file(HookSkipped, Warning, (USER, "stop"), hook("stop", "", "true"), hook("Stop", "", "true")),
        in_file(GuardHookMalformed, Error, (USER, "      {"), flat("PreToolUse"), hook("PreToolUse", "", "true")),
        in_file(
            MatcherNeverFires,
            Warning,
            (USER, "          {"),
            hook("PreToolUse", "bash", "true"),
            hook("PreToolUse", "Bash", "true"),
        ),
        example(HookScriptBroken, Warning, (PROJECT, "          {"), with_script("644"), with_script("755")),
        example(
            FileNotRead,
            Warning,
            (stray, "          {"),
            file(stray, hook("Stop", "", "true")),
            file(PROJECT, hook("Stop", "", "true")),
        ),
        in_file(
            AgentsMdSentTwice,
            Warning,
            (PROJECT, "          {"),
            hook("SessionStart", "", "cat AGENTS.md"),
            hook("SessionStart", "", "cat NOTES.md"),
        )
        .beside(AGENTS_MD, json!("Use tabs.\n")),
    ]
}

fn of_servers_and_credentials() -> Vec<Example> {
    let wiki = || servers(json!({"command": "wiki"}));
    let key = |value: &str| json!({"env": {"ANTHROPIC_API_KEY": value}});
    let made_up = format!("sk-ant-api03-{}", "a1B2".repeat(10));
    vec![
        in_file(ServerSkipped, Warning, (MCP_JSON, "wiki"), servers(json!({"args": []})), wiki()),
        in_file(SyntaxError, Error, (MCP_JSON, "mcpServers"), json!("{\n\"mcpServers\": {},\n}"), wiki()),
        in_file(MisplacedKey, Warning, (MCP_JSON, "{"), json!({"servers": {"wiki": {"command": "wiki"}}}), wiki()),
        example(WrongFile, Warning, (PROJECT, "wiki"), file(PROJECT, wiki()), file(MCP_JSON, wiki())),
        in_file(LoginPassedOver, Note, (USER, "KEY"), key("stale"), key("")).beside(
            "/home/user/.claude/.credentials.json",
            json!({"claudeAiOauth": {"accessToken": "made-up", "scopes": ["user:inference"]}}),
        ),
        in_file(PlainTextSecret, Note, (USER, "KEY"), key(&made_up), key("your-key-goes-here")),
    ]
}

fn of_instructions() -> Vec<Example> {
    let text = || json!("Use tabs.\n");
    let (lower, personal) = ("/srv/repo/claude.md", "/srv/repo/CLAUDE.local.md");
    let scoped = |field: &str| json!(format!("---\n{field}: \"**/*.sql\"\n---\nUpper case.\n"));
    let lines = |count, rest: &str| json!({"$runs": [["- a note\n", count], ["- the last\n", 1], [rest, 1]]});
    let from =
        |cwd| json!({"cwd": cwd, "files": {CLAUDE_MD: "@docs/style.md\n", "/srv/repo/docs/style.md": "Tabs.\n"}});
    let beside = |other: &str| json!({"cwd": "/srv/a-b", "files": {GLOBAL: {"projects": {"/srv/a-b": {}, other: {}}}, other: {"$dir": true}, "/home/user/.claude/projects/-srv-a-b/memory/MEMORY.md": "- a note\n"}});
    vec![
        example(AgentsMdHidden, Warning, (AGENTS_MD, ""), file(personal, "My port is 5544.\n"), json!({}))
            .beside(AGENTS_MD, text()),
        in_file(AgentsMdOnlyMentioned, Warning, (CLAUDE_MD, "See"), json!("See AGENTS.md.\n"), json!("@AGENTS.md\n"))
            .beside(AGENTS_MD, text()),
        example(InstructionNotRead, Warning, (lower, ""), file(lower, text()), file(CLAUDE_MD, text())),
        in_file(InstructionSkipped, Warning, (CLAUDE_MD, ""), json!({"$mode": "000", "$content": "Tabs.\n"}), text()),
        in_file(InstructionGarbled, Warning, (CLAUDE_MD, "caf"), json!({"$base64": "Y2Fm6Qo="}), json!("café\n")),
        in_file(ImportBroken, Warning, (CLAUDE_MD, "@"), json!("See:@docs/style.md\n"), json!("See @docs/style.md\n"))
            .beside("/srv/repo/docs/style.md", text()),
        example(ImportUnapproved, Warning, (CLAUDE_MD, "@"), from("/srv/repo/web"), from("/srv/repo")),
        in_file(RuleScopeBroken, Warning, (RULE, "globs"), scoped("globs"), scoped("paths")),
        example(
            MemoryShared,
            Warning,
            ("/home/user/.claude/projects/-srv-a-b/memory", ""),
            beside("/srv/a_b"),
            beside("/srv/a_c"),
        ),
        in_file(MemoryCut, Note, (MEMORY, "the last"), lines(199, "- one more\n"), lines(199, "")),
    ]
}

fn of_definitions() -> Vec<Example> {
    let (twin, loose) = ("/srv/repo/.claude/agents/b.md", "/srv/repo/.claude/skills/ship.md");
    let skill = "---\ndescription: Ships.\n---\nShip.\n";
    let with_field = |field: &str| json!(TESTER.replace("description", &format!("{field}\ndescription")));
    let plugin = |is_on| json!({"enabledPlugins": {"lint@acme": is_on}});
    vec![
        in_file(DefinitionFails, Warning, (AGENT, "# Tester"), json!("# Tester\n"), json!(TESTER)),
        example(
            DefinitionNotRead,
            Warning,
            (loose, ""),
            file(loose, skill),
            file("/srv/repo/.claude/skills/ship/SKILL.md", skill),
        ),
        example(DuplicateName, Warning, (AGENT, ""), file(twin, TESTER), file(twin, TESTER.replace("tester", "other")))
            .beside(AGENT, json!(TESTER)),
        in_file(
            FieldIgnored,
            Warning,
            (AGENT, "permissionMode"),
            with_field("permissionMode: acceptedits"),
            with_field("permissionMode: plan"),
        ),
        in_file(NameNotFound, Warning, (USER, "agent"), json!({"agent": "testr"}), json!({"agent": "tester"}))
            .beside(AGENT, json!(TESTER)),
        in_file(PluginMissing, Note, (USER, "lint"), plugin(true), plugin(false)),
    ]
}

fn examples() -> impl Iterator<Item = Example> {
    [of_files, of_keys, of_rules, of_hooks, of_servers_and_credentials, of_instructions, of_definitions]
        .into_iter()
        .flat_map(|group| group())
}

fn with_code(report: &Report, code: Code) -> Vec<&Problem> {
    report.problems().iter().filter(|problem| problem.code == code).collect()
}

/// Runs `check` on every example, and reports all that fail.
fn each_example(check: impl Fn(&Example) -> Result<(), String>) {
    let failure = |example: Example| Some(format!("{}: {}\n", example.code.name(), check(&example).err()?));
    let failures: String = examples().filter_map(failure).collect();
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn every_code_has_an_example() {
    let missing: Vec<_> = Code::ALL.iter().filter(|code| examples().all(|example| example.code != **code)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn each_code_fires_once_at_its_place() {
    each_example(|Example { code, severity, at: (file, text), fires, .. }| {
        let report = report(fires.clone());
        match with_code(&report, *code)[..] {
            [problem] if problem.severity == *severity && is_at(&report, &problem.place, file, text) => Ok(()),
            _ => Err(format!("wanted at `{text}` in {file}, found\n{}", listing(&report))),
        }
    });
}

#[test]
fn the_near_machine_has_neither_that_problem_nor_any_alarm() {
    each_example(|example| {
        let report = report(example.quiet.clone());
        let is_quiet = report.problems().iter().all(|problem| problem.code != example.code && problem.severity == Note);
        is_quiet.then_some(()).ok_or_else(|| listing(&report))
    });
}

#[test]
fn every_fix_can_be_planned_and_leaves_at_most_a_note() {
    each_example(|example| {
        let before = report(example.fires.clone());
        for fix in with_code(&before, example.code).into_iter().flat_map(|problem| &problem.fixes) {
            let plan = edit::plan(&before, &fix.title, &fix.change).map_err(|why| format!("{}: {why}", fix.title))?;
            let written = plan.files.iter().map(|file| (file.real.clone(), file.bytes(&file.after)));
            let after = resolve(&before.site().machine.overlay(written), &before.site().launch);
            let remains = |problem: &Problem| {
                problem.severity != Note || (problem.code, Note) == (example.code, example.severity)
            };
            if after.problems().iter().any(remains) {
                return Err(format!("after \"{}\"\n{}", fix.title, listing(&after)));
            }
        }
        Ok(())
    });
}
