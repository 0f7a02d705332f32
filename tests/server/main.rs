//! The real `hpchess serve`, over HTTP and WebSocket.

mod clocks;
mod durability;
mod games;
mod guard;
mod limits;
mod offers;
mod position;
mod seats;
mod sockets;
mod starting;
mod support;
