import { describe, expect, test } from 'vitest';
import { openWorkbench, temporaryRepository, writeFiles, type Files } from '../support/workbench';

/** Each node's name, with the titles of its notify resources. */
async function noticesIn(files: Files | string, rev?: string) {
  const { call, reportOf } = await openWorkbench(files);
  const { nodes } = await call('codebase/nodes', { rev });
  const notices: Record<string, string[] | undefined> = {};
  for (const node of nodes) {
    const { catalog } = await reportOf({ node, rev });
    notices[node] = catalog?.resources.filter(({ type }) => type === 'Notify').map(({ title }) => title);
  }
  return notices;
}

const role = (name: string, text: string) => `class ${name} { notify { "${text}": } }`;

describe('roles that no node definition names', () => {
  test('get their Hiera file and their class, where nothing in the code joins the two', async () => {
    expect(
      await noticesIn({
        'manifests/site.pp': 'node default { }',
        'hiera.yaml': 'version: 5\nhierarchy: [{name: role, path: "roles/%{facts.my_role}.yaml"}]',
        'data/roles/web.yaml': 'colour: blue',
        'modules/site/manifests/roles/web.pp': role('site::roles::web', "${lookup('colour')}"),
        'modules/role_db/manifests/init.pp': role('role_db', 'db'),
      }),
    ).toEqual({ 'web.example.com': ['blue'], 'default.example.com': [], role_db: ['db'] });
  });

  test('are those under whatever prefix the main manifest uses', async () => {
    const notices = await noticesIn({
      'manifests/site.pp': 'node default { class { "acme::node::s_${facts[\'node_class\']}": } }',
      'modules/acme/manifests/node/s_cache.pp': role('acme::node::s_cache', 'cache'),
    });
    expect(notices['cache.example.com']).toEqual(['cache']);
  });

  test('are the Hiera files that list classes', async () => {
    const notices = await noticesIn({
      'manifests/site.pp': "lookup('classes', Array, 'unique', []).include",
      'hiera.yaml': 'version: 5\nhierarchy: [{name: a, paths: ["%{facts.team}.yaml", common.yaml]}]',
      'data/shop.yaml': 'classes: [till]',
      'data/notes.yaml': 'colour: blue',
      'data/common.yaml': 'classes: []',
      'modules/till/manifests/init.pp': role('till', 'till'),
    });
    expect(notices).toEqual({ 'shop.example.com': ['till'], 'default.example.com': [] });
  });
});

test("each alternative of a node's pattern gets a node", async () => {
  const notices = await noticesIn({ 'manifests/site.pp': 'node /^(web|api)\\d\\.(ams|lon|nyc)\\.net$/ { }' });
  expect(Object.keys(notices)).toEqual(['api1.lon.net', 'web1.ams.net', 'web1.nyc.net']);
});

describe('catwalk.yaml', () => {
  test('gives each class under a prefix a node on each platform, and settings by name pattern', async () => {
    const text = "${facts['os']['name']} ${facts['tier']}";
    expect(
      await noticesIn({
        'catwalk.yaml': `
          roles: [{ classes: 'role::*', facts: [debian-12, rocky-9] }]
          nodes:
            '*': { factOverrides: { tier: any } }
            /^db/: { factOverrides: { tier: data } }
            db.rocky-9.example.com: { factOverrides: { tier: own } }
            default.example.com: { hidden: true }`,
        'manifests/site.pp': '',
        'modules/role/manifests/web.pp': role('role::web', text),
        'modules/role/manifests/db.pp': role('role::db', text),
      }),
    ).toEqual({
      'db.debian-12.example.com': ['Debian data'],
      'db.rocky-9.example.com': ['Rocky own'],
      'web.debian-12.example.com': ['Debian any'],
      'web.rocky-9.example.com': ['Rocky any'],
    });
  });

  test('puts a node in another environment', async () => {
    const site = (text: string) => `node a, b { notify { "${text} \${environment}": } }`;
    expect(
      await noticesIn({
        'catwalk.yaml': 'nodes: { b: { environment: staging } }',
        'environments/production/manifests/site.pp': site('old'),
        'environments/staging/manifests/site.pp': site('new'),
      }),
    ).toEqual({ a: ['old production'], b: ['new staging'] });
  });
});

test.each(['3', '7'])('stand-ins that are not in git serve a revision too, in Puppet %s', async (puppet) => {
  const folder = temporaryRepository({ 'manifests/site.pp': "node a { announce(hiera('motto')) }" });
  writeFiles(folder, {
    'catwalk.yaml': `puppet: ${puppet}\nstubFiles: { catwalk-stand-ins/data.yaml: }`,
    'catwalk-stand-ins/data.yaml': 'motto: onward',
    'catwalk-stand-ins/functions/announce.pp': 'function announce($text) { notify { $text: } }',
  });
  expect(await noticesIn(folder, 'production')).toEqual({ a: ['onward'] });
});
