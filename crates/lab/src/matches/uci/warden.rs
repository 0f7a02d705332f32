//! An engine's process group. It keeps a terminal's Ctrl-C from the engine, whose death would be saved as a forfeit.

use std::{io, process::Command};

/// A shell that leads the group, and kills it when its input closes.
///
/// That takes the engine's own children too, and works however we end, even by SIGKILL.
#[cfg(unix)]
pub(super) struct Warden(std::process::Child);

#[cfg(unix)]
impl Warden {
    pub(super) fn over(engine: &mut Command) -> io::Result<Warden> {
        use std::{os::unix::process::CommandExt, process::Stdio};

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "read line; kill -s KILL 0"]).process_group(0);
        let warden = Warden(shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
        engine.process_group(warden.0.id().cast_signed());
        Ok(warden)
    }
}

#[cfg(unix)]
impl Drop for Warden {
    fn drop(&mut self) {
        // Waiting closes its input first.
        self.0.wait().ok();
    }
}

/// Nothing watches the group. If we are killed, the engine is left to quit when its input closes.
#[cfg(windows)]
pub(super) struct Warden;

#[cfg(windows)]
impl Warden {
    pub(super) fn over(engine: &mut Command) -> io::Result<Warden> {
        use std::os::windows::process::CommandExt;

        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        engine.creation_flags(CREATE_NEW_PROCESS_GROUP);
        Ok(Warden)
    }
}
