import { join } from 'node:path';
import { expect, test } from 'vitest';
import { catwalk } from '../support/cli';
import { encrypt, keyPair, ours } from '../support/eyaml';
import { temporaryFolder, temporaryHome } from '../support/workbench';
import { compileWith, hierarchy, outcome } from './support';

const secrets = (token: string) => ({
  ...hierarchy('lookup_key: eyaml_lookup_key, path: s.eyaml'),
  'data/s.eyaml': `k: >\n  ${token.replace(/.{60}/g, '$&\n  ')}\n`,
});
const files = secrets(encrypt('hunter2'));

test('a secret is decrypted by whichever key fits, and is noted as one', () => {
  const options = { eyamlKeys: [keyPair().pem, ours.pem] };
  expect(outcome(files, "lookup('k')", options)).toBe('hunter2');
  const { unknowns, hiera } = compileWith(files, "lookup('k')", options);
  expect(unknowns).toEqual([]);
  expect([...hiera.secrets]).toEqual([['k', new Set(['hunter2'])]]);
});

test('the command line takes the key from a file', async () => {
  temporaryHome();
  const folder = temporaryFolder({ ...files, 'manifests/site.pp': 'node a {}' });
  const key = join(temporaryFolder({ 'key.pem': ours.pem }), 'key.pem');
  const { stdout } = await catwalk('lookup', folder, 'k', '--eyaml-key', key, '--show-sensitive');
  expect(stdout).toContain('hunter2');
});

test('without its key it is a placeholder that changes only with the secret', () => {
  const placeholder = outcome(files, "lookup('k')");
  expect(placeholder).toMatch(/^<encrypted \w+>$/);
  expect(outcome(files, "lookup('k')", { node: 'other' })).toBe(placeholder);
  expect(outcome(secrets(encrypt('other')), "lookup('k')")).not.toBe(placeholder);
  expect(compileWith(files, "lookup('k')").unknowns).toMatchObject([
    { kind: 'secret', key: 'eyaml k in data/s.eyaml' },
  ]);
});

test('a stub stands in for it', () => {
  expect(outcome(files, "lookup('k')", { stubs: { 'eyaml k in data/s.eyaml': 'stub' } })).toBe('stub');
});
