use Urgency::*;

use super::*;

/// A queue of named jobs, with a clock that moves only when told to.
struct Bench {
    queue: Queue<&'static str>,
    jobs: BTreeMap<&'static str, (Ticket, StopHandle)>,
    now: Instant,
}

impl Bench {
    fn new(places: usize, width: usize) -> Bench {
        Bench { queue: Queue::new(places, width), jobs: BTreeMap::new(), now: Instant::now() }
    }

    fn push(&mut self, urgency: Urgency, name: &'static str) {
        let (stop, most_threads) = (StopHandle::new(), if name == "wide" { 16 } else { 1 });
        let ticket = self.queue.push(urgency, name, stop.clone(), most_threads, self.now);
        self.jobs.insert(name, (ticket, stop));
    }

    /// Gives the threads of a job that begins at once.
    fn run(&mut self, urgency: Urgency, name: &'static str) -> usize {
        self.push(urgency, name);
        let (_, begun, threads) = self.queue.begin(self.now).unwrap();
        assert_eq!(begun, name);
        threads
    }

    fn begin(&mut self) -> Option<&'static str> {
        self.queue.begin(self.now).map(|(_, name, _)| name)
    }

    fn finish(&mut self, name: &str) {
        let (ticket, _) = self.jobs.remove(name).unwrap();
        self.queue.finish(ticket, self.now);
        self.queue.withdraw(ticket);
    }

    fn cut_after(&mut self, time: Duration) -> Vec<&'static str> {
        self.now += time;
        self.queue.make_room(self.now);
        self.jobs.iter().filter(|(_, (_, stop))| stop.is_stopped()).map(|(&name, _)| name).collect()
    }
}

const AT_ONCE: Duration = Duration::ZERO;
const NONE: [&str; 0] = [];

#[test]
fn games_go_first_and_then_the_earliest() {
    let mut bench = Bench::new(1, 1);
    for (urgency, name) in [(Advice, "review"), (Game, "first"), (Hint, "hint"), (Game, "second")] {
        bench.push(urgency, name);
    }
    for name in ["first", "second", "hint", "review"] {
        assert_eq!([bench.begin(), bench.begin()], [Some(name), None]);
        bench.finish(name);
    }
}

#[test]
fn a_reflex_waits_for_no_search_and_disturbs_none() {
    for urgency in [Game, Hint, Advice] {
        let mut bench = Bench::new(1, 2);
        bench.run(urgency, "wide");
        bench.push(Advice, "review");
        bench.push(Reflex, "reflex");
        assert_eq!(bench.cut_after(GAME_TURN), NONE);
        bench.push(Game, "game");
        assert_eq!([bench.begin(), bench.begin()], [Some("reflex"), None]);
    }
}

#[test]
fn reflexes_cannot_crowd_a_game_out() {
    let mut bench = Bench::new(1, 1);
    bench.run(Reflex, "one");
    bench.push(Reflex, "two");
    bench.run(Game, "game");
}

#[test]
fn a_game_cuts_advice_short_at_once_and_others_after_their_turn() {
    for (urgency, turn) in [(Advice, AT_ONCE), (Hint, SHORT_TURN), (Game, GAME_TURN)] {
        let mut bench = Bench::new(1, 1);
        bench.run(urgency, "running");
        bench.push(Game, "game");
        if !turn.is_zero() {
            assert_eq!(bench.cut_after(turn / 2), NONE);
        }
        assert_eq!(bench.cut_after(turn / 2), ["running"]);
    }
}

#[test]
fn no_more_is_cut_than_the_waiting_games_need() {
    let mut bench = Bench::new(4, 4);
    for (urgency, name) in [(Game, "older"), (Game, "newer"), (Advice, "review")] {
        bench.run(urgency, name);
        bench.now += GAME_TURN;
    }
    for (name, cut) in [("a", &[][..]), ("b", &["review"]), ("c", &["older", "review"])] {
        bench.push(Game, name);
        assert_eq!([bench.cut_after(AT_ONCE), bench.cut_after(GAME_TURN)], [cut; 2]);
    }
}

#[test]
fn only_games_share_out_the_time_to_think() {
    let mut bench = Bench::new(2, 2);
    for urgency in [Reflex, Hint, Advice, Game, Game] {
        bench.push(urgency, "");
    }
    assert_eq!(bench.queue.fair_share(GAME_TURN), GAME_TURN);
    bench.begin();
    bench.push(Game, "");
    assert_eq!(bench.queue.fair_share(GAME_TURN), GAME_TURN / 2);
}

#[test]
fn advice_gets_a_short_turn_now_and_then_however_many_games_wait() {
    let mut bench = Bench::new(1, 1);
    bench.push(Advice, "review");
    for _ in 0..3 {
        for _ in 0..STARVATION.as_secs() {
            bench.run(Game, "game");
            bench.now += Duration::from_secs(1);
            bench.finish("game");
        }
        bench.push(Game, "game");
        assert_eq!(bench.begin(), Some("review"));
        assert_eq!([bench.cut_after(AT_ONCE), bench.cut_after(SHORT_TURN)], [&[][..], &["review"]]);
        bench.finish("review");
        bench.push(Advice, "review");
        assert_eq!(bench.begin(), Some("game"));
        bench.finish("game");
    }
}

#[test]
fn advice_that_is_always_cut_short_starves_too_unless_it_is_given_up() {
    for is_given_up in [false, true] {
        let mut bench = Bench::new(1, 1);
        bench.run(Advice, "review");
        bench.push(Game, "game");
        assert_eq!(bench.cut_after(AT_ONCE), ["review"]);
        bench.finish("review");
        bench.push(Advice, "review");
        assert_eq!(bench.begin(), Some("game"));
        bench.now += STARVATION;
        if is_given_up {
            bench.queue.withdraw(bench.jobs["review"].0);
            bench.push(Advice, "review");
        }
        bench.finish("game");
        assert_eq!(bench.begin(), Some("review"));
        bench.push(Game, "game");
        assert_eq!(bench.cut_after(AT_ONCE) == ["review"], is_given_up);
    }
}

#[test]
fn a_wide_search_gets_only_idle_threads_and_gives_them_back() {
    let mut bench = Bench::new(3, 4);
    assert_eq!(bench.run(Advice, "wide"), 4);
    bench.run(Game, "one");
    assert_eq!(bench.cut_after(AT_ONCE), ["wide"]);
    bench.finish("wide");
    bench.run(Game, "two");
    assert_eq!(bench.run(Advice, "wide"), 1);
}
