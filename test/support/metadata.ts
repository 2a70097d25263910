/** The text of a `metadata.json` that has every field that Puppet requires. */
export const metadata = (fields: object = {}): string =>
  JSON.stringify({
    source: '',
    author: 'acme',
    version: '1.0.0',
    license: 'MIT',
    dependencies: [],
    ...fields,
  });
