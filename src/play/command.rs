//! The words that the prompt knows besides moves.

use std::io::{self, Write};

use crate::view::{BOLD, hang};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Moves,
    Hint,
    Go,
    Undo,
    Pass,
    Board,
    Flip,
    History,
    Fen,
    Level,
    Rules,
    Save,
    Resign,
    Draw,
    Abandon,
    Quit,
    Discard,
    Help,
}

/// Each command with its name, its argument and its help.
const COMMANDS: [(Command, &str, &str, &str); 18] = [
    (Command::Moves, "moves", "[SQUARE]", "list your moves and their damage, or those from or to a square"),
    (Command::Hint, "hint", "", "ask the engine for a good move"),
    (Command::Go, "go", "", "let the engine make this move for you, at its level"),
    (Command::Undo, "undo", "", "take back your last move, or a resignation"),
    (Command::Pass, "pass", "", "spend the turn on nothing, where the rules allow it"),
    (Command::Board, "board", "", "draw the board again"),
    (Command::Flip, "flip", "", "see the board from the other side"),
    (Command::History, "history", "", "list the moves so far"),
    (Command::Fen, "fen", "", "print the position"),
    (Command::Level, "level", "[N]", "show or change the engine's strength: a level from 1 to 10, or an Elo"),
    (Command::Rules, "rules", "", "print the full rules"),
    (Command::Save, "save", "[FILE]", "save the game as PGN"),
    (Command::Resign, "resign", "", "give up the game"),
    (Command::Draw, "draw", "", "agree to a draw (two people, where the rules allow it)"),
    (Command::Abandon, "abandon", "", "end the game with no result"),
    (Command::Quit, "quit", "", "save and leave, as Ctrl-C and Ctrl-D do"),
    (Command::Discard, "discard", "", "leave without saving"),
    (Command::Help, "help", "", "print this list"),
];

impl Command {
    /// The command that a line begins with, and the rest of the line.
    pub fn parse(line: &str) -> Option<(Command, &str)> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let command = match word.to_lowercase().as_str() {
            "?" | "h" => Command::Help,
            "q" | "exit" => Command::Quit,
            "takeback" => Command::Undo,
            word => COMMANDS.iter().find(|(_, name, ..)| *name == word)?.0,
        };
        Some((command, rest.trim()))
    }

    pub fn takes_argument(self) -> bool {
        COMMANDS.iter().any(|&(command, _, argument, _)| command == self && !argument.is_empty())
    }

    pub fn names() -> impl Iterator<Item = String> {
        COMMANDS.iter().map(|(_, name, ..)| name.to_string())
    }
}

pub fn write_help(out: &mut impl Write) -> io::Result<()> {
    for (_, name, argument, help) in COMMANDS {
        writeln!(out, "{}", hang(&format!("  {BOLD}{:<15}{BOLD:#} ", format!("{name} {argument}")), help))?;
    }
    let key = "On the board each number is a piece's HP. [ ] marks the last move, * * what it hit and ( ) what \
               it healed. In letters, White has the capitals. Tab completes moves and commands. Moves by \
               their squares, such as g1f3, work too.";
    writeln!(out, "{}", hang("", key))
}
