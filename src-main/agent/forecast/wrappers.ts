/** A wrapper that was turned into text, where the value inside was meant. */
import { Deferred, isArray, isHash, Sensitive, type Value } from '../../values';
import type { OrderNode } from '../graph/graph';
import { isAbsent, type Outlook, textOf } from './outlook';
import type { Prediction, PredictionOf } from './prediction';

type Wrapper = PredictionOf<'wrapper-as-text'>['wrapper'];

const SIGNS =
  /(Sensitive) \[value redacted\]|(Deferred)\(\{['"]name['"] =>|(ENC)\[(?:\w+,)?[A-Za-z\d+/=\s]{24,}\]/;

function wrapperIn(value: Value): Wrapper | undefined {
  if (typeof value === 'string') return SIGNS.exec(value)?.slice(1).find(Boolean) as Wrapper | undefined;
  if (value instanceof Sensitive) return wrapperIn(value.value);
  if (value instanceof Deferred) {
    // The function may be there to decrypt it.
    const wrapper = wrapperIn(value.args);
    return wrapper === 'ENC' ? undefined : wrapper;
  }
  return isArray(value) || isHash(value) ? [...value.values()].map(wrapperIn).find(Boolean) : undefined;
}

/** Data for another Hiera is meant to stay encrypted. */
const isEncryptedData = (node: OrderNode): boolean =>
  /\.eyaml$|\/hiera[^/]*\/.*\.yaml$/.test(textOf(node, 'path') ?? textOf(node, 'target') ?? node.title);

export function* wrappersAsText({ graph }: Outlook): Iterable<Prediction> {
  for (const node of graph.declared) {
    if (node.isContainer || node.type === 'Notify' || isAbsent(node)) continue;
    const isOwnCommand = node.type === 'Exec' && !node.parameters.has('command');
    const values = isOwnCommand ? new Map(node.parameters).set('command', node.title) : node.parameters;
    for (const [attribute, value] of values) {
      const wrapper = wrapperIn(value);
      if (wrapper && !(wrapper === 'ENC' && isEncryptedData(node)))
        yield { kind: 'wrapper-as-text', node, attribute, wrapper };
    }
  }
}
