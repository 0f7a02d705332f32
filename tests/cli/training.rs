//! `datagen` and `train`: from a ruleset to a network that the engine loads.

use std::fs;

use hpchess_engine::{Network, training::CENTIPAWNS};
use hpchess_lab::train::{Corpus, Labelling, Schedule, Trainer};

use crate::support::{Folder, assert_says};

const DATAGEN: &str = "datagen --variant frail.toml --nodes 20";

/// With a ruleset of short games, and the engine's own networks.
fn workshop() -> Folder {
    let folder = Folder::new();
    folder.write("frail.toml", "base = 'hitpoint'\npieces.king.hp = 8");
    for name in ["hitpoint.nnue", "battle.nnue"] {
        let source = format!("{}/crates/engine/networks/{name}", env!("CARGO_MANIFEST_DIR"));
        fs::copy(source, folder.path().join(name)).unwrap();
    }
    folder
}

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn a_seed_gives_the_same_games_on_any_threads_in_shards_and_after_a_stop() {
    let folder = workshop();
    let play = |more: &str, out: &str| {
        folder.run(&format!("{DATAGEN} {more} --out {out}"), "").out();
        folder.read(&format!("{out}/games.pgn"))
    };
    let whole = play("--games 6 --threads 1", "one");
    assert_eq!(play("--games 6 --threads 3", "three"), whole);
    assert_ne!(play("--games 6 --seed 2", "other"), whole);

    let sorted = |text: &str| {
        let mut games: Vec<String> = text.split("[Event ").skip(1).map(|game| game.trim().into()).collect();
        games.sort();
        games
    };
    let shards = play("--games 6 --shard 1/2", "s1") + &play("--games 6 --shard 2/2", "s2");
    assert_eq!((sorted(&shards), sorted(&whole).len()), (sorted(&whole), 6));

    let begun = play("--games 3", "cut");
    folder.write("cut/games.pgn", &begun[..begun.len() - 30]);
    assert_eq!(play("--games 6", "cut"), whole);
}

#[test]
fn datagen_keeps_out_of_a_run_that_was_played_otherwise() {
    let folder = workshop();
    let run = "--variant hitpoint --nodes 10 --games 1";
    folder.run(&format!("datagen {run} --out data"), "").out();
    folder.run(&format!("balance {run} --max-plies 12 --out balance"), "").out();
    folder.run("datagen --variant hitpoint --nodes 10 --games 2 --out more", "").out();
    folder.run("train more --epochs 1 --out new.nnue", "").out();
    for (out, more, cause) in [
        ("data", "--network new.nnue", "network"),
        ("data", "--no-network", "network"),
        ("data", "--network battle.nnue", "battle"),
        ("balance", "", "balance"),
    ] {
        let files = || ["games.pgn", "run.json"].map(|name| folder.read(&format!("{out}/{name}")));
        let before = files();
        assert_says(&folder.run(&format!("datagen {run} {more} --out {out}"), "").err(), &[cause]);
        assert_eq!(files(), before);
    }
}

#[test]
fn training_lowers_the_held_out_loss_repeats_and_gives_a_file_that_the_engine_loads() {
    let folder = workshop();
    folder.run(&format!("{DATAGEN} --games 80 --out data"), "").out();
    let train = |more: &str| folder.run(&format!("train data --epochs 4 --threads 2 {more}"), "").out();
    let table = train("--out a.nnue");
    let losses: Vec<f64> = table.lines().filter_map(|row| row.split(' ').next_back()?.parse().ok()).collect();
    assert!(losses.len() == 5 && losses[4] < 0.95 * losses[0], "{table}");
    train("--out b.nnue");
    assert!(bytes(&folder, "a.nnue") == bytes(&folder, "b.nnue"));
    train("--seed 2 --out b.nnue");
    assert!(bytes(&folder, "a.nnue") != bytes(&folder, "b.nnue"));

    let commands = "setoption name VariantPath value frail.toml\nsetoption name UCI_Variant value frail\n\
                    setoption name EvalFile value a.nnue\ngo depth 2\n";
    let mut engine = std::process::Command::new(env!("CARGO_BIN_EXE_hpchess-engine"));
    engine.current_dir(folder.path());
    let output = crate::support::Run::of(engine, commands).out();
    assert!(output.contains("bestmove ") && !output.contains("info string"), "{output}");
}

