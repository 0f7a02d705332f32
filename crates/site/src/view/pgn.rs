use hpchess_rules::{Color, pgn::Record};

use crate::table::{Player, Table};

/// A game as PGN, with its players and clocks. `link` is where it can be watched.
pub fn record(table: &Table, link: &str) -> Record {
    let player = |color| match table.seat(color).player {
        Player::Engine(skill) => format!("hpchess {skill}"),
        _ => table.seat(color).name.or_anonymous(),
    };
    let seconds = |millis: u64| millis as f64 / 1000.0;
    let time_control = table.time_control.map(|control| match control.is_live() {
        true => format!("{}+{}", seconds(control.initial_ms), seconds(control.increment_ms)),
        false => format!("1/{}", seconds(control.initial_ms)),
    });
    let tags = [
        ("Event", "Casual game".into()),
        ("Site", link.into()),
        ("Date", table.created.strftime("%Y.%m.%d").to_string()),
        ("Round", "-".into()),
        ("White", player(Color::White)),
        ("Black", player(Color::Black)),
        ("TimeControl", time_control.unwrap_or_else(|| "-".into())),
    ];

    let mut record = Record::new(table.game.clone());
    for (name, value) in tags {
        record.set_tag(name, &value).expect("these are ordinary tags");
    }
    // With days for each move, the clock reads the same after every one.
    for (ply, &time) in table.times.iter().enumerate().filter(|_| table.is_live()) {
        if let Some(annotation) = record.annotation_mut(ply) {
            annotation.clock = Some(time);
        }
    }
    record
}
