//! Reading the player's lines: with editing and completion at a terminal, and plainly from a pipe.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use anyhow::ensure;
use rustyline::{
    CompletionType, Config, Context, Editor, Helper, completion::Completer, error::ReadlineError,
    highlight::Highlighter, hint::Hinter, history::DefaultHistory, validate::Validator,
};

use crate::view::printable;

/// Far above any move, or `save` with a path.
const MAX_LINE_BYTES: usize = 8192;

pub struct Prompt {
    editor: Option<Editor<Words, DefaultHistory>>,
}

impl Prompt {
    pub fn new() -> anyhow::Result<Prompt> {
        // Without bracketed paste, pasted moves are played one line at a time.
        let config = Config::builder()
            .bracketed_paste(false)
            .auto_add_history(true)
            .completion_type(CompletionType::List)
            .build();
        Ok(Prompt { editor: io::stdin().is_terminal().then(|| Editor::with_config(config)).transpose()? })
    }

    pub fn is_terminal(&self) -> bool {
        self.editor.is_some()
    }

    /// Sets the words that Tab completes.
    pub fn offer(&mut self, words: Vec<String>) {
        if let Some(editor) = &mut self.editor {
            editor.set_helper(Some(Words(words)));
        }
    }

    /// The next line, trimmed, or none after Ctrl-C or the end of input.
    pub fn read(&mut self, prompt: &str) -> anyhow::Result<Option<String>> {
        let Some(editor) = &mut self.editor else { return read_piped(prompt) };
        match editor.readline(prompt) {
            Ok(line) => Ok(Some(line.trim().into())),
            Err(ReadlineError::Interrupted | ReadlineError::Eof) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }
}

/// Notes the terminal's modes, and returns what restores them if the program must end in the middle of a line.
pub fn terminal_restorer() -> impl Fn() + Send {
    #[cfg(unix)]
    let modes = rustix::termios::tcgetattr(io::stdin());
    move || {
        #[cfg(unix)]
        if let Ok(modes) = &modes {
            // This fails only when the terminal is gone.
            let _ = rustix::termios::tcsetattr(io::stdin(), rustix::termios::OptionalActions::Now, modes);
        }
    }
}

/// Echoes the line, so that the output reads as it would at a terminal.
fn read_piped(prompt: &str) -> anyhow::Result<Option<String>> {
    let mut out = io::stdout();
    write!(out, "{prompt}")?;
    out.flush()?;
    let mut bytes = Vec::new();
    io::stdin().lock().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
    ensure!(bytes.len() <= MAX_LINE_BYTES, "a line of input is longer than {MAX_LINE_BYTES} bytes");
    let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_string();
    writeln!(out, "{}", printable(&line))?;
    Ok((!bytes.is_empty()).then_some(line))
}

struct Words(Vec<String>);

impl Words {
    /// Letter case counts only if that leaves a match, since `b` is a file and `B` a bishop.
    fn starting_with(&self, typed: &str) -> Vec<String> {
        let matching = |fits: &dyn Fn(&str) -> bool| -> Vec<String> {
            self.0.iter().filter(|word| word.get(..typed.len()).is_some_and(fits)).cloned().collect()
        };
        let exact = matching(&|start| start == typed);
        if exact.is_empty() { matching(&|start| start.eq_ignore_ascii_case(typed)) } else { exact }
    }
}

impl Completer for Words {
    type Candidate = String;

    fn complete(&self, line: &str, end: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..end].trim_start();
        let mut words = self.starting_with(typed);
        // UCI doubles every move, so it is offered only to someone who has begun to write it.
        let is_uci = |word: &String| matches!(word.as_bytes(), [_, b'1'..=b'8', b'a'..=b'h' | b'@', _, ..]);
        if typed.len() < 2 {
            words.retain(|word| word.starts_with(char::is_uppercase) || !is_uci(word));
        }
        words.sort();
        Ok((end - typed.len(), words))
    }
}

impl Hinter for Words {
    type Hint = String;
}

impl Highlighter for Words {}
impl Validator for Words {}
impl Helper for Words {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn completion_tells_bishops_from_files_and_forgives_case() {
        let words = Words(["b3", "b2b3", "Bc4", "board", "Nf3", "g1f3"].map(String::from).into());
        let history = DefaultHistory::new();
        let complete = |line: &str| words.complete(line, line.len(), &Context::new(&history)).unwrap().1;
        assert_eq!(complete("b"), ["b3", "board"]);
        assert_eq!(complete("B"), ["Bc4"]);
        assert_eq!(complete(" nf"), ["Nf3"]);
        assert_eq!(complete("g1"), ["g1f3"]);
        assert!(complete("é").is_empty());
    }
}
