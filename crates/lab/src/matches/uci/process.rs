//! An engine's process, which cannot outlive its owner.

use std::{
    io::{self, PipeReader, PipeWriter, Read},
    path::Path,
    process::{Child, ChildStderr, Command, Stdio},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::warden::Warden;

/// The time that a process gets to end by itself.
const GRACE: Duration = Duration::from_millis(200);

pub(super) struct Process {
    child: Child,
    last_words: Option<JoinHandle<String>>,
    _warden: Warden,
}

impl Process {
    pub(super) fn spawn(
        path: &Path,
        arguments: &[String],
        input: PipeReader,
        output: PipeWriter,
    ) -> io::Result<Process> {
        let mut command = Command::new(path);
        command.args(arguments).stdin(input).stdout(output).stderr(Stdio::piped());
        let _warden = Warden::over(&mut command)?;
        let mut child = command.spawn()?;
        let last_words = child.stderr.take().map(|errors| thread::spawn(|| tail(errors)));
        Ok(Process { child, last_words, _warden })
    }

    /// How a process that has closed its output ended, and the last that it wrote to standard error.
    pub(super) fn obituary(&mut self) -> String {
        linger(|| self.has_ended() && self.last_words.as_ref().is_none_or(JoinHandle::is_finished));
        let end = match self.child.try_wait() {
            Ok(Some(status)) => format!("it ended ({status})"),
            _ => "it closed its output".into(),
        };
        let words = self.last_words.take_if(|words| words.is_finished()).and_then(|words| words.join().ok());
        words.filter(|words| !words.trim().is_empty()).map_or(end.clone(), |words| format!("{end}: {words}"))
    }

    fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        linger(|| self.has_ended());
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn linger(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() && start.elapsed() < GRACE {
        thread::sleep(Duration::from_millis(1));
    }
}

fn tail(mut errors: ChildStderr) -> String {
    const KEPT: usize = 250;
    let (mut kept, mut chunk) = (Vec::new(), [0; 4096]);
    while let Ok(length @ 1..) = errors.read(&mut chunk) {
        kept.extend(&chunk[..length]);
        kept.drain(..kept.len().saturating_sub(KEPT));
    }
    String::from_utf8_lossy(&kept).into_owned()
}
