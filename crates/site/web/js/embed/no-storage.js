// Turns storage off for this page. Any site may frame it, so it must not see a seat or change anyone's progress,
// whatever code it shares with the other pages. That code already works where a browser has turned storage off.

for (const store of ["localStorage", "sessionStorage", "indexedDB"]) {
  Object.defineProperty(window, store, {
    get() {
      throw new DOMException("an embed keeps nothing", "SecurityError");
    },
  });
}

export {};
