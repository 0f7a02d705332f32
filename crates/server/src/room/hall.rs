//! The games that are in memory. Any other is loaded when someone asks for it.

use std::{
    collections::{HashMap, hash_map::Entry},
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Instant,
};

use hpchess_site::{
    error::{Code, Error, Result},
    secret::GameId,
    table::Table,
};

use super::{Challenges, House, Room};
use crate::{
    Clock, limits,
    pool::Pool,
    store::{Store, Write},
};

struct Occupancy {
    room: Arc<Room>,
    last_used: Instant,
}

pub struct Hall {
    rooms: Mutex<HashMap<GameId, Occupancy>>,
    house: Arc<House>,
}

impl Hall {
    pub fn new(store: Store, pool: Arc<Pool>, clock: Clock) -> Hall {
        let house = House { store, pool, clock, challenges: Challenges::default() };
        Hall { rooms: Mutex::default(), house: Arc::new(house) }
    }

    pub fn challenges(&self) -> &Challenges {
        &self.house.challenges
    }

    /// Brings back the games in which a clock of minutes was running or the engine was to move, and the challenges.
    pub async fn wake_games(&self) -> Result<()> {
        for id in self.house.store.games_to_wake().await? {
            if let Err(error) = self.room(&id).await {
                tracing::error!(game = %id, %error, "cannot resume the game");
            }
        }
        Ok(())
    }

    /// Ends the games whose turns of days have run out, which nobody need have in memory.
    pub async fn end_overdue_games(&self) -> Result<()> {
        for id in self.house.store.overdue_games().await? {
            if let Err(error) = async { self.room(&id).await?.check_time().await }.await {
                tracing::error!(game = %id, %error, "cannot end the game at its deadline");
            }
        }
        Ok(())
    }

    /// Sends everyone out of the games that are no longer in the database.
    pub async fn close_removed_games(&self) -> Result<()> {
        let mut held: Vec<_> = self.challenges().tables().iter().map(|table| table.id.clone()).collect();
        held.extend(self.rooms().keys().cloned());
        for id in self.house.store.missing(held).await? {
            self.challenges().forget(&id);
            let Some(Occupancy { room, .. }) = self.rooms().remove(&id) else { continue };
            room.close(&mut *room.state.lock().await);
        }
        Ok(())
    }

    /// For shutting down: the players are being sent away, so no flag may fall.
    pub async fn stop_clocks(&self) {
        self.house.store.stop_clocks();
        let rooms: Vec<_> = self.rooms().values().map(|occupancy| occupancy.room.clone()).collect();
        for room in rooms {
            room.state.lock().await.attendant = None;
        }
    }

    pub async fn create(&self, table: Table, maker: Option<IpAddr>) -> Result<Arc<Table>> {
        self.expect_space()?;
        let table = Arc::new(table);
        let saving = self.house.store.save(vec![Write::NewGame(table.clone())]);
        if table.is_listed {
            self.challenges().post(table.clone(), maker, saving).await?;
        } else {
            saving.await?;
        }
        tracing::info!(game = %table.id, ruleset = table.game.ruleset().name(), opponent = ?table.opponent(), "new game");
        self.admit(table.clone());
        Ok(table)
    }

    pub async fn room(&self, id: &GameId) -> Result<Arc<Room>> {
        if let Some(occupancy) = self.rooms().get_mut(id) {
            occupancy.last_used = Instant::now();
            return Ok(occupancy.room.clone());
        }
        self.expect_space()?;
        // In any longer, someone else could load the game, move, and let it leave memory: ours would be stale.
        let table = tokio::time::timeout(limits::IDLE_GAME / 2, self.house.store.load(id.clone())).await;
        let table = table.map_err(|_| Error::busy())??;
        let table = table.ok_or_else(|| Code::NotFound.because("there is no such game"))?;
        let is_overdue = table.is_overdue(self.house.clock.now());
        let room = self.admit(Arc::new(table));
        if is_overdue {
            // On a full disk it can still be read.
            let _ = room.check_time().await;
        }
        Ok(room)
    }

    pub async fn table(&self, id: &GameId) -> Result<Arc<Table>> {
        Ok(self.room(id).await?.table().await)
    }

    pub fn games_in_memory(&self) -> usize {
        self.rooms().len()
    }

    /// Forgets the games that have been left alone. Sockets, requests and attendants all hold their room, so
    /// one that only the hall holds has nothing going on.
    pub fn drop_idle_games(&self) {
        self.rooms().retain(|_, Occupancy { room, last_used }| {
            Arc::strong_count(room) > 1 || last_used.elapsed() < limits::IDLE_GAME
        });
    }

    /// If two requests loaded the same game at once, the first one's room stands.
    fn admit(&self, table: Arc<Table>) -> Arc<Room> {
        match self.rooms().entry(table.id.clone()) {
            Entry::Occupied(entry) => entry.get().room.clone(),
            Entry::Vacant(entry) => {
                let room = Room::open(table, self.house.clone());
                entry.insert(Occupancy { room, last_used: Instant::now() }).room.clone()
            }
        }
    }

    fn expect_space(&self) -> Result<()> {
        match self.games_in_memory() {
            ..limits::GAMES_IN_MEMORY => Ok(()),
            _ => Err(Code::Busy.because("the server has too many games going on: try again in a minute")),
        }
    }

    fn rooms(&self) -> MutexGuard<'_, HashMap<GameId, Occupancy>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use hpchess_site::table::NewGame;

    use super::*;
    use crate::random;

    fn table() -> Table {
        let new: NewGame = serde_json::from_str(r#"{"variant": "battle", "opponent": "local"}"#).unwrap();
        new.into_table(&random::token(), random::stamp()).unwrap()
    }

    #[tokio::test]
    async fn a_full_hall_refuses_more_games_until_idle_ones_leave() {
        let folder = tempfile::tempdir().unwrap();
        let (store, _) = Store::open(&folder.path().join("games.db"), Clock::default()).unwrap();
        let hall = Hall::new(store, Pool::start(1, 1, Default::default()).unwrap(), Clock::default());
        let filler = table();
        for number in 1..limits::GAMES_IN_MEMORY {
            hall.admit(Arc::new(Table { id: GameId(number.to_string()), ..filler.clone() }));
        }
        let last = hall.create(table(), None).await.unwrap();
        assert_eq!(hall.create(table(), None).await.unwrap_err().code, Code::Busy);

        let _held = hall.room(&last.id).await.unwrap();
        hall.rooms().values_mut().for_each(|occupancy| occupancy.last_used -= limits::IDLE_GAME);
        hall.drop_idle_games();
        assert_eq!(hall.games_in_memory(), 1);
        assert!(hall.create(table(), None).await.is_ok());
    }
}
