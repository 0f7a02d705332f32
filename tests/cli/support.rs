use std::{
    fs,
    io::{BufRead, BufReader, Lines, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Output, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(600);

/// An empty folder to run the program in.
pub struct Folder(TempDir);

pub struct Run(pub Output);

/// A running program, for input that depends on its output.
pub struct Dialogue {
    pub child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// Waits until a job has begun to save games in a file.
    pub fn wait_for_games(&self, name: &str) {
        let start = Instant::now();
        while !self.path().join(name).metadata().is_ok_and(|file| file.len() > 0) {
            assert!(start.elapsed() < PATIENCE, "{name} stays empty");
            thread::sleep(Duration::from_millis(5));
        }
    }

    pub fn file_count(&self) -> usize {
        fs::read_dir(self.path()).unwrap().count()
    }

    /// The program with arguments split as a shell would.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hpchess"));
        command.args(shlex::split(args).unwrap()).current_dir(self.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, args: &str, input: &str) -> Run {
        Run::of(self.command(args), input)
    }

    pub fn start(&self, args: &str) -> Dialogue {
        let mut child = self
            .command(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        Dialogue { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    /// What `replay --json` says of a file of one game.
    pub fn summary(&self, name: &str) -> Value {
        serde_json::from_str(&self.run(&format!("replay --json '{name}'"), "").out()).unwrap()
    }
}

impl Run {
    pub fn of(command: Command, input: impl Into<Vec<u8>>) -> Run {
        let mut command = assert_cmd::Command::from_std(command);
        Run(command.write_stdin(input).timeout(PATIENCE).output().unwrap())
    }

    /// The standard output of a run that succeeded.
    #[track_caller]
    pub fn out(self) -> String {
        assert!(self.0.status.success(), "{}", String::from_utf8_lossy(&self.0.stderr));
        String::from_utf8(self.0.stdout).unwrap()
    }

    /// The standard error of a run that was refused, and did not panic.
    #[track_caller]
    pub fn err(self) -> String {
        assert!(matches!(self.0.status.code(), Some(1 | 2)), "{:?}", self.0);
        String::from_utf8(self.0.stderr).unwrap()
    }
}

impl Dialogue {
    pub fn say(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn line(&mut self) -> String {
        self.lines.next().expect("the output goes on").unwrap()
    }

    /// Skips to the next line that holds some text.
    pub fn until(&mut self, text: &str) -> String {
        std::iter::repeat_with(|| self.line()).find(|line| line.contains(text)).unwrap()
    }

    /// Stops reading the output, closes the input, and tells whether the program succeeded.
    pub fn hang_up(mut self) -> bool {
        drop(self.lines);
        self.child.wait().unwrap().success()
    }
}

/// Asserts that text holds each phrase, however its lines are wrapped.
#[track_caller]
pub fn assert_says(text: &str, phrases: &[&str]) {
    let flowed = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(flowed.contains(phrase), "{phrase:?} is missing from:\n{text}");
    }
}
