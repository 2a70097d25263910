import { isHash, isType, newObject, PuppetHash, unaliased, type Type, type Value } from '../../values';
import type { Block, CallContext } from '../context';
import { builtin, contextual, contextualWithBlock } from './declare';

function annotationsOf({ annotations }: CallContext, value: Value): PuppetHash {
  const byType = annotations.get(value) ?? new PuppetHash();
  annotations.set(value, byType);
  return byType;
}

/** Anything but a hash of attributes clears the annotation. */
function attach(context: CallContext, type: Type, value: Value, attributes: Value): Value {
  const plain = unaliased(type);
  const annotation = plain.kind === 'Object' && isHash(attributes) ? newObject(plain, [attributes]) : null;
  annotationsOf(context, value).set(type, annotation);
  return annotation;
}

function read(context: CallContext, block: Block | undefined, type: Type, value: Value): Value {
  return annotationsOf(context, value).get(type) ?? attach(context, type, value, block?.call([]) ?? null);
}

function attachAll(context: CallContext, _pcore: Type, value: Value, annotations: PuppetHash): Value {
  for (const [type, attributes] of annotations) {
    if (isType(type) && !annotationsOf(context, value).get(type)) attach(context, type, value, attributes);
  }
  return value;
}

export const ANNOTATE = builtin('annotate', 'Reads, sets or clears an object that is attached to a value.', [
  contextualWithBlock('(Type[Annotation] $type, Any $value, &block(0)?) >> Optional[Annotation]', read),
  contextual(
    '(Type[Annotation] $type, Any $value, Variant[Enum[clear], Hash] $attributes) >> Optional[Annotation]',
    attach,
  ),
  contextual('(Type[Pcore] $type, Any $value, Hash[Type[Annotation], Hash] $annotations) >> Any', attachAll),
]);
