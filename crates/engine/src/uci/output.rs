//! What the engine prints.

use std::{
    collections::VecDeque,
    fmt::{Display, Write as _},
    io::{self, Write},
    sync::{Mutex, MutexGuard, PoisonError},
};

use hpchess_rules::{Game, Position, Square};

use crate::{Analysis, Score, analysis::nodes_per_second, score::WIN};

/// Past this, replies no longer wait for a count.
const MAX_HELD_BYTES: usize = 1 << 20;

/// A writer that two threads share without mixing their lines.
pub(super) struct Output<W> {
    writer: Mutex<W>,
    /// For each count that has not ended, the replies to the commands after it. Scripts expect `go perft` to be
    /// answered in its turn, although reading goes on meanwhile so that `stop` is heard.
    held: Mutex<VecDeque<String>>,
}

impl<W: Write> Output<W> {
    pub(super) fn new(writer: W) -> Output<W> {
        Output { writer: Mutex::new(writer), held: Mutex::default() }
    }

    pub(super) fn with<T>(&self, write: impl FnOnce(&mut W) -> io::Result<T>) -> io::Result<T> {
        let mut writer = lock(&self.writer);
        let written = write(&mut writer)?;
        writer.flush().map(|()| written)
    }

    pub(super) fn line(&self, text: impl Display) -> io::Result<()> {
        self.with(|writer| writer.write_all(format!("{text}\n").as_bytes()))
    }

    /// A line that answers a command.
    pub(super) fn reply(&self, text: impl Display) -> io::Result<()> {
        match lock(&self.held).back_mut() {
            Some(held) if held.len() < MAX_HELD_BYTES => write!(held, "\n{text}").map_err(io::Error::other),
            _ => self.line(text),
        }
    }

    pub(super) fn begin_count(&self) {
        lock(&self.held).push_back(String::new());
    }

    pub(super) fn end_count(&self, last_line: &str) -> io::Result<()> {
        let mut held = lock(&self.held);
        self.line(format_args!("{last_line}{}", held.pop_front().unwrap_or_default()))
    }

    /// The message may quote input, which must not break the line or steer a terminal.
    pub(super) fn error(&self, message: &str) -> io::Result<()> {
        self.reply(format_args!("info string ERROR: {}", message.replace(char::is_control, " ")))
    }

    pub(super) fn analysis(&self, analysis: &Analysis) -> io::Result<()> {
        let (nodes, elapsed) = (analysis.nodes(), analysis.elapsed());
        (1..).zip(analysis.lines()).try_for_each(|(rank, line)| {
            let score = match line.score() {
                Score::Centipawns(value) => format!("cp {value}"),
                Score::Win(moves) => format!("mate {moves}"),
                Score::Loss(moves) => format!("mate -{moves}"),
            };
            let pv: Vec<String> = line.pv().iter().map(ToString::to_string).collect();
            self.line(format_args!(
                "info depth {} seldepth {} multipv {rank} score {score} nodes {nodes} nps {} hashfull {} \
                 time {} pv {}",
                analysis.depth(),
                analysis.selective_depth(),
                nodes_per_second(nodes, elapsed),
                analysis.table_use,
                elapsed.as_millis(),
                pv.join(" ")
            ))
        })
    }

    /// The score of a finished game. `mate 0` means a loss, and UCI has no word for a game already won.
    pub(super) fn final_score(&self, game: &Game) -> io::Result<()> {
        match game.result().winner() {
            None => self.line("info depth 0 score cp 0"),
            Some(winner) if winner == game.position().turn() => {
                self.line(format_args!("info depth 0 score cp {WIN}"))
            }
            Some(_) => self.line("info depth 0 score mate 0"),
        }
    }

    pub(super) fn game(&self, game: &Game) -> io::Result<()> {
        let result = game.outcome().map_or_else(|| "*".into(), |outcome| outcome.to_string());
        let position = game.position();
        self.reply(format_args!("{}\nFen: {position}\nResult: {result}", diagram(position)))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Each piece is its letter, its HP and, where pieces turn, an arrow for its facing.
fn diagram(position: &Position) -> String {
    let numbers = position.numbers();
    let cell = |square: Square| match position.piece_at(square) {
        Some(piece) => {
            let arrow = if numbers.has_facing() { ["^", ">", "v", "<"][piece.facing() as usize] } else { "" };
            format!("{}{}{arrow}", piece.letter(), piece.hp())
        }
        None if numbers.walls().contains(square) => "###".into(),
        None => if numbers.goal().contains(square) { " *" } else { "" }.into(),
    };
    let (files, ranks) = (numbers.files().into(), numbers.ranks().into());
    let rule = format!(" +{}\n", "-----+".repeat(files));
    let mut text = rule.clone();
    for (rank, squares) in Square::ALL.chunks(8).take(ranks).enumerate().rev() {
        text += " |";
        for cell in squares[..files].iter().copied().map(cell) {
            write!(text, "{:>5}|", format!("{cell:<4}")).ok();
        }
        write!(text, " {}\n{rule}", rank + 1).ok();
    }
    text + &"    a     b     c     d     e     f     g     h"[..6 * files - 1] + "\n"
}
