//! The `hpchess` command, run as its users run it.

mod analyse;
mod balance;
mod compare;
mod diagram;
mod encodings;
mod fixtures;
mod handicaps;
mod learning;
mod limits;
mod manual;
mod matches;
mod mixed;
mod perft;
mod play;
mod puzzles;
mod replay;
mod rules;
mod saving;
#[cfg(unix)]
mod signals;
mod support;
mod sweep;
mod training;
mod tune;

use support::Folder;

#[test]
fn every_command_has_help_completions_and_a_man_page() {
    let folder = Folder::new();
    let (help, script) = (folder.run("--help", "").out(), folder.run("completions bash", "").out());
    folder.run("manpages man/man1", "").out();
    let rows = help.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands: Vec<_> =
        rows.filter(|&word| word.starts_with(char::is_alphabetic) && word != "help").collect();
    assert_eq!((commands[0], commands.len()), ("serve", 21));
    for command in commands {
        assert!(folder.run(&format!("{command} --help"), "").out().contains("Usage:"), "{command}");
        assert!(script.contains(command), "{command}");
        assert!(folder.read(&format!("man/man1/hpchess-{command}.1")).contains(".SH OPTIONS"), "{command}");
    }
    assert!(folder.read("man/man1/hpchess-games-remove.1").contains("older"));
    assert!(script.contains("hitpoint battle"));
    assert!(folder.read("man/man1/hpchess-engine.1").contains("UCI"));
    assert!(folder.read("man/man1/hpchess-play.1").contains(".SH EXAMPLES\n.nf\nhpchess play\n"));
    assert!(
        folder.run("manpages man/man1/hpchess.1", "").err().contains("cannot write in man/man1/hpchess.1")
    );
}

#[test]
fn bench_ends_with_its_nodes_and_speed() {
    let out = Folder::new().run("bench", "").out();
    let words: Vec<&str> = out.lines().last().unwrap().split(' ').collect();
    let [nodes, "nodes", nps, "nps"] = words[..] else { panic!("{out}") };
    assert!(nodes.parse::<u64>().unwrap() > 0 && nps.parse::<u64>().unwrap() > 0);
}
