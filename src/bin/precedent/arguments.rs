//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use precedent::entry::Scope;
use precedent::machine::Delivery;
use precedent::policy::ExportForm;
use precedent::problem::Code;
use precedent::release::Release;

/// Shows which Claude Code setting wins, which is ignored and why, and fixes it in the right file.
#[derive(Parser)]
#[command(
    name = "precedent",
    version,
    after_help = "Claude Code's own flags go after `--`: precedent show -- -p --settings ci.json\n\
                  Exit status: 0 done, 1 problems found or a change refused, 2 a wrong call."
)]
pub struct Arguments {
    /// The folder in which Claude Code would start
    #[arg(short = 'C', value_name = "DIR", global = true)]
    pub folder: Option<PathBuf>,
    /// Inspect this running Claude Code, with its own folder, flags, variables and release
    #[arg(long, global = true, conflicts_with_all = ["folder", "claude_flags"])]
    pub pid: Option<u32>,
    /// Print one JSON object
    #[arg(long, global = true)]
    pub json: bool,
    /// Predict this release instead of the installed one
    #[arg(long, value_name = "VERSION", global = true)]
    pub claude_version: Option<Release>,
    /// Predict as if the folder's trust dialog had been accepted
    #[arg(long, global = true)]
    pub assume_trust: bool,
    /// Look at the machine in this snapshot instead of this one
    #[arg(long, value_name = "FILE", global = true, conflicts_with = "pid")]
    pub snapshot: Option<PathBuf>,
    /// Show secrets instead of masking them
    #[arg(long, global = true)]
    pub reveal: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The flags that Claude Code would be started with
    #[arg(last = true, global = true, value_name = "CLAUDE_FLAGS")]
    pub claude_flags: Vec<String>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show the settings in effect, each with its scope and place (the default)
    Show {
        /// Add the entries that are overridden, ignored or rejected
        #[arg(long)]
        all: bool,
        /// Show instead what is different on that release of Claude Code
        #[arg(long, value_name = "VERSION", conflicts_with = "all")]
        against: Option<Release>,
    },
    /// Print one value as JSON
    Get { key: String },
    /// Explain a key, rule, file, subagent, skill, server or problem code
    Why { name: String },
    /// List every problem
    Check(CheckQuery),
    /// List the instruction files: sent at launch, attached on demand, or never read
    Instructions(InstructionsQuery),
    /// List the subagents, or manage one
    Agents {
        #[command(subcommand)]
        task: Option<AgentCommand>,
    },
    /// List the skills, commands and output styles
    Skills,
    /// List the plugins and what each contributes
    Plugins,
    /// List the permission rules, the starting mode, the added directories and trust
    Permissions,
    /// Say whether a tool call would be allowed, and by which rule
    Can {
        tool: String,
        /// The command, path, URL or name; or the tool's whole input as a JSON object
        #[arg(default_value = "")]
        input: String,
    },
    /// List the hooks by event, and whether each will run
    Hooks,
    /// List the MCP servers, with each name's winning definition
    Mcp,
    /// Say which credential fills each header, and which are passed over
    Auth,
    /// List the fixes, or apply those of one problem code
    Fix {
        code: Option<Code>,
        /// Only for the problems in this file
        #[arg(long, value_name = "FILE")]
        file: Option<String>,
        /// Apply every fix that neither widens what Claude may do nor copies a repository's value into your settings
        #[arg(long)]
        safe: bool,
        /// Take each problem's Nth fix instead of its first
        #[arg(long, value_name = "N", default_value_t = 1, requires = "code", value_parser = clap::value_parser!(u8).range(1..))]
        choice: u8,
        #[command(flatten)]
        writing: Writing,
    },
    /// Write a value to the file in which it works
    Set {
        key: String,
        #[arg(allow_hyphen_values = true)]
        value: String,
        /// Replace a list or map that has entries
        #[arg(long)]
        replace: bool,
        /// Write instructionFiles under the plugin id that releases before 2.1.285 read too
        #[arg(long)]
        older_id: bool,
        /// Write a key or choice that Precedent does not know
        #[arg(long)]
        force: bool,
        #[command(flatten)]
        target: Target,
    },
    /// Remove a key from the file that holds it
    Unset {
        key: String,
        #[command(flatten)]
        target: Target,
    },
    /// Add an item to a list
    Add {
        key: String,
        #[arg(allow_hyphen_values = true)]
        item: String,
        #[command(flatten)]
        target: Target,
    },
    /// Remove an item from a list
    Remove {
        key: String,
        #[arg(allow_hyphen_values = true)]
        item: String,
        #[command(flatten)]
        target: Target,
    },
    /// Move a key, or some items of its list, to another scope; --scope names where from
    Move {
        key: String,
        items: Vec<String>,
        #[arg(long, value_name = "SCOPE")]
        to: Scope,
        #[command(flatten)]
        target: Target,
    },
    /// Show what a managed policy would change, before it is deployed
    Preview(Box<PreviewQuery>),
    /// Print a policy draft in the form in which it is deployed, with nothing masked
    Export {
        draft: PathBuf,
        /// json, plist, mobileconfig or reg
        #[arg(long = "as", value_name = "FORM")]
        form: ExportForm,
        /// With reg: hkcu writes to HKEY_CURRENT_USER instead of HKEY_LOCAL_MACHINE
        #[arg(long)]
        delivery: Option<Delivery>,
    },
    /// Print one file that reproduces this machine, with secrets masked
    Snapshot {
        /// Keep the text of instruction files, subagents and skills
        #[arg(long)]
        with_text: bool,
    },
    /// Print a JSON Schema that knows which keys work in one scope
    Schema { scope: Scope },
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
    /// Keep a credential in the system keychain
    Secret {
        #[command(subcommand)]
        task: SecretCommand,
    },
    /// List Precedent's writes, or show one with its diff
    History { id: Option<u64> },
    /// Take back a write; the latest by default
    Undo {
        id: Option<u64>,
        #[command(flatten)]
        writing: Writing,
    },
    /// List your running launches of Claude Code
    Running,
    /// Start the installed Claude Code without a prompt, and compare what it loads with the prediction
    Verify {
        /// Let managed hooks and helpers run, which cannot be switched off
        #[arg(long)]
        yes: bool,
        /// How long each start of Claude Code may take
        #[arg(long, value_name = "SECONDS", default_value_t = precedent::verify::DEFAULT_TIME_LIMIT.as_secs())]
        time_limit: u64,
    },
    /// Print the whole prediction as JSON, with nothing masked
    Facts {
        /// A tool call to decide: {"tool": "Read", "input": {...}}
        #[arg(long = "call", value_name = "JSON", value_parser = |text: &str| text.parse::<serde_json::Value>())]
        calls: Vec<serde_json::Value>,
        /// A variable whose value, as commands would see it, is wanted
        #[arg(long, value_name = "NAME")]
        watch_env: Vec<String>,
    },
}

