import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { analyse } from '../../src-main/analysis';
import { IDLE_HOST, sandboxOf } from '../../src-main/ruby/sandbox/sandbox';
import type { Host, Session } from '../../src-main/ruby/sandbox/session';
import { Caches } from '../../src-main/source/caches';
import { OutOfWork, WorkMeter } from '../../src-main/values/work';
import { compileFiles, resourcesOf } from '../support/compile';

/** The value of a line of Ruby. */
const run = (session: Session, code: string) =>
  (session.request(['puppetfile', '/Puppetfile', `mod((${code}))`]) as string[][][])[0][1][0];

function opener() {
  const sandbox = sandboxOf(new Caches());
  return (host: Partial<Host> = {}) => sandbox.open({ ...IDLE_HOST, isRepeatable: () => true, ...host });
}

const add = (word: string) => `($seen ||= +'') << '${word}'`;
const ASK = `($seen ||= +'') << Catwalk::Host.ask('word')`;

describe('a session that goes as an earlier one did', () => {
  test('needs no interpreter, until it differs, and then has all the state so far', () => {
    const open = opener();
    const first = open();
    expect(['a', 'b', 'c'].map((word) => run(first, add(word)))).toEqual(['a', 'ab', 'abc']);
    const second = open();
    expect(['a', 'b'].map((word) => run(second, add(word)))).toEqual(['a', 'ab']);
    expect(second.isReplaying).toBe(true);
    expect(run(second, add('x'))).toBe('abx');
    expect(second.isReplaying).toBe(false);
    expect(run(first, add('d'))).toBe('abcd');
  });

  test('has each question answered anew, and once', () => {
    const open = opener();
    const results = ['ab', 'ab', 'ax', 'xb'].map((letters) => {
      const answers = [...letters];
      const session = open({ answer: () => answers.shift() ?? 'too many' });
      return [run(session, `${ASK}; ${ASK}`), session.isReplaying];
    });
    expect(results).toEqual([
      ['ab', false],
      ['ab', true],
      ['ax', false],
      ['xb', false],
    ]);
  });

  test('lets CRuby take over where an answer now needs Ruby itself', () => {
    const open = opener();
    expect(run(open({ answer: () => 'a' }), ASK)).toBe('a');
    const session: Session = open({ answer: () => run(session, add('n')).toUpperCase() });
    expect(run(session, ASK)).toBe('nN');
  });

  describe('and can be started over', () => {
    /** Answers with a request of its own, for each letter. */
    function nesting(open: ReturnType<typeof opener>, letters: string, onStranded = () => {}) {
      const answers = [...letters];
      const answer = () => run(session, add(answers.shift() ?? '?')).length.toString();
      const session: Session = open({ answer, isRepeatable: () => false, onStranded });
      return session;
    }

    test('is replayed through answers that make requests, and catches up through them', () => {
      const open = opener();
      expect(run(nesting(open, 'ab'), `${ASK}; ${ASK}`)).toBe('a1b3');
      const session = nesting(open, 'ab');
      expect([run(session, `${ASK}; ${ASK}`), session.isReplaying]).toEqual(['a1b3', true]);
      expect(run(session, add('x'))).toBe('a1b3x');
    });

    test('takes over after a request inside an answer, if only the answer differs', () => {
      const open = opener();
      const results = ['x', 'y'].map((word) => {
        const session: Session = open({ answer: () => run(session, add('n')) + word, onStranded: () => {} });
        return run(session, ASK);
      });
      expect(results).toEqual(['nnx', 'nny']);
    });

    test('gives up once where such a request differs, and later goes to CRuby in time', () => {
      const open = opener();
      const onStranded = vi.fn();
      run(nesting(open, 'a'), ASK);
      expect(() => run(nesting(open, 'b', onStranded), ASK)).toThrow();
      expect(['b', 'c'].map((word) => run(nesting(open, word, onStranded), ASK))).toEqual(['b1', 'c1']);
      expect(onStranded).toHaveBeenCalledOnce();
    });
  });

  test('sees its own clock, chance and files', () => {
    const open = opener();
    const code = `[File.exist?('/a'), Time.now.to_i, rand(2**30)]`;
    const at = (number: number) => {
      const files = { ...IDLE_HOST.files, kind: () => (number > 1 ? ('file' as const) : undefined) };
      return run(open({ now: () => 1000 * number, seed: () => number, files }), code);
    };
    const seen = [1, 2, 3].map(at);
    expect(seen.map(([exists, time]) => `${exists} ${time}`)).toEqual(['false 1', 'true 2', 'true 3']);
    expect(new Set(seen.map(([, , drawn]) => drawn)).size).toBe(3);
  });

  test('is replayed past a file and the clock only while they are the same', () => {
    const open = opener();
    const results = ['a1', 'a1', 'b1', 'a2'].map(([text, time]) => {
      const files = { ...IDLE_HOST.files, kind: () => 'file' as const, readBytes: () => Buffer.from(text!) };
      const session = open({ files, now: () => 1000 * Number(time) });
      return [run(session, `File.read('/a') + Time.now.to_i.to_s`), session.isReplaying];
    });
    expect(results).toEqual([
      ['a1', false],
      ['a1', true],
      ['b1', false],
      ['a2', false],
    ]);
  });

  test('is charged once for the step that CRuby does again', () => {
    const open = opener();
    const [first, second] = [1, 2].map(() => {
      const work = new WorkMeter(25);
      const counted = vi.spyOn(work, 'countRuby');
      run(
        open({ work, answer: () => 'a', isRepeatable: () => false }),
        `200_000.times { [1].first }; ${ASK}`,
      );
      return counted.mock.calls.reduce((sum, [seconds]) => sum + seconds, 0);
    });
    expect(second! / first!).toBeCloseTo(1, 1);
  });

  test('asks for a file once, however many reads it takes', () => {
    const readBytes = vi.fn(() => Buffer.from('line\n'.repeat(100_000)));
    const session = opener()({ files: { ...IDLE_HOST.files, kind: () => 'file', readBytes } });
    expect(run(session, `File.foreach('/a').count`)).toBe(100_000n);
    expect(readBytes).toHaveBeenCalledOnce();
  });

  test('is charged for the same work', () => {
    const open = opener();
    const code = '600_000.times { [1].first }';
    expect(run(open(), code)).toBe(600_000n);
    expect(() => run(open({ work: new WorkMeter(0.001) }), code)).toThrow(OutOfWork);
  });

  test.each([
    ['memory', `$seen = +'a'`, (word: string) => add(word)],
    ['a temporary file', `File.write('/tmp/a', 'a')`, (word: string) => `File.read('/tmp/a') + '${word}'`],
  ])('starts from a snapshot where many part ways, and still has its %s', (_, start, end) => {
    const open = opener();
    const results = [...'123456'].map((word) => {
      const session = open();
      run(session, `600_000.times { [1].first }; ${start}`);
      return run(session, end(word));
    });
    expect(results).toEqual(['a1', 'a2', 'a3', 'a4', 'a5', 'a6']);
  });

  test.each([1, 200])('never sees what another wrote into %i MB of zeros', (size) => {
    const open = opener();
    const results = [...'1234'].map((byte) => {
      const session = open();
      run(session, `600_000.times { [1].first }; $zeros = "\\0" * ${size}_000_000; 1`);
      return run(session, `$zeros.getbyte(500_000).tap { $zeros.setbyte(500_000, ${byte}) }`);
    });
    expect(results).toEqual([0n, 0n, 0n, 0n]);
  });

  test('collects the same garbage when it catches up, whatever ran in between', () => {
    const open = opener();
    const churn = (depth: number) =>
      `def deep(n) = n.zero? ? Array.new(50) { 'x' * 30 } : [1].map { deep(n - 1) }
      200.times { |i| deep(i % ${depth}).to_json }; GC.start; GC.stat(:heap_live_slots)`;
    const session = open();
    run(session, churn(5));
    for (const depth of [2n, 7n, 9n]) {
      run(open(), churn(Number(depth)));
      expect(run(session, `${depth}`)).toBe(depth);
    }
  });
});

