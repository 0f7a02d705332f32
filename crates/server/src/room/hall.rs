//! The games that are in memory. Any other is loaded when someone asks for it.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Instant,
};

use hpchess_site::{
    error::{Code, Error, Result},
    secret::GameId,
    table::Table,
};

use super::Room;
use crate::{
    limits,
    pool::Pool,
    store::{Save, Store},
};

struct Occupancy {
    room: Arc<Room>,
    last_used: Instant,
}

pub struct Hall {
    rooms: Mutex<HashMap<GameId, Occupancy>>,
    store: Store,
    pool: Arc<Pool>,
}

impl Hall {
    pub fn new(store: Store, pool: Arc<Pool>) -> Hall {
        Hall { rooms: Mutex::default(), store, pool }
    }

    /// Brings back the games in which a clock was running or the engine was to move.
    pub async fn wake_games(&self) -> Result<()> {
        for id in self.store.awake_games().await? {
            if let Err(error) = self.room(&id).await {
                tracing::error!(game = %id, %error, "cannot resume the game");
            }
        }
        Ok(())
    }

    /// For shutting down: the players are being sent away, so no flag may fall.
    pub async fn stop_clocks(&self) {
        self.store.stop_clocks();
        let rooms: Vec<_> = self.rooms().values().map(|occupancy| occupancy.room.clone()).collect();
        for room in rooms {
            room.state.lock().await.attendant = None;
        }
    }

    pub async fn create(&self, table: Table) -> Result<Arc<Table>> {
        self.expect_space()?;
        let table = Arc::new(table);
        self.store.save(vec![Save::whole(table.clone())]).await?;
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
        let table = tokio::time::timeout(limits::IDLE_GAME / 2, self.store.load(id.clone())).await;
        let table = table.map_err(|_| Error::busy())??;
        Ok(self.admit(Arc::new(table.ok_or_else(|| Code::NotFound.because("there is no such game"))?)))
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
                let room = Room::open(table, self.store.clone(), self.pool.clone());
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
        let (store, _) = Store::open(&folder.path().join("games.db")).unwrap();
        let hall = Hall::new(store, Pool::start(1, 1, Default::default()).unwrap());
        let filler = table();
        for number in 1..limits::GAMES_IN_MEMORY {
            hall.admit(Arc::new(Table { id: GameId(number.to_string()), ..filler.clone() }));
        }
        let last = hall.create(table()).await.unwrap();
        assert_eq!(hall.create(table()).await.unwrap_err().code, Code::Busy);

        let _held = hall.room(&last.id).await.unwrap();
        hall.rooms().values_mut().for_each(|occupancy| occupancy.last_used -= limits::IDLE_GAME);
        hall.drop_idle_games();
        assert_eq!(hall.games_in_memory(), 1);
        assert!(hall.create(table()).await.is_ok());
    }
}
