import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Codebase } from '../../src-main/engine/codebase';
import { installerFor } from '../../src-main/engine/modules/remote';
import { Home } from '../../src-main/storage/home';
import { moduleFiles } from '../support/forge';
import { inlineEngine, temporaryFolder, writeFiles } from '../support/workbench';

const newEngine = (cachesOff = false) => inlineEngine({ home: new Home(temporaryFolder()), cachesOff });

const site = (code: string) => ({ 'manifests/site.pp': code });

async function titlesIn(codebase: Codebase) {
  const { catalog } = await codebase.run('compile/outlineNode', await codebase.target({ node: 'a' }));
  return catalog.resources.filter(({ type }) => type === 'Notify').map(({ title }) => title);
}

test("a module or a setting in one engine's home is unknown to another", async () => {
  const [one, other] = [newEngine(), newEngine()];
  const folder = temporaryFolder({
    ...site('notify { $environment: } include ntp'),
    Puppetfile: "mod 'acme/ntp', '1.0.0'",
  });
  installerFor(one.home).add(
    temporaryFolder({
      ...moduleFiles('acme-ntp', '1.0.0'),
      'manifests/init.pp': 'class ntp { notify { ntp: } }',
    }),
  );
  one.open(folder).updateSettings(() => ({ environment: 'staging' }));

  expect(await titlesIn(one.open(folder))).toEqual(['staging', 'ntp']);
  expect(await titlesIn(other.open(folder))).toEqual(['production']);
  expect(readdirSync(other.home.folder)).toEqual([]);
});

test('what one engine has read is not given to another', async () => {
  const folder = temporaryFolder(site('notify { before: }'));
  const first = newEngine().open(folder);
  expect(await titlesIn(first)).toEqual(['before']);

  writeFiles(folder, site('notify { after: }'));
  expect(await titlesIn(newEngine().open(folder))).toEqual(['after']);
  // Nobody has told the first of the change.
  expect(await titlesIn(first)).toEqual(['before']);
});

test('an engine with its caches off keeps not even the files', async () => {
  const folder = temporaryFolder(site('notify { before: }'));
  const codebase = newEngine(true).open(folder);
  expect(await titlesIn(codebase)).toEqual(['before']);
  writeFiles(folder, site('notify { after: }'));
  expect(await titlesIn(codebase)).toEqual(['after']);
});