test('a type that remembers its resources gives the same verdicts in any order of nodes', () => {
  const type = `
    Puppet::Type.newtype(:seat) do
      taken = []
      newparam(:name)
      newparam(:number) do
        validate do |number|
          raise "#{Facter.value(:kernel)}: #{number} is among #{taken}" if taken.include?(number)
          taken << number
        end
      end
    end`;
  const analysisOf = ([kernel, numbers]: [string, number[]], caches: Caches) => {
    const manifest = numbers.map((number, index) => `seat { 's${index}': number => ${number} }`).join('\n');
    const files = { 'manifests/site.pp': manifest, 'modules/m/lib/puppet/type/seat.rb': type };
    return analyse(compileFiles(files, { facts: { kernel }, caches }));
  };
  const expected = ([kernel, numbers]: [string, number[]]) =>
    numbers.flatMap((number, index) => {
      const taken = [...new Set(numbers.slice(0, index))];
      return taken.includes(number) ? `${kernel}: ${number} is among [${taken.join(', ')}]` : [];
    });
  const node = fc.tuple(fc.constantFrom('Linux', 'AIX'), fc.array(fc.nat(2), { minLength: 1, maxLength: 4 }));
  const caches = new Caches();
  const property = fc.property(fc.array(node, { minLength: 1, maxLength: 3 }), (nodes) => {
    // All are compiled before any is checked, as both sides of a diff are.
    const analyses = nodes.map((each) => analysisOf(each, caches));
    const messages = analyses.map(({ errors }) => errors.map(({ diagnostic }) => diagnostic.message));
    expect(messages).toEqual(
      nodes.map((each) => expected(each).map((text) => expect.stringContaining(text))),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test('a lambda that Ruby calls declares its resources once, however its own Ruby differs between nodes', () => {
  const files = {
    'manifests/site.pp': `twice() |$n| { notify { "a\${n}": } notify { counted("\${kernel}\${n}"): } }`,
    'modules/m/lib/puppet/functions/twice.rb':
      'Puppet::Functions.create_function(:twice) { def twice = [1, 2].each { |n| yield n } }',
    'modules/m/lib/puppet/functions/counted.rb':
      'Puppet::Functions.create_function(:counted) { def counted(text) = "#{text} #{$calls = ($calls || 0) + 1}" }',
  };
  for (const kernel of ['Linux', 'Linux', 'AIX', 'AIX', 'Linux']) {
    const titles = ['a1', `${kernel}1 1`, 'a2', `${kernel}2 2`];
    expect(Object.keys(resourcesOf(files, { facts: { kernel } }))).toEqual(
      titles.map((title) => `Notify[${title}]`),
    );
  }
});
