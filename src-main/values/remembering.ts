const MOST_KEPT = 20_000;
const LONGEST_KEPT = 500;

/** For a pure function of a name, which every compile calls with the same few names over and over. */
export function remembering<Result extends NonNullable<unknown>>(
  work: (name: string) => Result,
): (name: string) => Result {
  const results = new Map<string, Result>();
  return (name) => {
    let result = results.get(name);
    if (result !== undefined) return result;
    result = work(name);
    if (results.size >= MOST_KEPT) results.clear();
    if (name.length <= LONGEST_KEPT) results.set(name, result);
    return result;
  };
}
