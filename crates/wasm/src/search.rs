//! The routes that search. A worker has one engine, and is ended to stop it.

use std::{cell::RefCell, iter};

use hpchess_engine::{Engine, Evaluation, Network, StopHandle};
use hpchess_rules::{Ruleset, Variant};
use hpchess_site::{
    answers::{
        analysis::{Analyse, Review},
        reply,
    },
    error::{Code, Result},
};
use serde::Deserialize;

use crate::{Answer, kept::Kept};

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
    /// The one that the engine has.
    static NETWORK: RefCell<Option<Network>> = RefCell::default();
}

pub fn take_network(file: &[u8]) -> Result<Answer> {
    let network = Network::read(file).map_err(|error| Code::Internal.because(error))?;
    ENGINE.with_borrow_mut(|engine| engine.set_evaluation(Evaluation::Network(network.clone())));
    NETWORK.set(Some(network));
    Answer::json(())
}

/// Refuses with the name of the file that the worker must fetch before it asks again.
fn expect_network(ruleset: &Ruleset) -> Result<()> {
    let is_at_hand = NETWORK.with_borrow(|network| network.as_ref().is_some_and(|it| it.fits(ruleset)));
    match Variant::ALL.iter().find(|&&game| Ruleset::builtin(game).start() == ruleset.start()) {
        Some(game) if !is_at_hand => Err(Code::NotFound.because(format!("{game}.nnue"))),
        _ => Ok(()),
    }
}

#[derive(Deserialize)]
pub struct Turn {
    kept: Kept,
    seed: u64,
}

pub fn choice(Turn { kept, seed }: Turn) -> Result<Answer> {
    let table = kept.table()?;
    expect_network(table.game.ruleset())?;
    Answer::json(ENGINE.with_borrow_mut(|engine| table.choose(engine, seed, StopHandle::new(), |time| time)))
}

pub fn hint(kept: Kept) -> Result<Answer> {
    let table = kept.table()?;
    table.allow_hint(Kept::sides(&table)?)?;
    expect_network(table.game.ruleset())?;
    Answer::json(ENGINE.with_borrow_mut(|engine| table.hint(engine, StopHandle::new()))?)
}

/// The transport gives a seed to a question that has none.
pub fn reply(asked: reply::Question) -> Result<Answer> {
    let turn = asked.checked(0)?;
    expect_network(turn.game.ruleset())?;
    Answer::json(ENGINE.with_borrow_mut(|engine| turn.answer(engine, StopHandle::new())))
}

pub fn analysis(asked: Analyse) -> Result<Answer> {
    let mut thinking = asked.begin()?;
    expect_network(thinking.game.ruleset())?;
    Answer::lines(iter::from_fn(move || {
        (!thinking.is_done())
            .then(|| ENGINE.with_borrow_mut(|engine| thinking.go_on(engine, &StopHandle::new(), 1)))
    }))
}

pub fn review(asked: Review) -> Result<Answer> {
    let mut judging = asked.begin()?;
    expect_network(judging.game.ruleset())?;
    Answer::lines(iter::from_fn(move || {
        (!judging.is_done())
            .then(|| ENGINE.with_borrow_mut(|engine| judging.go_on(engine, &StopHandle::new())))
    }))
}
