//! A scratch folder to run `tourlab` in.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const TOURLAB: &str = env!("CARGO_BIN_EXE_tourlab");

/// A 3 by 4 rectangle, and one stop far beyond it.
pub const STOPS: &str =
    "name,x,y,prize\nhome,0,0,0\nmill,3,0,5\nfarm,3,4,2\nwell,0,4,1\npeak,30,0,9\n";

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    /// A folder that holds [`STOPS`] as `stops.csv`.
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("stops.csv", STOPS);
        folder
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// `tourlab` with these words, ready to run here with its output piped.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(TOURLAB);
        command.args(words.split_whitespace()).current_dir(self.root());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, words: &str) -> Run {
        self.command(words).output().unwrap().into()
    }

    /// The answer of a command that must succeed.
    #[track_caller]
    pub fn json(&self, words: &str) -> Value {
        let run = self.run(&format!("{words} --json"));
        assert_eq!(run.status, 0, "{words}: {run:?}");
        run.json()
    }

    /// Requires a command to end with status 2, print nothing, and name every cause.
    #[track_caller]
    pub fn refuses(&self, words: &str, causes: &[&str]) {
        let run = self.run(words);
        assert_eq!((run.status, &*run.stdout), (2, ""), "{words}: {run:?}");
        assert!(causes.iter().all(|cause| run.stderr.contains(cause)), "{words}: {run:?}");
    }
}

impl Run {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"))
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|s| String::from_utf8(s).unwrap());
        Self { status: output.status.code().expect("no signal ended it"), stdout, stderr }
    }
}

/// A file of this many stops with prizes, spread over a square.
pub fn many_stops(count: usize) -> String {
    let row = |at: usize| format!("{},{},{}\n", at * 7919 % 10_007, at * at % 9973, at % 9);
    "x,y,prize\n".to_owned() + &(0..count).map(row).collect::<String>()
}
