//! The open challenges. All are held here, though the room of one that waits for days leaves memory.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use hpchess_site::{
    error::{Code, Result},
    secret::GameId,
    table::Table,
};

use crate::limits;

struct Challenge {
    table: Arc<Table>,
    /// A visitor's address is never stored, so this is forgotten at a restart.
    maker: Option<IpAddr>,
}

#[derive(Default)]
pub struct Challenges {
    open: Mutex<HashMap<GameId, Challenge>>,
    /// Held from the count to the listing, so that requests which race cannot pass a limit.
    posting: tokio::sync::Mutex<()>,
}

impl Challenges {
    /// Lists a new challenge once `saving` has stored it, if the limits leave room.
    pub(super) async fn post(
        &self,
        table: Arc<Table>,
        maker: Option<IpAddr>,
        saving: impl Future<Output = Result<()>>,
    ) -> Result<()> {
        let _posting = self.posting.lock().await;
        let own = self.open().values().filter(|open| maker.is_some() && open.maker == maker).count();
        if own >= limits::CHALLENGES_PER_CLIENT {
            return Err(Code::RateLimited.because("too many open challenges from your address: cancel one"));
        }
        if self.open().len() >= limits::CHALLENGES {
            return Err(Code::Busy.because("the list of challenges is full: take one, or invite a friend"));
        }
        saving.await?;
        self.open().insert(table.id.clone(), Challenge { table, maker });
        Ok(())
    }

    /// Brings the list up to date with a table.
    pub(super) fn follow(&self, table: &Arc<Table>) {
        if table.is_challenge() {
            let restored = || Challenge { table: table.clone(), maker: None };
            self.open().entry(table.id.clone()).or_insert_with(restored).table = table.clone();
        } else if table.is_listed {
            self.forget(&table.id);
        }
    }

    pub(super) fn forget(&self, id: &GameId) {
        self.open().remove(id);
    }

    /// The oldest first, so that a new one moves no other down the page.
    pub fn tables(&self) -> Vec<Arc<Table>> {
        let mut tables: Vec<_> = self.open().values().map(|open| open.table.clone()).collect();
        tables.sort_by(|a, b| (a.created, &a.id.0).cmp(&(b.created, &b.id.0)));
        tables
    }

    fn open(&self) -> MutexGuard<'_, HashMap<GameId, Challenge>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
