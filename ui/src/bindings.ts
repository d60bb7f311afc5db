// Generated from the Rust types by: UPDATE_BINDINGS=1 cargo test -p precedent-desktop

/**
 * An absolute path with no `.` or `..`, written with `/`: `/srv/repo`, `C:/Users/kim` or `//server/share/a`.
 */
export type AbsPath = string;

/**
 * In an edit, `None` leaves a field alone, and an empty text or list removes it.
 */
export type AgentFields = { name: string | null, description: string | null,
/**
 * With none listed, it has every tool.
 */
tools: Array<string> | null, model: string | null, color: string | null, memory: string | null, prompt: string | null, };

export type AgentTask = { "task": "new", scope: Scope, fields: AgentFields, } | { "task": "edit", subject: Subject, fields: AgentFields, } | { "task": "copy", subject: Subject, to: Scope, name: string | null, } | { "task": "move", subject: Subject, to: Scope, } | { "task": "delete", subject: Subject, };

export type Detail = { label: string, text: string, };

export type DiffLine = { sign: "+" | "-" | " ",
/**
 * In the new text, or for a removed line in the old.
 */
line: number, text: string, };

export type Direction = "starts" | "stops" | "changes";

export type Effect = { kind: SubjectKind, direction: Direction,
/**
 * The key, rule, file, hook or server.
 */
name: string,
/**
 * One sentence.
 */
text: string,
/**
 * Claude may do something that it could not before, or something new runs.
 */
widens: boolean,
/**
 * Absent for a flag or a shell variable.
 */
file: AbsPath | null, line: number | null,
/**
 * The short form that people read: `.claude/settings.json:14`, `--model`.
 */
place: string, };

/**
 * One thing that somebody wrote, and what became of it.
 */
export type Entry = { scope: Source, value: JsonValue,
/**
 * Absent for a flag or a shell variable.
 */
file: AbsPath | null, line: number | null,
/**
 * The short form that people read: `.claude/settings.json:14`, `--model`.
 */
place: string, status: Status,
/**
 * Two or three words, for a badge: `wrong scope`.
 */
tag: string,
/**
 * One sentence.
 */
reason: string, };

export type Explanation = { subject: Subject, title: string, description: string | null, tone: Tone,
/**
 * The answer in a few words.
 */
headline: string,
/**
 * Its reason.
 */
answer: string,
/**
 * Everything that took part, strongest first.
 */
cascade: Array<Entry>, details: Array<Detail>, problems: Array<Problem>,
/**
 * Changes on offer although nothing is wrong.
 */
offers: Array<Fix>, };

export type Failure = {
/**
 * A stable name that the page can act on.
 */
code: string, message: string, };

export type FileDiff = { file: AbsPath, label: string, action: "created" | "edited" | "deleted",
/**
 * Runs of changed lines with their context.
 */
hunks: Array<Array<DiffLine>>, };

export type Fix = { id: string, title: string, };

export type Frame = { overview: Overview, folderExists: boolean, flags: string, assumeTrust: boolean,
/**
 * From `~` where they lie below it.
 */
recentFolders: Array<string>, oldestRelease: Release, newestRelease: Release, };