#[test]
fn train_refuses_what_does_not_fit_and_loses_nothing() {
    let folder = workshop();
    folder.run(&format!("{DATAGEN} --games 4 --out data"), "").out();
    folder.run(&format!("{DATAGEN} --games 1 --out few"), "").out();
    folder.run("datagen --variant hitpoint --nodes 10 --games 1 --out other", "").out();
    let (rules, files) = (folder.read("frail.toml"), folder.file_count());
    for (args, causes) in [
        ("data other --out new.nnue", ["games of hitpoint", "first run is of frail"]),
        ("few --out new.nnue", ["too few positions", "play more games"]),
        ("data --from hitpoint.nnue --out new.nnue", ["hitpoint.nnue", "frail"]),
        ("data --out frail.toml", ["frail.toml is not a network", "--out"]),
    ] {
        assert_says(&folder.run(&format!("train {args}"), "").err(), &causes);
    }
    assert_eq!((folder.read("frail.toml"), folder.file_count()), (rules, files));
}

#[test]
fn the_engines_whole_numbers_agree_with_the_trainers_floats() {
    let folder = workshop();
    for variant in ["hitpoint", "battle"] {
        folder.run(&format!("datagen --variant {variant} --nodes 20 --games 3 --out {variant}"), "").out();
        let labelling = Labelling { horizon: 4.0, result_share: 0.0 };
        let corpus = Corpus::read(&[folder.path().join(variant)], labelling, || ()).unwrap();
        let from = Network::read(&bytes(&folder, &format!("{variant}.nnue"))[..]).unwrap();
        let schedule = Schedule { epochs: 1, rate: 0.002, seed: 1 };
        // A file's weights try the engine's arithmetic alone, and random ones the rounding too.
        for (from, tolerance) in [(Some(&from), 5.0), (None, 12.0)] {
            let mut trainer = Trainer::new(&corpus, schedule, from, 1).unwrap();
            let network = Network::read(&trainer.network()[..]).unwrap();
            let error = |position| {
                let points = trainer.expectation(position);
                let centipawns = f64::from(CENTIPAWNS) * (points / (1.0 - points)).ln();
                (centipawns - f64::from(hpchess_engine::training::glance(&network, &position))).abs()
            };
            let errors: Vec<f64> = corpus.samples().map(|sample| sample.position).map(error).collect();
            let mean = errors.iter().sum::<f64>() / errors.len() as f64;
            let worst = errors.into_iter().fold(0.0, f64::max);
            println!("{variant}: {mean:.1} centipawns on average, and {worst:.1} at worst");
            assert!(mean < tolerance && worst < 4.0 * tolerance);
        }
    }
}

#[test]
fn a_network_is_learnt_and_played_under_mixed_rules_and_fits_no_others() {
    let folder = Folder::new();
    let mixed = "base = 'chess'\nboard = '5x6'\nwalls = ['c3']\nstart = 'rnkq1/pppp1/5/5/1PPPP/1QKNR'\n\
                 pieces.rook = { style = 'shoot', hp = 200, attack = 120 }\nblack.pieces.queen = { turns = true, heal = 1 }";
    folder.write("mixed.toml", mixed);
    folder.write("other.toml", &format!("{mixed}\nrules.rear = 1"));
    // With fewer games, so few are held out that one long draw can decide their loss.
    folder.run("datagen --variant mixed.toml --nodes 30 --games 600 --out data", "").out();
    let table = folder.run("train data --epochs 8 --threads 1 --out a.nnue", "").out();
    let losses: Vec<f64> = table.lines().filter_map(|row| row.split(' ').next_back()?.parse().ok()).collect();
    assert!(losses[8] < 0.95 * losses[0], "{table}");
    let play = "match 'hpchess option.EvalFile=a.nnue' random --nodes 50 --games 2 --variant";
    assert_says(&folder.run(&format!("{play} mixed.toml"), "").out(), &["Games 2:"]);
    assert_says(&folder.run(&format!("{play} other.toml"), "").err(), &["is a network for"]);
}
