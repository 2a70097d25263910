import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from './support/fixtures';

const RUNS = `${import.meta.dirname}/../runs`;

const report = (name: string) => ({
  name: `${name}.yaml`,
  mimeType: 'text/yaml',
  buffer: gunzipSync(readFileSync(`${RUNS}/recorded/${name}.yaml.gz`)),
});

test('a real run is explained, painted on the graph and exported', async ({ catwalk, page }) => {
  await catwalk.start(`${RUNS}/code`);
  await catwalk.runCommand('Explain a run');
  const dialog = page.getByRole('dialog', { name: 'Explain a run' });
  const paste = async (text: string) => {
    await dialog.getByRole('textbox').fill(text);
    await dialog.getByRole('button', { name: 'Explain', exact: true }).click();
  };
  await paste('It broke.');
  await expect(dialog.getByRole('alert')).toContainText('Nothing in the pasted text was understood');

  await paste(readFileSync(`${RUNS}/recorded/first.log`, 'utf8'));
  const panel = catwalk.panel('Problems');
  const detail = panel.getByRole('region', { name: 'Why it happened' });
  await expect(panel).toContainText('The run on web.example.com: 5 failed, 2 skipped');
  await expect(detail).toContainText(/Could not find command.*Hiera has app::migration/s);
  const graph = catwalk.panel('Graph');
  for (const mark of ['failed', 'skipped', 'changed', 'refreshed', 'slow'])
    await expect(graph.locator(`[data-mark=${mark}]`).first()).toBeAttached();

  await graph.getByRole('button', { name: 'Export graph' }).click();
  const save = page.getByRole('dialog', { name: 'Export graph' }).getByRole('button', { name: 'Save' });
  expect(await catwalk.saveWith(save)).toMatch(/>slow</);

  await panel.getByRole('option', { name: /example\/data/ }).click();
  await expect(detail).toContainText('which nothing in the catalog creates');
  expect(await catwalk.accessibilityFaults()).toEqual([]);

  await panel.getByRole('button', { name: 'Another run…' }).click();
  await dialog.locator('input[type=file]').setInputFiles([report('cycle')]);
  await expect(detail.getByRole('list', { name: 'Steps' })).toContainText('Notify[egg] must run before');
});
