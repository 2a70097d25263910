/**
 * A copy of plain data in which no reference, alone or in a sentence, holds any of `secrets`. Each secret
 * gets a number, so that resources which differ only there stay apart.
 */
export function concealed<Data>(data: Data, secrets: readonly string[]): Data {
  if (secrets.length === 0) return data;
  // Longest first, so that one which holds another goes whole.
  const sorted = secrets.toSorted((a, b) => b.length - a.length);
  const hideIn = (title: string): string =>
    sorted.reduce((text, secret, index) => text.replaceAll(secret, `‹secret ${index + 1}›`), title);
  const json = JSON.stringify(data, (_, value: unknown) =>
    typeof value === 'string' ? value.replace(/\[.*/s, hideIn) : value,
  );
  return JSON.parse(json) as Data;
}
