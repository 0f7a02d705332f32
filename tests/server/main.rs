//! The real `hpchess serve`, over HTTP and WebSocket.

mod analysis;
mod assets;
mod balance;
mod clocks;
mod durability;
mod engine;
mod extremes;
mod games;
mod guard;
mod learning;
mod limits;
mod offers;
mod pgn;
mod pictures;
mod position;
mod presets;
mod protocol;
mod puzzles;
mod races;
mod refusals;
mod rulesets;
mod seats;
mod slow_clients;
mod sockets;
mod starting;
mod support;
