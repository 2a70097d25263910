import { describe, expect, test } from 'vitest';
import { NODE, openAtCursor } from './support';

const INIT = 'site/shop/manifests/init.pp';

describe('hover', () => {
  async function hover(files: Record<string, string>) {
    const { call, cursor } = await openAtCursor(files);
    const answer = await call('editor/hover', cursor);
    return answer?.parts.map((part) =>
      'place' in part && part.place ? `${part.text} ${part.place.file}:${part.place.line}` : part.text,
    );
  }

  test('gives the value on the node, and the way back to Hiera', async () => {
    const lines = await hover({
      [INIT]: 'class shop ($port = 80) {\n  $url = "http://a:${port}"\n  notice($u‸rl)\n}',
      'data/common.yaml': '---\nshop::port: 8080',
    });
    expect(lines).toEqual([
      `$url on ${NODE}`,
      "'http://a:8080'",
      `$url is set at ${INIT}:2`,
      'From Hiera: shop::port (Common) data/common.yaml:2',
    ]);
  });

  test('at a parameter, adds its declaration and comment', async () => {
    const lines = await hover({
      [INIT]: '# @param port Where it listens.\nclass shop (Integer $po‸rt = 80) { }',
    });
    expect(lines?.slice(1)).toEqual([
      '80',
      `The parameter's default, at ${INIT}:2`,
      'Integer $port = 80',
      'Where it listens.',
    ]);
  });

  test('shows each value that a define saw', async () => {
    const lines = await hover({
      [INIT]: "class shop { shop::site { 'a': root => '/a'; 'b': root => '/b' } }",
      'site/shop/manifests/site.pp': 'define shop::site ($root) { notice($ro‸ot) }',
    });
    expect(lines).toEqual(expect.arrayContaining(['In Shop::Site[b]', "'/a'", "'/b'"]));
  });

  test('digs into a hash as the code does', async () => {
    const lines = await hover({ [INIT]: "class shop { notice($trus‸ted['certname']) }" });
    expect(lines?.slice(0, 2)).toEqual([`$trusted['certname'] on ${NODE}`, `'${NODE}'`]);
  });

  test('works in an ERB template', async () => {
    const lines = await hover({
      [INIT]: "class shop { $size = 2 + 3 notify { 'a': message => template('shop/a.erb') } }",
      'site/shop/templates/a.erb': '<%= @si‸ze %>',
    });
    expect(lines?.[1]).toBe('5');
  });

  test('keeps a Sensitive value masked', async () => {
    const lines = await hover({ [INIT]: "class shop { $a = [Sensitive('hunter2')] notice($‸a) }" });
    expect(lines?.[1]).toBe('[Sensitive [value redacted]]');
  });

  test('says so where code did not run', async () => {
    expect(await hover({ [INIT]: 'class shop { $a = 1 if false { notice($‸a) } }' })).toEqual([
      expect.stringContaining('did not run'),
    ]);
  });

  test('explains a core data type', async () => {
    const lines = await hover({ [INIT]: 'class shop (Opti‸onal[String] $a = undef) { }' });
    expect(lines).toEqual(['Optional[T]', expect.stringContaining('or undef')]);
  });

  test("gives a class's signature and summary", async () => {
    const lines = await hover({
      [INIT]: 'class shop { include shop::w‸eb }',
      'site/shop/manifests/web.pp':
        '# @summary Serves\n#   pages.\n#\n# @param a b\nclass shop::web ($a = 1) { }',
    });
    expect(lines).toEqual(['class shop::web (\n  $a = 1\n)', 'Serves pages.']);
  });
});

async function onNode(files: Record<string, string>) {
  const { call, cursor } = await openAtCursor(files);
  return call('editor/on-node', cursor);
}

test('branches that no run took are inactive, with the reason', async () => {
  const { inactive } = await onNode({
    [INIT]: `class shop {‸
      $os = 'a'
      case $os {
        'a': { notice(1) }
        'b': { if true { notice(2) } }
      }
      [1, 2].each |$n| { if $n == 1 { notice(3) } else { notice(4) } }
      define idle { }
    }`,
  });
  expect(inactive.map(({ range, reason }) => [range.start.line, reason])).toEqual([
    [8, `This define did not run for ${NODE}.`],
    [5, `Did not run for ${NODE}: $os was 'a'.`],
  ]);
});

test('a class that the node does not include is marked unused as a whole', async () => {
  expect(await onNode({ 'site/shop/manifests/web.pp': 'class shop::web {‸ }' })).toMatchObject({
    used: false,
    inactive: [],
  });
});

test('declarations know their resources', async () => {
  const { resources } = await onNode({ [INIT]: "class shop {‸\n  notify { ['a', 'b']: }\n}" });
  expect(resources.map(({ refs }) => refs)).toEqual([['Class[Shop]'], ['Notify[a]', 'Notify[b]']]);
});

test('a Hiera file tells which values win', async () => {
  const { keys } = await onNode({
    [INIT]: `class shop ($a, $b) { lookup('list') class { 'shop::web': port => 1 } }`,
    'site/shop/manifests/web.pp': 'class shop::web ($port) { }',
    'data/common.yaml':
      'shop::a: 1‸\nshop::b: 2\nlist: [1]\nshop::web::port: 3\nother: 4\nlookup_options:\n  list: { merge: unique }\n',
    [`data/nodes/${NODE}.yaml`]: 'shop::b: 3\nlist: [2]\n',
  });
  expect(keys.map(({ label }) => label)).toEqual([
    'wins',
    `shadowed by nodes/${NODE}.yaml`,
    `merged with nodes/${NODE}.yaml`,
    'shadowed by the declaration in manifests/init.pp',
    'not used by this node',
  ]);
});

test("a template's output is given for each use, unless it is Sensitive", async () => {
  const { renderings } = await onNode({
    [INIT]: `class shop {
      file { '/a': content => epp('shop/a.epp', { n => 1 }) }
      file { '/b': content => Sensitive(epp('shop/a.epp', { n => 2 })) }
    }`,
    'site/shop/templates/a.epp': 'n=<%= $n %>‸',
  });
  expect(renderings.map(({ text }) => text)).toEqual(['n=1', null]);
});
