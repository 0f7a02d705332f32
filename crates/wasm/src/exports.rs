//! What a module gives to `web/js/workers/module.js`, and takes from it. Only bytes cross, so no glue is generated.

#![allow(unsafe_code, reason = "nothing can be exported or imported without it")]

use std::cell::RefCell;

use hpchess_site::error::Error;

use crate::{Answer, line, route, take_network};

#[repr(u32)]
enum Said {
    MediaType,
    Part,
    Refusal,
}

// SAFETY: the host only copies the bytes that it is shown, before it returns.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn hear(what: Said, start: *const u8, length: usize);
}

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static ANSWER: RefCell<Option<Answer>> = RefCell::default();
}

fn say(what: Said, bytes: &[u8]) {
    hear(what, bytes.as_ptr(), bytes.len());
}

fn refuse(error: Error) {
    say(Said::Refusal, &line(&error));
}

/// Where the host is to write its next message.
#[unsafe(no_mangle)]
extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.set(vec![0; length]);
    INBOX.with_borrow_mut(|inbox| inbox.as_mut_ptr())
}

/// Takes a request: its path, a line break, and its body.
#[unsafe(no_mangle)]
extern "C" fn ask() {
    let request = INBOX.take();
    let mut lines = request.splitn(2, |&byte| byte == b'\n');
    let (path, body) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    let answer = match &*String::from_utf8_lossy(path) {
        "/network" if cfg!(feature = "engine") => take_network(body),
        path => route(path, body, &|early| say(Said::Part, early)),
    };
    let answer = answer.inspect(|answer| say(Said::MediaType, answer.media_type.as_bytes()));
    ANSWER.set(answer.map_err(refuse).ok());
}

/// Does the next piece of the work, if there is one.
#[unsafe(no_mangle)]
extern "C" fn go_on() -> bool {
    let part = ANSWER.with_borrow_mut(|answer| answer.as_mut()?.parts.next());
    part.inspect(|part| say(Said::Part, part)).is_some()
}
