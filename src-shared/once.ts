/** A value that is made when it is first wanted. */
export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => (made ??= { value: make() }).value;
}

/** A table whose rows are made when they are first wanted. Only for keys from Catwalk's own source: it never forgets. */
export function oncePerKey<Key, Row extends object>(make: (key: Key) => Row): (key: Key) => Row {
  const rows = new Map<Key, Row>();
  return (key) => {
    let row = rows.get(key);
    if (!row) rows.set(key, (row = make(key)));
    return row;
  };
}
