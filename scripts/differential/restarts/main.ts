import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { analyse } from '../../../src-main/analysis/analyse';
import { compareNode } from '../../../src-main/analysis/diff/compare-node';
import { compiledSide, type Side } from '../../../src-main/analysis/diff/side';
import { compile } from '../../../src-main/compiler';
import { DEFAULT_SETTINGS } from '../../../src-main/compiler/settings';
import { MemoryTree } from '../../../src-main/source/memory-tree';
import { IGNORE_NOTHING } from '../../../src-shared/diff/options';
import { Random } from '../random';
import { codebaseOf, generatePair, type Pair } from './pairs';
import { homeOf, NODE, refreshedByPuppet } from './puppet-apply';

const USAGE = `Holds the restarts that a diff predicts against 'puppet apply', which runs in a temporary folder.

npm run restarts -- [options]
  --count N  How many pairs of codebases (200)
  --seed N   Which ones (1)`;

/** Starting Puppet is slow, and so is a very large catalog. */
const PAIRS_A_RUN = 100;

function predicted(pair: Pair, home: string): string[] {
  const sideOf = (side: 'from' | 'to'): Side => {
    const tree = new MemoryTree(codebaseOf(pair.name, pair[side], home));
    return compiledSide(analyse(compile(tree, { name: NODE, facts: {} }, DEFAULT_SETTINGS)), tree);
  };
  const sides = { from: sideOf('from'), to: sideOf('to') };
  return compareNode(NODE, sides, { ignoring: IGNORE_NOTHING, showSensitive: true }).findings.flatMap(
    (finding) =>
      finding.type === 'consequence' && ['restarts', 'fires'].includes(finding.kind) ? finding.resource : [],
  );
}

/** Gives the exit code: 1 if any pair differs. */
export function main(args: string[]): number {
  const options = { count: { type: 'string' }, seed: { type: 'string' }, help: { type: 'boolean' } } as const;
  const { count = '200', seed = '1', help } = parseArgs({ args, options }).values;
  if (help) {
    console.log(USAGE);
    return 0;
  }
  if (!(Number(count) > 0) || Number.isNaN(Number(seed))) throw new Error(USAGE);
  const random = new Random(Number(seed));
  const pairs = Array.from({ length: Number(count) }, (_, index) => generatePair(`pair${index}`, random));
  const tally = { agreed: 0, real: 0, missed: 0, needless: 0 };
  const scratch = mkdtempSync(join(tmpdir(), 'catwalk-restarts-'));
  try {
    for (let start = 0; start < pairs.length; start += PAIRS_A_RUN) {
      const batch = pairs.slice(start, start + PAIRS_A_RUN);
      const outcomes = refreshedByPuppet(scratch, batch);
      for (const [index, pair] of batch.entries()) {
        const [real = [], ours] = [outcomes[index], predicted(pair, homeOf(scratch, pair))];
        const missed = real.filter((ref) => !ours.includes(ref));
        const needless = ours.filter((ref) => !real.includes(ref));
        tally.real += real.length;
        tally.missed += missed.length;
        tally.needless += needless.length;
        if (missed.length + needless.length === 0) tally.agreed++;
        else report(pair, real, ours);
      }
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  console.log(`Catwalk agrees with Puppet on ${tally.agreed} of ${pairs.length} pairs.`);
  console.log(
    `Of ${tally.real} restarts and firings it missed ${tally.missed}, and it predicted ${tally.needless} more.`,
  );
  return tally.agreed < pairs.length ? 1 : 0;
}

function report({ name, from, edits }: Pair, real: string[], ours: string[]): void {
  for (const [path, text] of Object.entries(codebaseOf(name, from, '/home'))) console.log(`${path}: ${text}`);
  for (const edit of edits) console.log(`  Edit:    ${edit}`);
  console.log(`  Puppet:  ${real.join(', ') || 'nothing'}\n  Catwalk: ${ours.join(', ') || 'nothing'}\n`);
}
