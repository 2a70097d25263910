import { expect, test } from 'vitest';
import { Random } from '../../../scripts/differential/random';
import { variableValueIn } from '../../../src-main/compiler';
import type { Compilation } from '../../../src-main/compiler/model';
import { compileFiles, errorsIn } from '../../support/compile';
import { expressions, VARIABLES } from './programs';
import { compileWatched } from './support';

/** For a longer search, set `SEEDS` to how many to try. */
const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 3) }, (_, index) => index + 1);

const templateOf = (expression: string) =>
  `<% seen = [] %><%= begin; [${expression}, seen].inspect; rescue; 'raised'; end %>`;

test.each(SEEDS)('generated Ruby gives what CRuby gives, with seed %i', (seed) => {
  const programs = expressions(new Random(seed));
  const codebase = {
    ...Object.fromEntries(programs.map((each, index) => [`modules/m/templates/${index}`, templateOf(each)])),
    'manifests/site.pp': `${VARIABLES}\n${programs.map((_, index) => `$r${index} = template('m/${index}')`).join('\n')}`,
  };
  const outputsOf = (compilation: Compilation) =>
    programs.map((each, index) => `${each}  gives  ${variableValueIn(compilation, `r${index}`) as string}`);

  const inSandbox = compileFiles(codebase, { shortcuts: 'off' });
  const { compilation, requests } = compileWatched(codebase);
  const [ours, theirs] = [outputsOf(compilation), outputsOf(inSandbox)];
  expect(ours.flatMap((each, index) => (each === theirs[index] ? [] : [each, theirs[index]]))).toEqual([]);
  // The comparison is worth something only if most programs are valid, and were not left to CRuby.
  expect(errorsIn(inSandbox).length).toBeLessThan(programs.length / 20);
  expect(requests.length).toBeLessThan(programs.length * 0.4);
});