export type HistoryRow = { id: number, time: string, title: string, undoes: number | null, undoneBy: number | null, files: Array<FileDiff>, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type KeyForm = { key: string, choices: Array<JsonValue>, suggestions: Array<string>,
/**
 * Those in which the key works.
 */
scopes: Array<Scope>, hasOlderId: boolean, };

/**
 * One control at a time, because the page sees the flags masked and so cannot send the whole launch back.
 */
export type LaunchChange = { "folder": string } | { "flags": string } | { "terminal": boolean } | { "release": string | null } | { "assumeTrust": boolean };

/**
 * What one scope does for a row.
 */
export type Mark = "wins" | "adds" | "unknown" | "ignored" | "overridden";

export type Mode = "default" | "acceptEdits" | "plan" | "auto" | "dontAsk" | "bypassPermissions";

export type Overview = { folder: AbsPath, folderLabel: string, terminal: boolean, release: Release, releaseBasis: ReleaseBasis,
/**
 * One sentence, if the release is assumed or outside what Precedent knows.
 */
releaseNote: string | null, trust: Trust, mode: Mode, model: string | null,
/**
 * Why Claude Code would not start.
 */
refusal: string | null,
/**
 * Strongest first. A scope's usual file is listed even if it is missing.
 */
sources: Array<SourceRow>, };

export type Place = {
/**
 * Absent for a flag or a shell variable.
 */
file: AbsPath | null, line: number | null,
/**
 * The short form that people read: `.claude/settings.json:14`, `--model`.
 */
place: string, };

export type Planned = { id: number, preview: Preview, };

export type Preview = { title: string,
/**
 * Empty if all is as asked already.
 */
files: Array<FileDiff>, notes: Array<string>, effects: Array<Effect>,
/**
 * Whom it affects and when it applies.
 */
reach: Array<string>,
/**
 * The errors and warnings that the changed files will have.
 */
remaining: Array<Problem>,
/**
 * The file outside the repository that a link leads to. Writing it needs confirmation.
 */
outwardLink: AbsPath | null, };

export type Problem = { id: string, code: string, severity: Severity,
/**
 * One sentence.
 */
message: string,
/**
 * Further sentences: what is lost, or what to do where no fix can.
 */
details: Array<string>, fixes: Array<Fix>,
/**
 * The key, rule or file that it belongs to.
 */
subject: Subject | null,
/**
 * Absent for a flag or a shell variable.
 */
file: AbsPath | null, line: number | null,
/**
 * The short form that people read: `.claude/settings.json:14`, `--model`.
 */
place: string, };

export type Release = string;

export type ReleaseBasis = "installed" | "chosen" | "assumed";

export type Request = { "action": "set", key: string, value: JsonValue, scope: Scope | null, replace: boolean, olderId: boolean, force: boolean, } | { "action": "unset", key: string, scope: Scope | null, } | { "action": "add", key: string, item: JsonValue, scope: Scope | null, } | { "action": "remove", key: string, item: JsonValue, scope: Scope | null, } | { "action": "move", key: string, items: Array<JsonValue>, from: Scope | null, to: Scope, } | { "action": "fix", subject: Subject, id: string, } | { "action": "alter-call", tool: string, input: string, } | { "action": "agent", task: AgentTask, } | { "action": "safe-fixes" } | { "action": "repair-first", request: Request, } | { "action": "all", requests: Array<Request>, };

/**
 * The five layers of settings, weakest first.
 */
export type Scope = "user" | "project" | "local" | "flag" | "managed";

export type SettingRow = { subject: Subject, key: string, category: string, description: string | null,
/**
 * In effect; the default if nothing else is.
 */
value: JsonValue | null,
/**
 * `value` in a few characters.
 */
summary: string, isDefault: boolean, marks: { [key in Scope]?: Mark },
/**
 * How many of its entries have each status. Empty for a key that nobody sets.
 */
counts: { [key in Status]?: number },
/**
 * Strongest first, with a list's items one by one.
 */
entries: Array<Entry>, };

export type Severity = "error" | "warning" | "note";

/**
 * Where an entry comes from: a scope, or something beside the five.
 */
export type Source = "default" | "built-in" | "plugin" | "shell" | "global-config" | "user" | "project" | "local" | "flag" | "managed";

export type SourceRow = { subject: Subject, scope: Scope, exists: boolean,
/**
 * `4 keys`, `no file`, `file rejected`.
 */
summary: string,
/**
 * Absent for a file that does not exist.
 */
verdict: Verdict | null,
/**
 * Absent for a flag or a shell variable.
 */
file: AbsPath | null, line: number | null,
/**
 * The short form that people read: `.claude/settings.json:14`, `--model`.
 */
place: string, };

export type Status = "effective" | "overridden" | "unknown" | "ignored" | "rejected";

/**
 * What a row, a problem or an explanation is about. The id is a hash, so it can hold no secret.
 */
export type Subject = { kind: SubjectKind, id: string, };

export type SubjectKind = "launch" | "source" | "key" | "rule" | "instruction" | "agent" | "skill" | "plugin" | "hook" | "server" | "credential" | "problem";

export type Tone = "good" | "neutral" | "warning" | "error";

export type Trust = "trusted" | "parent-trusted" | "untrusted";

/**
 * A status with its grounds.
 */
export type Verdict = { status: Status,
/**
 * Two or three words, for a badge: `wrong scope`.
 */
tag: string,
/**
 * One sentence.
 */
reason: string, };

/**
 * What the page wants planned.
 */
export type Wish = { "request": Request } | { "undo": number };