impl Default for Command {
    fn default() -> Self {
        Self::Show { all: false, against: None }
    }
}

#[derive(Args)]
pub struct CheckQuery {
    /// sarif and github imply --repo
    #[arg(long, value_enum, default_value_t = CheckForm::Text)]
    pub format: CheckForm,
    /// Look at the repository alone: no user or managed settings, and trust assumed
    #[arg(long)]
    pub repo: bool,
    /// Leave out the problems of this code
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    pub ignore: Vec<Code>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum CheckForm {
    Text,
    Sarif,
    Github,
}

#[derive(Args)]
pub struct PreviewQuery {
    /// A JSON file, a managed folder, a .plist, .mobileconfig or .reg, or - for standard input
    pub draft: PathBuf,
    /// Every project below this folder, with trust assumed and your own settings left out
    #[arg(long, value_name = "DIR")]
    pub projects: Option<PathBuf>,
    /// server, mdm, files or hkcu; by default the usual one for the draft's form
    #[arg(long)]
    pub delivery: Option<Delivery>,
    /// Add the draft to the managed files as this drop-in, instead of replacing them
    #[arg(long, value_name = "NAME", conflicts_with = "delivery")]
    pub as_drop_in: Option<String>,
    /// Compare with this policy instead of the deployed one
    #[arg(long, value_name = "OLD")]
    pub against: Option<PathBuf>,
    /// The oldest release in the fleet
    #[arg(long, value_name = "VERSION")]
    pub oldest: Option<Release>,
    /// Check the expectations in this file in every project
    #[arg(long, value_name = "FILE")]
    pub expect: Option<PathBuf>,
    /// Accept the loss of this rule, hook or lock, as the report names it, or the mistakes of this problem code
    #[arg(long, value_name = "NAME")]
    pub accept: Vec<String>,
    /// Add these lost deny and ask rules to the draft; with no RULE, all of them
    #[arg(long, value_name = "RULE", num_args = 0..)]
    pub protect: Option<Vec<String>>,
    /// With --protect: print the plan and write nothing
    #[arg(long, requires = "protect")]
    pub dry_run: bool,
    #[arg(long, value_enum, default_value_t = PreviewForm::Text)]
    pub format: PreviewForm,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum PreviewForm {
    Text,
    Markdown,
    Html,
}

#[derive(Args)]
pub struct InstructionsQuery {
    /// Say what attaches when Claude opens this file
    #[arg(long, value_name = "PATH", group = "question")]
    pub touch: Option<String>,
    /// The tool that opens it
    #[arg(long, value_name = "TOOL", default_value = "Read", requires = "touch", value_parser = ["Read", "Edit", "Write", "Bash"])]
    pub with: String,
    /// Compare with what Codex CLI reads
    #[arg(long, group = "question")]
    pub codex: bool,
    /// Move the text of a file that only Codex reads into the AGENTS.md beside it
    #[arg(long, value_name = "FILE", group = "question")]
    pub share: Option<String>,
    /// Show what this launch leaks, and a launch that loads nothing
    #[arg(long, group = "question")]
    pub clean: bool,
    /// With --clean: no tools and no MCP servers either
    #[arg(long, requires = "clean")]
    pub no_tools: bool,
    #[command(flatten)]
    pub writing: Writing,
}

#[derive(Subcommand)]
pub enum SecretCommand {
    /// Move env.ANTHROPIC_API_KEY or env.ANTHROPIC_AUTH_TOKEN into the keychain, and set apiKeyHelper to read it back
    Move {
        key: String,
        #[command(flatten)]
        writing: Writing,
    },
    /// Print a secret, unmasked
    Get { name: String },
    /// Store or replace a secret, read from standard input
    Set { name: String },
    /// Delete a secret
    Delete {
        name: String,
        /// Even if this launch's helper reads it
        #[arg(long)]
        force: bool,
    },
    /// List the names of the stored secrets
    List,
}

#[derive(Subcommand)]
pub enum AgentCommand {
    /// Create a subagent
    New {
        name: String,
        /// user or project
        #[arg(long, default_value = "user")]
        scope: Scope,
        #[command(flatten)]
        fields: AgentOptions,
        #[command(flatten)]
        writing: Writing,
    },
    /// Change some fields of a subagent; an empty value removes a field
    Edit {
        #[command(flatten)]
        agent: WhichAgent,
        #[arg(long, value_name = "NAME")]
        rename: Option<String>,
        #[command(flatten)]
        fields: AgentOptions,
    },
    /// Copy a subagent to a scope
    Copy {
        #[command(flatten)]
        agent: WhichAgent,
        #[arg(long, value_name = "SCOPE")]
        to: Scope,
        /// The name of the copy
        #[arg(long = "as", value_name = "NAME")]
        new_name: Option<String>,
    },
    /// Move a subagent to the other scope
    Move {
        #[command(flatten)]
        agent: WhichAgent,
        #[arg(long, value_name = "SCOPE")]
        to: Scope,
    },
    /// Delete a subagent
    Delete {
        #[command(flatten)]
        agent: WhichAgent,
    },
}

#[derive(Args)]
pub struct WhichAgent {
    /// Its name or its file
    pub name: String,
    /// The scope that it is in, where several have that name
    #[arg(long)]
    pub scope: Option<Scope>,
    #[command(flatten)]
    pub writing: Writing,
}

#[derive(Args)]
pub struct AgentOptions {
    /// When Claude should use it
    #[arg(long)]
    pub description: Option<String>,
    /// Its instructions
    #[arg(long)]
    pub prompt: Option<String>,
    /// Comma-separated; without this it has every tool
    #[arg(long, value_delimiter = ',')]
    pub tools: Option<Vec<String>>,
    /// Only the tools that read and search
    #[arg(long, conflicts_with = "tools")]
    pub read_only: bool,
    #[arg(long)]
    pub model: Option<String>,
    #[arg(long, visible_alias = "colour")]
    pub color: Option<String>,
    /// user, project or local
    #[arg(long)]
    pub memory: Option<String>,
}

#[derive(Args)]
pub struct Target {
    /// user, project, local or flag
    #[arg(long)]
    pub scope: Option<Scope>,
    /// First mend the file, if Claude Code rejects it
    #[arg(long)]
    pub repair: bool,
    #[command(flatten)]
    pub writing: Writing,
}

#[derive(Args, Clone, Copy)]
pub struct Writing {
    /// Print the plan and write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Write a project file although it is a link out of its repository
    #[arg(long)]
    pub follow_link: bool,
}
