import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { splitFactOverrides } from '../../src-shared/diff/fact-overrides';
import { catwalk } from '../support/cli';
import { temporaryFolder, temporaryHome, temporaryRepository } from '../support/workbench';

beforeEach(() => void temporaryHome());

describe('for GitHub', () => {
  const codebase = () =>
    join(
      temporaryRepository({
        'our puppet/manifests/site.pp': "\nnode 'a.example.com' { include absent }",
        'our puppet/facts/a.example.com.json': '{"kernel": "Linux"}',
        'our puppet/facts/b.example.com.json': '{"kernel": "Linux"}',
      }),
      'our puppet',
    );

  test('every SARIF result has a location, from the root of the repository', async () => {
    const { stdout } = await catwalk('check', codebase(), '--format', 'sarif');
    const at = (ruleId: string, startLine: number) => ({
      ruleId,
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: 'our%20puppet/manifests/site.pp' },
            region: { startLine },
          },
        },
      ],
    });
    const { results } = JSON.parse(stdout).runs[0] as { results: { ruleId: string }[] };
    expect(results.toSorted((a, b) => a.ruleId.localeCompare(b.ruleId))).toMatchObject([
      at('unknown-class', 2),
      at('unknown-node', 1),
    ]);
  });

  test('so has an annotation, wherever the repository is checked out', async () => {
    const { stdout } = await catwalk('check', codebase(), '--format', 'github');
    expect(stdout).toContain('::error file=our puppet/manifests/site.pp,line=2');
  });
});

describe("octocatalog-diff's options", () => {
  test.each([
    ['one=x,os.name=(string)y', ['one=x', 'os.name=(string)y']],
    ['interfaces=eth0,lo,b=1', ['interfaces=eth0,lo', 'b=1']],
    ['dn=(json)"cn=a,dc=b",c=(json)[1,2]', ['dn=(json)"cn=a,dc=b"', 'c=(json)[1,2]']],
  ])('%s holds the overrides %j', (joined, overrides) => {
    expect(splitFactOverrides(joined)).toEqual(overrides);
  });

  test('work together', async () => {
    const folder = temporaryRepository({
      'manifests/site.pp': `node 'a' { notify { "\${facts['one']}-\${facts['two']}": } }`,
    });
    const file = join(temporaryFolder(), 'diff.json');
    const words = '-f HEAD --to-fact-override one=x,two=y --no-color --output-format json --output-file';
    const { stdout, status } = await catwalk('diff', folder, ...words.split(' '), file);
    expect([stdout, status]).toEqual(['', 2]);
    expect(JSON.parse(readFileSync(file, 'utf8')).diff).toContainEqual(
      expect.objectContaining({ diff_type: '+', title: 'x-y' }),
    );
  });
});
