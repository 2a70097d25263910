import { expect, test } from 'vitest';
import { distinguishingFolder } from '../../src-renderer/editor/tab-labels';

test('tabs with one name are told apart by the nearest folder that differs', () => {
  const paths = ['site/shop/manifests/init.pp', 'modules/ntp/manifests/init.pp', 'manifests/site.pp'];
  expect(paths.map((path) => distinguishingFolder(path, paths))).toEqual(['shop', 'ntp', undefined]);
});
