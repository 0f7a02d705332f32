// What is too large for local storage, or must be on the disk at once.

/**
 * An IndexedDB database with one store, which is opened when it is first used.
 * @param {string} database
 * @param {string} name
 */
export function objectStore(database, name) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let connection;
  const connect = () =>
    new Promise((resolve, reject) => {
      const request = indexedDB.open(database, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(name);
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => IDBRequest<T>} act
   * @param {(store: IDBObjectStore, result: T) => void} [goOn] Acts on the result in the same transaction.
   * @returns {Promise<T>}
   */
  return async function transact(mode, act, goOn) {
    connection ??= connect();
    const transaction = (await connection).transaction(name, mode, { durability: "strict" });
    const store = transaction.objectStore(name);
    const request = act(store);
    if (goOn) request.onsuccess = () => goOn(store, request.result);
    // Left to itself, it would commit only after an answer that a closing page never hears.
    else transaction.commit();
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  };
}
