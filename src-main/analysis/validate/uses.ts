/** The places where code names something that must exist. A name that is computed is no such place. */
import type { NameUser } from '../../compiler';
import type * as Syntax from '../../language/ast';
import { walk, type Span, type SyntaxNode } from '../../language';
import { callOf, type NamedCall } from '../editor/mentions/calls';
import { flattened } from '../editor/mentions/plain-text';
import { type Guards, guardsOf } from './guards';

export interface Name {
  readonly text: string;
  readonly span: Span;
}

interface Declared {
  readonly name: Name;
  readonly attributes: readonly Name[];
}

type Wanted =
  | ({ readonly kind: 'class'; readonly parentOf?: string } & Declared)
  | ({ readonly kind: 'resource-type' } & Declared)
  /** Of a default, an override or a collector. Its type is a use of its own. */
  | ({ readonly kind: 'attributes' } & Declared)
  | { readonly kind: 'data-type'; readonly name: Name }
  /** A `method` is called as `$value.name(…)`, and a `bare-method` with no arguments or lambda. */
  | { readonly kind: 'function'; readonly name: Name; readonly form: 'plain' | 'method' | 'bare-method' }
  /** One of these must exist. */
  | {
      readonly kind: 'file';
      readonly folder: 'files' | 'templates';
      readonly name: Name;
      readonly others: readonly Name[];
    }
  | { readonly kind: 'epp'; readonly name: Name; readonly given: Syntax.Expression | undefined };

export type Use = Wanted & { readonly user: NameUser; readonly guards: () => Guards };

const RELATIONSHIPS = new Set(['require', 'before', 'notify', 'subscribe']);

/** `moduleName` is what `$module_name` holds, if that is known. */
export function forEachUse(
  program: Syntax.Program,
  moduleName: string | undefined,
  visit: (use: Use) => void,
): void {
  const reader = new Reader(moduleName);
  walk(program, (node, ancestors) => {
    for (const wanted of reader.wantedBy(node)) {
      const user = [...ancestors, node].findLast((each) => each.kind === 'class' || each.kind === 'define');
      visit({ ...wanted, user, guards: () => guardsOf(node, ancestors) });
    }
    // The members of these may name one another, by names that exist nowhere else.
    return !(node.kind === 'access' && node.target.kind === 'type-name' && node.target.name === 'TypeSet');
  });
}

const attributeNames = (operations: readonly Syntax.AttributeOperation[]): Name[] =>
  operations.flatMap((each) => (each.kind === 'attribute' ? { text: each.name.text, span: each.name } : []));

class Reader {
  constructor(private readonly moduleName: string | undefined) {}

  wantedBy(node: SyntaxNode): Wanted[] {
    switch (node.kind) {
      case 'class': {
        const name = node.parent && { text: node.parent.text, span: node.parent };
        return name ? [{ kind: 'class', name, attributes: [], parentOf: node.name }] : [];
      }
      case 'type-name':
        return [{ kind: 'data-type', name: { text: node.name, span: node } }];
      case 'resource':
        return this.declaredBy(node);
      case 'resource-defaults':
      case 'collector':
        return this.amended(node.type, node.attributes);
      case 'resource-override':
        return node.target.kind === 'access' ? this.amended(node.target.target, node.attributes) : [];
      case 'relationship':
        return this.classesIn([node.left, node.right]);
      case 'attribute':
        return RELATIONSHIPS.has(node.name.text) ? this.classesIn([node.value]) : [];
      default: {
        const call = callOf(node);
        if (!call) return [];
        const isMethod = node.kind === 'method-call';
        const form = !isMethod ? 'plain' : node.args.length > 0 || node.lambda ? 'method' : 'bare-method';
        return [
          { kind: 'function', name: { text: call.name.text, span: call.name }, form },
          ...this.namedIn(call),
        ];
      }
    }
  }

  private declaredBy({ type, bodies }: Syntax.ResourceDeclaration): Wanted[] {
    if (type.kind !== 'word')
      return this.amended(
        type,
        bodies.flatMap(({ attributes }) => attributes),
      );
    if (type.value !== 'class') {
      const attributes = bodies.flatMap((body) => attributeNames(body.attributes));
      return [{ kind: 'resource-type', name: { text: type.value, span: type }, attributes }];
    }
    return bodies.flatMap(({ title, attributes }) =>
      this.names([title]).map((name): Wanted => ({
        kind: 'class',
        name,
        attributes: attributeNames(attributes),
      })),
    );
  }

  private amended(type: Syntax.Expression, operations: readonly Syntax.AttributeOperation[]): Wanted[] {
    if (type.kind !== 'type-name' || operations.length === 0) return [];
    return [
      { kind: 'attributes', name: { text: type.name, span: type }, attributes: attributeNames(operations) },
    ];
  }

  /** Those in `Class['a']`. */
  private classesIn(nodes: readonly Syntax.Expression[]): Wanted[] {
    const titles = flattened(nodes).flatMap((node) =>
      node.kind === 'access' && node.target.kind === 'type-name' && node.target.name === 'Class'
        ? node.keys
        : [],
    );
    return this.names(titles)
      .filter(({ text }) => text.toLowerCase() !== 'main')
      .map((name) => ({ kind: 'class', name, attributes: [] }));
  }

  private namedIn({ name: called, args }: NamedCall): Wanted[] {
    switch (called.text) {
      case 'include':
      case 'contain':
      case 'require':
        return this.names(args).map((name) => ({ kind: 'class', name, attributes: [] }));
      case 'create_resources':
      case 'ensure_resource':
      case 'ensure_resources':
        return this.names(args.slice(0, 1))
          .map(({ text, span }) => ({ text: text.replace(/^@@?/, ''), span }))
          .filter(({ text }) => text.toLowerCase() !== 'class')
          .map((name) => ({ kind: 'resource-type', name, attributes: [] }));
      case 'template':
        return this.names(args).map((name) => ({ kind: 'file', folder: 'templates', name, others: [] }));
      case 'epp':
        return this.names(args.slice(0, 1)).map((name) => ({ kind: 'epp', name, given: args[1] }));
      case 'file':
      case 'binary_file': {
        const [name, ...others] = this.names(args);
        const isAllWritten = others.length + 1 === flattened(args).length;
        return name && isAllWritten ? [{ kind: 'file', folder: 'files', name, others }] : [];
      }
      default:
        return [];
    }
  }

  private names(nodes: readonly Syntax.Expression[]): Name[] {
    return flattened(nodes).flatMap((span) => {
      const text = this.textOf(span);
      return text ? { text, span } : [];
    });
  }

  private textOf(node: Syntax.Expression): string | undefined {
    if (node.kind === 'string' || node.kind === 'word') return node.value;
    if (node.kind === 'variable') return node.name === 'module_name' ? this.moduleName : undefined;
    if (node.kind !== 'interpolation') return undefined;
    const parts = node.parts.map((part) => this.textOf(part));
    return parts.includes(undefined) ? undefined : parts.join('');
  }
}
