import { expect, test } from './support/fixtures';

const MARKUP = '<b id="injected">bold</b>';

test('markup in a title, a value or a message stays text', async ({ catwalk, page }) => {
  await catwalk.open({
    'manifests/site.pp': `node a { notify { '${MARKUP}': message => 'value ${MARKUP}' } }\nnode b { fail('failed ${MARKUP}') }`,
  });
  await catwalk.showView('Overview');
  await expect(catwalk.panel('Problems by cause')).toContainText(`failed ${MARKUP}`);
  await expect(page.locator('#injected')).toHaveCount(0);

  await catwalk.selectResource(`Notify[${MARKUP}]`);
  await expect(catwalk.panel('Inspector')).toContainText(`value ${MARKUP}`);
  await expect(page.locator('#injected')).toHaveCount(0);
});
