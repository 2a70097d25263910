/** What the main manifests give away about the machines that they were written for. */
import type { Grammar } from '../../language/grammar';
import { parseManifest } from '../../language/parse';
import type { SourceFile } from '../../language/span';
import { sampleNameFor } from '../discovery/sample-name';

export interface MachineHints {
  /** Three octets of the first network that the code knows, where it tells sites apart by address. */
  readonly network?: string;
  /** Whether the code always sets this at top scope, which fails on a machine that has a fact of that name. */
  readonly setsVariable?: (name: string) => boolean;
}

const ADDRESS_TEST = /(?:ipaddress\w*|\[['"]ip['"])['"\]}]*\s*(?:\??\s*\{|=~)\s*\/(\^?\d+\\\.[^/\n]*)\//;

export function machineHints(manifests: readonly SourceFile[], grammar: Grammar): MachineHints {
  // Only a file that seems to set a fact's name is worth parsing.
  const setters = new Map(
    manifests.flatMap((source) =>
      [...source.text.matchAll(/^\$(\w+)\s*=/gm)].map(([, name]) => [name, source] as const),
    ),
  );
  const answers = new Map<string, boolean>();
  return {
    network: manifests.flatMap(({ text }) => networkIn(text) ?? [])[0],
    setsVariable(name) {
      const source = setters.get(name);
      if (source && !answers.has(name)) answers.set(name, setsAtTop(source, grammar, name));
      return answers.get(name) ?? false;
    },
  };
}

function networkIn(text: string): string | undefined {
  const pattern = ADDRESS_TEST.exec(text)?.[1];
  const sample = pattern === undefined ? undefined : sampleNameFor(pattern);
  const octets = /^(?:\d{1,3}(?:\.|$)){1,3}/.exec(sample ?? '')?.[0].match(/\d+/g);
  return octets ? [...octets, '0', '0'].slice(0, 3).join('.') : undefined;
}

const setsAtTop = (source: SourceFile, grammar: Grammar, name: string): boolean =>
  parseManifest(source, grammar).program.body.statements.some(
    (each) => each.kind === 'assignment' && each.target.kind === 'variable' && each.target.name === name,
  );
