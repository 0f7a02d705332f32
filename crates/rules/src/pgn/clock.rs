//! The `[%clk H:MM:SS.fff]` command inside a comment.

use std::time::Duration;

const OPENING: &str = "[%clk ";

/// Takes the clock out of a comment whose spaces are already single. One that makes no sense stays as text.
pub(super) fn extract(comment: &mut String) -> Option<Duration> {
    let (before, rest) = comment.split_once(OPENING)?;
    let (time, after) = rest.split_once(']')?;
    let clock = parse(time.trim())?;
    *comment = format!("{} {}", before.trim(), after.trim()).trim().into();
    Some(clock)
}

pub(super) fn command(clock: Duration) -> String {
    let seconds = clock.as_secs();
    let fraction = format!(".{:03}", clock.subsec_millis());
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format!("{OPENING}{}:{:02}:{:02}{fraction}]", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

fn parse(time: &str) -> Option<Duration> {
    let (whole, fraction) = time.split_once('.').unwrap_or((time, ""));
    // 1:30 may be hours and minutes, or minutes and seconds.
    if whole.matches(':').count() != 2 || !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let seconds =
        whole.split(':').try_fold(0, |sum, field| Some(sum * 60 + u64::from(field.parse::<u32>().ok()?)))?;
    let seconds = u64::from(u32::try_from(seconds).ok()?);
    let millis: u64 = format!("{fraction:0<3.3}").parse().ok()?;
    Some(Duration::from_millis(seconds * 1000 + millis))
}
