use std::{
    io::{self, Write},
    net::{IpAddr, Ipv4Addr, SocketAddr},
    num::NonZeroUsize,
    time::Duration,
};

use hpchess_server::{Clock, Config, PublicUrl, Server};
use tracing_subscriber::{filter::Targets, prelude::*};

use crate::{
    flags::{DatabaseFlag, NetworkFlag},
    view::{self, BOLD},
};

pub const DEFAULT_PORT: u16 = 8064;

/// Serve the site: play in the browser, against the engine or a friend
#[derive(Debug, Default, clap::Args)]
#[command(after_help = "Examples:
  hpchess serve --open
  hpchess serve --lan
  hpchess serve --public-url https://chess.example.org --proxy 127.0.0.1")]
pub struct Args {
    /// The address and port to listen on, or either alone [default: 127.0.0.1:8064]
    #[arg(long, value_name = "ADDR", value_parser = listen_address)]
    listen: Option<SocketAddr>,
    /// Listen on the local network too, and make links that work there
    #[arg(long)]
    lan: bool,
    #[command(flatten)]
    database: DatabaseFlag,
    /// The address that people use, when a reverse proxy stands in front
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// A reverse proxy's address: its X-Forwarded-For names the client, and it is not exempt from rate limits
    #[arg(long, value_name = "IP")]
    proxy: Vec<IpAddr>,
    /// Open the site in your browser
    #[arg(long)]
    open: bool,
    /// How many threads may search at once, up to 255 [default: one fewer than the cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    engine_threads: Option<u8>,
    #[command(flatten)]
    network: NetworkFlag,
    /// Offer "Test this design" even with --lan, --public-url, --proxy or a network address
    #[arg(long)]
    allow_design_tests: bool,
    /// Have no list of open challenges, so that every game is by private link
    #[arg(long)]
    no_challenges: bool,
    /// For tests: the games' clock starts so far ahead, and skips the seconds on each line of standard input
    #[arg(long, value_name = "SECONDS", hide = true)]
    skip_time: Option<u32>,
    /// Log each request too
    #[arg(long, short)]
    verbose: bool,
    /// Log one JSON object a line
    #[arg(long)]
    log_json: bool,
}

impl Args {
    /// What `hpchess` does with no arguments.
    pub fn with_browser() -> Args {
        Args { open: true, ..Args::default() }
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    start_logging(&args);
    let mut listen = args.listen.unwrap_or((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into());
    if args.lan && listen.ip().is_loopback() {
        listen.set_ip(Ipv4Addr::UNSPECIFIED.into());
    }
    let database = args.database.path()?;
    let clock = Clock::default();
    clock.skip(Duration::from_secs(args.skip_time.unwrap_or(0).into()));
    let server = Server::start(Config {
        listen,
        database: database.clone(),
        public_url: args.public_url,
        proxies: args.proxy,
        engine_threads: args.engine_threads.and_then(|threads| NonZeroUsize::new(threads.into())),
        network: args.network.read()?,
        allow_design_tests: args.allow_design_tests,
        has_challenges: !args.no_challenges,
        clock: clock.clone(),
    })?;

    let url = server.local_url();
    let others = match server.shared_url() {
        Some(shared) => format!("Other devices reach it at {BOLD}{shared}{BOLD:#}"),
        None if args.lan => {
            "This computer seems to be on no local network, so only it can reach the site.".into()
        }
        None => "Only this computer can reach it. To let a friend in, run: hpchess serve --lan".into(),
    };
    // The server is of use even if nobody reads this.
    let mut out = view::stdout();
    let kept = view::printable_path(&database);
    let _ = writeln!(
        out,
        "hpchess is at {BOLD}{url}{BOLD:#}\n{others}\nGames are kept in {kept}. Ctrl-C stops the server."
    );
    let _ = out.flush();

    if args.open {
        // Some launchers wait for the browser to exit.
        std::thread::spawn(move || {
            open::that(&url).inspect_err(|_| eprintln!("No browser could be started: open {url} yourself."))
        });
    }
    if args.skip_time.is_some() {
        std::thread::spawn(move || skip_as_told(&clock));
    }
    server.run();
    Ok(())
}

fn skip_as_told(clock: &Clock) {
    for seconds in io::stdin().lines().map_while(|line| line.ok()?.parse::<u32>().ok()) {
        clock.skip(Duration::from_secs(seconds.into()));
        let _ = writeln!(io::stdout(), "skipped");
    }
}

fn listen_address(text: &str) -> Result<SocketAddr, &'static str> {
    let port = text.strip_prefix("localhost:").or(text.strip_prefix(':')).unwrap_or(text);
    let on_loopback = port.parse().map(|port: u16| (Ipv4Addr::LOCALHOST, port).into());
    let on_default_port = || text.parse().map(|ip: IpAddr| (ip, DEFAULT_PORT).into());
    on_loopback
        .or_else(|_| text.parse())
        .or_else(|_| on_default_port())
        .map_err(|_| "write it like 127.0.0.1:8064, [::]:8064 or 8064")
}

fn start_logging(args: &Args) {
    // Only our own events: a library's could quote a message, and so a token.
    let level = if args.verbose { tracing::Level::DEBUG } else { tracing::Level::INFO };
    let logs = tracing_subscriber::registry().with(Targets::new().with_target("hpchess_server", level));
    let format = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_target(false)
        .log_internal_errors(false);
    if args.log_json { logs.with(format.json().flatten_event(true)).init() } else { logs.with(format).init() }
}
