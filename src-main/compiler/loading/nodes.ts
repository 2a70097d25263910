import type { NodeDefinition, NodeMatch } from '../../language/ast';
import { matchRegex, PuppetError, regexpOfLiteral, type Regex } from '../../values';
import type { Dialect } from '../dialects/dialect';
import type { Environment } from '../environment';
import { failure, relatedAt } from '../evaluation/problems';
import type { LoadedDefinition } from './loaded-definition';

export interface NodeChoice {
  readonly definition: LoadedDefinition;
  readonly captures?: readonly (string | null)[];
}

const LOOKAROUND_LETTERS: Readonly<Record<string, string>> = {
  '(': 'LP',
  '?': 'QU',
  '<': 'LT',
  '>': 'GT',
  '!': 'EX',
  '=': 'EQ',
  ')': 'RP',
};

function titleOfPattern(pattern: string, style: Dialect['regexNodeTitle']): string {
  let text = pattern.toLowerCase();
  if (style === 'prefixed-with-lookarounds' || style === 'all-lower-case') {
    text = text.replace(/\(\?[^)]*\)/g, (group) =>
      group.replace(/./g, (sign) => LOOKAROUND_LETTERS[sign] ?? sign),
    );
  }
  const word = (style === 'all-lower-case' ? text.toLowerCase() : text)
    .replace(/[^-\w:.]/g, '')
    .replace(/^\.+/, '');
  return style === 'bare' ? word : `__node_regexp__${word}`;
}

/** `a.b.c` gives `a.b.c`, `a.b` and `a`. */
export function shortenings(name: string): string[] {
  const labels = name.split('.');
  return labels.map((_, dropped) => labels.slice(0, labels.length - dropped).join('.'));
}

/** Node definitions, and the choice among them. */
export class Nodes {
  private readonly byName = new Map<string, LoadedDefinition>();
  private readonly byPattern: { pattern: Regex; definition: LoadedDefinition }[] = [];

  constructor(private readonly environment: Environment) {}

  register(
    syntax: NodeDefinition,
    moduleName: string | undefined,
    definitionNamed: (name: string) => LoadedDefinition | undefined,
  ): void {
    const parentName = syntax.parent && this.nameOf(syntax.parent);
    for (const match of syntax.matches) {
      const name = this.nameOf(match);
      const namesake = this.environment.dialect.nodesMayShareNames ? undefined : definitionNamed(name);
      const earlier =
        this.byName.get(name) ?? (namesake?.kind === 'class' && namesake.syntax ? namesake : undefined);
      if (earlier) {
        throw failure(match, 'duplicate-definition', `'${name}' is already defined as a ${earlier.kind}.`, {
          related: [
            ...relatedAt(earlier.syntax, 'First defined here'),
            ...relatedAt(syntax, 'Defined again here'),
          ],
        });
      }
      const bodies = [syntax.body];
      const definition: LoadedDefinition = {
        kind: 'node',
        name,
        moduleName,
        syntax,
        parameters: [],
        bodies,
        parentName,
      };
      this.byName.set(name, definition);
      if (match.kind === 'regex') this.byPattern.push({ pattern: regexpOfLiteral(match), definition });
    }
  }

  named(name: string): LoadedDefinition | undefined {
    return this.byName.get(name);
  }

  /** Undefined if the code defines no nodes at all. */
  choose(): NodeChoice | undefined {
    if (this.byName.size === 0) return undefined;
    for (const name of [...this.namesOfNode(), 'default']) {
      const choice = this.matching(name.toLowerCase());
      if (choice) return choice;
    }
    const { name } = this.environment.node;
    throw new PuppetError(
      'unknown-node',
      `No node definition matches '${name}', and there is no 'node default'.`,
    );
  }

  private namesOfNode(): string[] {
    const { node, dialect } = this.environment;
    if (!dialect.shortNodeNames) return [node.name];
    const { fqdn } = node.facts;
    return [...shortenings(node.name), ...(typeof fqdn === 'string' ? shortenings(fqdn) : [])];
  }

  private matching(name: string): NodeChoice | undefined {
    const exact = this.byName.get(name);
    if (exact) return { definition: exact };
    for (const { pattern, definition } of this.byPattern) {
      const match = matchRegex(pattern, name);
      if (match) return { definition, captures: match.captures };
    }
    return undefined;
  }

  private nameOf(match: NodeMatch): string {
    if (match.kind === 'regex') return titleOfPattern(match.pattern, this.environment.dialect.regexNodeTitle);
    return match.kind === 'default' ? 'default' : match.value.toLowerCase();
  }
}
