use std::{fs, io, path::PathBuf};

use anyhow::Context;
use clap::{Command, CommandFactory, builder::Resettable};
use clap_mangen::{
    Man,
    roff::{Roff, roman},
};

/// Write man pages for hpchess, its commands and hpchess-engine
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  hpchess manpages ~/.local/share/man/man1")]
pub struct Args {
    /// The folder to write them in
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Args { folder }: Args) -> anyhow::Result<()> {
    let mut hpchess = crate::Cli::command().disable_help_subcommand(true);
    hpchess.build();
    let engine = engine();
    let write = || -> io::Result<()> {
        fs::create_dir_all(&folder)?;
        let commands = hpchess.get_subcommands().filter(|it| !it.is_hide_set());
        let commands = commands.flat_map(|command| [command].into_iter().chain(command.get_subcommands()));
        for command in [&hpchess, &engine].into_iter().chain(commands) {
            let name = command.get_display_name().unwrap_or(command.get_name());
            fs::write(folder.join(format!("{name}.1")), page(command)?)?;
        }
        Ok(())
    };
    write().with_context(|| format!("cannot write in {}", folder.display()))
}

/// The other program, which is too small to need a parser of its own.
fn engine() -> Command {
    Command::new("hpchess-engine")
        .version(env!("CARGO_PKG_VERSION"))
        .about("A UCI engine for Hit-point Chess and BattleChess")
        .long_about(
            "With no argument, it speaks UCI on standard input and output. The command uci lists its options, of \
             which UCI_Variant chooses the game.",
        )
        .arg(clap::arg!([bench] "Search fixed positions, and print the nodes and the speed"))
        .after_help("Example:\n  hpchess match --variant battle hpchess-engine 5")
}

fn page(command: &Command) -> io::Result<Vec<u8>> {
    let mut page = Vec::new();
    let man = Man::new(command.clone().after_help(Resettable::Reset));
    man.source(concat!("hpchess ", env!("CARGO_PKG_VERSION"))).render(&mut page)?;
    // Left to the generator, examples would be run together as one paragraph.
    if let Some(notes) = command.get_after_help().map(ToString::to_string) {
        let (heading, lines) = notes.split_once(":\n").unwrap_or(("Notes", &notes));
        let mut section = Roff::new();
        section.control("SH", [heading.to_uppercase().as_str()]).control("nf", []);
        for line in lines.lines() {
            section.text([roman(line.trim())]);
        }
        section.control("fi", []).to_writer(&mut page)?;
    }
    Ok(page)
}
