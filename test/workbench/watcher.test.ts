import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { FolderWatcher } from '../../src-main/workbench/codebase/watcher';
import { temporaryFolder, writeFiles } from '../support/workbench';

test.runIf(process.platform === 'linux')(
  'a change in a large tree is reported, though its folder was not watched yet',
  async () => {
    const files = Array.from({ length: 120 }, (_, index) => [`m${index}/manifests/init.pp`, '']);
    const root = temporaryFolder(Object.fromEntries(files));
    // File times are coarse.
    await setTimeout(30);
    const edited = 'm77/manifests/init.pp';
    writeFiles(root, { [edited]: 'class m77 { }' });
    const since = statSync(join(root, edited)).ctimeMs;
    const paths = await new Promise((report) => {
      const watcher = new FolderWatcher(root, report, 'deep', since);
      onTestFinished(() => watcher.close());
    });
    expect(paths).toEqual([edited]);
  },
);
