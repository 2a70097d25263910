import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { CATALOG_GRAMMAR } from './catalog-grammar';
import { askCatwalk, askPuppet, differenceOf } from './outcomes';
import { expand, lines, Random } from './random';
import { VALUE_GRAMMAR } from './value-grammar';

const USAGE = `Compares Catwalk with an installed Puppet on generated programs.

npm run differential -- [options]
  --count N      How many programs (1000)
  --seed N       Which ones (1)
  --kind KIND    values, types, calls or catalogs (each in turn)
  --file FILE    Your own instead, one a line; '= 1 + 1' stands for a program that holds that expression
  --ruby COMMAND A ruby that has Puppet 7 or 8 on its load path (ruby)`;

const holding = (expression: string): string => `notify { 'result': message => [${expression}] }`;

const GENERATORS: Readonly<Record<string, (random: Random) => string>> = {
  values: (random) =>
    holding(
      expand(
        VALUE_GRAMMAR,
        random.pick(['int', 'float', 'str', 'str', 'bool', 'array', 'array', 'hash']),
        random,
      ),
    ),
  types: (random) => holding(expand(VALUE_GRAMMAR, 'typeQuestion', random)),
  calls: (random) => holding(expand(VALUE_GRAMMAR, 'call', random)),
  catalogs: (random) => expand(CATALOG_GRAMMAR, 'program', random),
};

function generate(count: number, seed: number, kind: string | undefined): string[] {
  const generators = Object.entries(GENERATORS).filter(([name]) => name === (kind ?? name));
  if (generators.length === 0 || !(count > 0) || Number.isNaN(seed)) throw new Error(USAGE);
  const random = new Random(seed);
  return Array.from(
    { length: count },
    (_, index) => generators[index % generators.length]?.[1](random) ?? '',
  );
}

const readPrograms = (file: string): string[] =>
  lines(readFileSync(file, 'utf8')).map((line) => (line.startsWith('= ') ? holding(line.slice(2)) : line));

/** Gives the exit code: 1 if any program differs. */
export function main(args: string[]): number {
  const text = { type: 'string' } as const;
  const options = {
    count: text,
    seed: text,
    kind: text,
    file: text,
    ruby: text,
    help: { type: 'boolean' },
  } as const;
  const { count = '1000', seed = '1', kind, file, ruby = 'ruby', help } = parseArgs({ args, options }).values;
  if (help) {
    console.log(USAGE);
    return 0;
  }
  const programs = file ? readPrograms(file) : generate(Number(count), Number(seed), kind);
  const { version, outcomes } = askPuppet(ruby.split(' '), programs);
  let differing = 0;
  for (const [index, expected] of outcomes.entries()) {
    const program = programs[index] ?? '';
    const difference = differenceOf(expected, askCatwalk(program, version.startsWith('8.') ? '8' : '7'));
    if (!difference) continue;
    differing++;
    console.log(`${program}\n  Puppet:  ${difference[0]}\n  Catwalk: ${difference[1]}\n`);
  }
  const compiled = outcomes.filter((outcome) => 'lines' in outcome).length;
  console.log(
    `Catwalk agrees with Puppet ${version} on ${programs.length - differing} of ${programs.length} programs.`,
  );
  console.log(`Puppet compiled ${compiled} of them and rejected the others.`);
  return differing > 0 ? 1 : 0;
}
