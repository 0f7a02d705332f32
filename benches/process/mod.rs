//! What Linux knows of the server's process.

use std::time::Duration;

use crate::support::Server;

fn file(server: &Server, name: &str) -> String {
    std::fs::read_to_string(format!("/proc/{}/{name}", server.child.id()))
        .expect("this benchmark needs Linux")
}

pub fn peak_megabytes(server: &Server) -> f64 {
    let status = file(server, "status");
    let kibibytes = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
    kibibytes.unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
}

pub fn cpu_time(server: &Server) -> Duration {
    let stat = file(server, "stat");
    let ticks: u64 = stat.split(' ').skip(13).take(2).map(|field| field.parse::<u64>().unwrap()).sum();
    Duration::from_millis(ticks * 10)
}
