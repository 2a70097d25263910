import { afterEach, expect, test, vi } from 'vitest';
import { analyse, type Analysis } from '../../src-main/analysis/analyse';
import { nodeStatusOf } from '../../src-main/analysis/node-status';
import { HANDLERS } from '../../src-main/analysis/problems/table';
import { catalogOf, toReport } from '../../src-main/analysis/report';
import { compileFiles } from '../support/compile';
import { lines } from './support';

/** It compiles. The agent would find a cycle, and Catwalk has a warning. */
const CODE = lines(
  "notify { 'a': before => Notify['b'] }",
  "notify { 'b': before => Notify['a'] }",
  "file { '/f': owner => 'app' }",
);

afterEach(() => vi.restoreAllMocks());

/** The stages that ran, each as often as it did. */
function workOf(use: (analysis: Analysis) => unknown, code = CODE) {
  const compilation = compileFiles(code);
  const { containment } = compilation;
  const readContainment = vi.fn(() => containment);
  const spies = {
    errors: vi.spyOn(HANDLERS['dependency-cycle'], 'explain'),
    warnings: vi.spyOn(HANDLERS['unmanaged-owner'], 'explain'),
    fixes: vi.spyOn(HANDLERS['dependency-cycle'], 'fix'),
  };
  use(analyse(Object.defineProperty({ ...compilation }, 'containment', { get: readContainment })));
  return [
    ...(readContainment.mock.calls.length > 0 ? ['graph'] : []),
    ...Object.entries(spies).flatMap(([stage, spy]) => spy.mock.calls.map(() => stage)),
  ];
}

test.each<[string, (analysis: Analysis) => unknown, string[]]>([
  ['nothing', () => undefined, []],
  ['a catalog', (analysis) => analysis.compiles && catalogOf(analysis), ['graph']],
  ["a node's status", (analysis) => nodeStatusOf(analysis, false), ['graph']],
  ['errors', (analysis) => analysis.errors, ['graph', 'errors']],
  ['a report', (analysis) => toReport(analysis), ['graph', 'errors', 'warnings']],
  [
    'what is fixable',
    (analysis) => toReport(analysis, { fixes: 'marks' }),
    ['graph', 'errors', 'warnings', 'fixes'],
  ],
  [
    'the same twice',
    (analysis) => [analysis.errors, toReport(analysis), toReport(analysis)],
    ['graph', 'errors', 'warnings'],
  ],
])('asking for %s runs only the stages that it needs', (_, use, stages) => {
  expect(workOf(use)).toEqual(stages);
});

test('a compile that failed is known to have failed without a graph', () => {
  expect(workOf((analysis) => analysis.compiles, "fail('no')")).toEqual([]);
});
