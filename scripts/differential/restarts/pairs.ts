/** Small codebases before and after an edit. Each manages only what lies in a folder of its own. */
import type { Random } from '../random';

const UNSET = '';
const FILE = {
  ensure: [UNSET, 'file', 'file', 'present', 'absent'],
  body: ["content => 'one'", "content => 'two'", "source => 'URL/x'", "source => 'URL/y'"],
  replace: [UNSET, UNSET, 'false'],
  mode: [UNSET, "'0600'", "'600'", "'0640'"],
  backup: [UNSET, 'false'],
  noop: [UNSET, UNSET, UNSET, UNSET, 'true'],
};
const ARROWS = [UNSET, '->', '~>', '~>'];
const TEXTS = ['one', 'two'];

/** Every choice that a codebase is made from, by its part and its name. */
const CHOICES = {
  inner: FILE,
  outer: FILE,
  folder: {
    recurse: [UNSET, 'true', 'true', 'remote'],
    purge: [UNSET, 'true', 'true'],
    source: [UNSET, "'URL/tree'"],
    ignore: [UNSET, UNSET, "'*.bak'"],
    replace: [UNSET, UNSET, UNSET, 'false'],
  },
  link: { target: [UNSET, 'x', 'y'] },
  served: {
    x: TEXTS,
    y: TEXTS,
    'tree/kept': TEXTS,
    'tree/inner': [UNSET, UNSET, ...TEXTS],
    'tree/extra': [UNSET, ...TEXTS],
    'tree/old.bak': [UNSET, ...TEXTS],
  },
  exec: {
    guard: ['refreshonly => true', 'refreshonly => true', "creates => 'HOME/done'"],
    timeout: [UNSET, '60'],
  },
  first: { ensure: ['running', 'running', 'true', 'stopped'], hasrestart: [UNSET, 'true'] },
  second: { ensure: ['running', 'running', 'stopped'] },
  classes: { nesting: ['contain', 'include'] },
  arrows: {
    'File[HOME/folder] Service[NAME-first]': ARROWS,
    'File[HOME/folder/inner] Exec[NAME-exec]': ARROWS,
    'File[HOME/outer] Service[NAME-first]': ARROWS,
    'File[HOME/link] Exec[NAME-exec]': ARROWS,
    'Exec[NAME-exec] Service[NAME-first]': ARROWS,
    'Class[NAME::config] Class[NAME::run]': ARROWS,
    'Service[NAME-first] Service[NAME-second]': ARROWS,
  },
} satisfies Record<string, Record<string, string[]>>;

type Part = keyof typeof CHOICES;
export type Picks = Record<Part, Record<string, string>>;

export interface Pair {
  /** Its module, and the start of its titles. */
  name: string;
  from: Picks;
  to: Picks;
  edits: string[];
}

const ALL_CHOICES = Object.entries(CHOICES).flatMap(([part, choices]) =>
  Object.entries<string[]>(choices).map(([key, options]) => ({ part: part as Part, key, options })),
);

export function generatePair(name: string, random: Random): Pair {
  const from = {} as Picks;
  for (const { part, key, options } of ALL_CHOICES) (from[part] ??= {})[key] = random.pick(options);
  const to = structuredClone(from);
  const edits = Array.from({ length: 1 + random.below(3) }, () => {
    const { part, key, options } = random.pick(ALL_CHOICES);
    to[part][key] = random.pick(options.filter((option) => option !== from[part][key]));
    return `${part} ${key}: ${from[part][key] || 'unset'} to ${to[part][key] || 'unset'}`;
  });
  return { name, from, to, edits };
}

function declaration(type: string, title: string, picks: Record<string, string>, ...more: string[]): string {
  const given = Object.entries(picks).filter(([, value]) => value !== UNSET);
  const attributes = given.map(([key, value]) =>
    ['body', 'guard'].includes(key) ? value : `${key} => ${value}`,
  );
  return `${type} { '${title}': ${[...attributes, ...more].join(', ')} }`;
}

/** A service is a flag file. Each restart, and each run of the exec but its first, is a line in `HOME/log`. */
function manifestOf(picks: Picks): string {
  const service = (part: 'first' | 'second'): string =>
    declaration(
      'service',
      `NAME-${part}`,
      picks[part],
      'provider => base',
      `start => '/bin/touch HOME/${part}'`,
      `stop => '/bin/rm HOME/${part}'`,
      `status => '/bin/ls HOME/${part}'`,
      `restart => '/bin/echo Service[NAME-${part}] >> HOME/log'`,
    );
  const file = (path: string, own: Record<string, string>): string =>
    own.ensure === UNSET ? '' : declaration('file', `HOME/${path}`, own);
  const logs = picks.exec.guard?.startsWith('creates') ? 'test ! -e HOME/done || ' : '';
  const command = `command => '${logs}echo Exec[NAME-exec] >> HOME/log; ${logs && 'touch HOME/done'}'`;
  const { target } = picks.link;
  const isRefused = picks.folder.recurse === 'remote' && picks.folder.source === UNSET;
  const folder = isRefused ? { ...picks.folder, recurse: UNSET } : picks.folder;
  const classes = [
    `class NAME::files { ${file('outer', picks.outer)} }`,
    'class NAME::config {',
    `  ${picks.classes.nesting} NAME::files`,
    `  ${declaration('file', 'HOME/folder', folder, 'ensure => directory')}`,
    `  ${file('folder/inner', picks.inner)}`,
    '}',
    `class NAME::run { ${service('second')} }`,
    'include NAME::config, NAME::run',
    target ? declaration('file', 'HOME/link', {}, 'ensure => link', `target => 'HOME/${target}'`) : '',
    declaration('exec', 'NAME-exec', picks.exec, command, 'provider => shell', "path => '/bin:/usr/bin'"),
    service('first'),
  ].join('\n');
  const arrows = Object.entries(picks.arrows).flatMap(([ends, arrow]) => {
    const [, title] = /^File\[(.*?)\]/.exec(ends) ?? [];
    if (arrow === UNSET || (title && !classes.includes(`{ '${title}':`))) return [];
    return ends.replace(/\[(.*?)\]/g, "['$1']").replace(' ', ` ${arrow} `);
  });
  return [classes, ...arrows, ''].join('\n');
}

/** The files of one side. `home` is the folder that it manages. */
export function codebaseOf(name: string, picks: Picks, home: string): Record<string, string> {
  const words: Record<string, string> = { NAME: name, HOME: home, URL: `puppet:///modules/${name}` };
  const served = Object.entries(picks.served).filter(([, text]) => text !== UNSET);
  return {
    [`manifests/${name}.pp`]: manifestOf(picks).replace(/NAME|HOME|URL/g, (word) => words[word] ?? word),
    ...Object.fromEntries(served.map(([path, text]) => [`modules/${name}/files/${path}`, text])),
  };
}
