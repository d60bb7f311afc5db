//! The real command on a real scratch folder, with nothing of this machine's home or environment.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;

use precedent::launch::Launch;
use precedent::machine::{Disk, Machine, Platform};
use precedent::path::AbsPath;
use serde_json::Value;

pub const USER_FILE: &str = "home/.claude/settings.json";
pub const PROJECT_FILE: &str = "home/shop/.claude/settings.json";
pub const LOCAL_FILE: &str = "home/shop/.claude/settings.local.json";

pub struct Scratch {
    _folder: tempfile::TempDir,
    pub root: PathBuf,
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    /// Standard output, then standard error, with the scratch folder's own path taken out.
    pub text: String,
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|error| panic!("{error}: {}", self.text))
    }
}

impl Scratch {
    /// A trusted git repository at `home/shop`, and these files.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = if cfg!(windows) { folder.path().to_owned() } else { folder.path().canonicalize().unwrap() };
        let scratch = Self { root, _folder: folder };
        let shop = scratch.path("home/shop").to_string_lossy().replace('\\', "/");
        scratch.write(
            "home/.claude.json",
            serde_json::json!({"projects": {shop: {"hasTrustDialogAccepted": true}}}).to_string(),
        );
        scratch.write("home/shop/.git/HEAD", "ref: refs/heads/main\n");
        files.iter().for_each(|(name, text)| scratch.write(name, text));
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn abs(&self, name: &str) -> AbsPath {
        AbsPath::from_std(&self.path(name)).unwrap()
    }

    /// The same files for the library, in this process.
    pub fn machine_and_launch(&self) -> (Machine, Launch) {
        let mut machine = Machine::new(Platform::current(), self.abs("home"), Default::default(), Arc::new(Disk));
        machine.managed_folder = self.abs("managed");
        (machine, Launch { release: "2.1.358".parse().ok(), ..Launch::new::<&str>(self.abs("home/shop"), &[]) })
    }

    /// Any program, with the scratch environment and no other.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().current_dir(self.path("home/shop")).env("PATH", "/usr/bin:/bin");
        for (name, folder) in [
            ("HOME", "home"),
            ("USERPROFILE", "home"),
            ("PRECEDENT_MANAGED_DIR", "managed"),
            ("PRECEDENT_DATA_DIR", "data"),
            ("XDG_RUNTIME_DIR", "run"),
        ] {
            command.env(name, self.path(folder));
        }
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_precedent"));
        if !arguments.contains(&"--claude-version") {
            command.args(["--claude-version", "2.1.358"]);
        }
        command.args(arguments);
        command
    }

    pub fn finish(&self, mut command: Command) -> Run {
        let output = command.output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        Run { status: output.status.code().unwrap(), text: text.replace(self.root.to_str().unwrap(), "") }
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.finish(self.command(arguments))
    }

    /// Runs a command that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &[&str]) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.status, 0, "{arguments:?}: {}", run.text);
        run
    }

    /// Runs a command that must be refused, and returns the refusal's code.
    #[track_caller]
    pub fn refused(&self, arguments: &[&str]) -> String {
        let run = self.run(&[&["--json"], arguments].concat());
        assert_eq!(run.status, 1, "{arguments:?}: {}", run.text);
        run.json()["error"]["code"].as_str().unwrap().to_owned()
    }
}
