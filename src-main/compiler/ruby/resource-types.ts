import { remembered } from '../../../src-shared/collections';
import { Fields } from '../../ruby/sandbox';
import { isHash, rubyToS, type Value } from '../../values';
import type { CallContext } from '../context';
import type { Attribute, ResourceType, TypeCode, TypeInterpreter } from '../resource-types';
import type { Bridge } from './bridge';
import { CODE_OF } from './failures';

export const typeInterpreter = (bridge: Bridge): TypeInterpreter => ({
  afterCompile: (requests) => bridge.afterCompile(requests),
  locate: ({ reason, frame }) => ({ code: CODE_OF[reason], place: frame && bridge.files.placeOf(frame) }),
});

/** Undefined if the file does not define a type of that name. */
export function loadResourceType(
  bridge: Bridge,
  interpreter: TypeInterpreter,
  context: CallContext,
  name: string,
  file: string,
): ResourceType | undefined {
  const path = bridge.files.serverPath(file);

  const parseInRuby = (title: string): ReadonlyMap<string, Value> | undefined =>
    bridge.request({ context, blame: 'ruby' }, ['parse-title', name, path, title], (implied) =>
      isHash(implied) ? new Map(implied.entries().map(([key, value]) => [rubyToS(key), value])) : undefined,
    );

  const description = bridge.request({ context, blame: 'ruby' }, ['describe-type', name, path], (result) =>
    result === null ? undefined : readDescription(Fields.of(result)),
  );
  if (!description) return undefined;
  const { hasOwnPatterns, refreshable, ...described } = description;
  const parseTitle = hasOwnPatterns
    ? remembered(parseInRuby)
    : (title: string) => new Map<string, Value>().set(described.keyAttributes[0] ?? 'name', title);
  const code: TypeCode = {
    refreshable,
    parsesTitles: hasOwnPatterns,
    interpreter,
    request: ({ message, answers, doubts }, read) =>
      bridge.request({ context, answers, doubts }, message, read),
    isNative: (type) => context.code.hasNativeType(type),
  };
  return { ...described, name, origin: 'module', parseTitle, code };
}

interface Description extends Pick<ResourceType, 'doc' | 'attributes' | 'keyAttributes' | 'isomorphic'> {
  readonly hasOwnPatterns: boolean;
  readonly refreshable: boolean;
}

function readDescription(fields: Fields): Description {
  return {
    doc: tidy(fields.string()),
    attributes: new Map(
      fields
        .records()
        .map(readAttribute)
        .map((each) => [each.name, each]),
    ),
    keyAttributes: fields.strings(),
    isomorphic: fields.flag(),
    hasOwnPatterns: fields.flag(),
    refreshable: fields.flag(),
  };
}

function readAttribute(fields: Fields): Attribute {
  const attribute = { name: fields.string(), doc: tidy(fields.string()) };
  const values = fields.strings();
  return values.length > 0 ? { ...attribute, values } : attribute;
}

/** A type's documentation is indented as its Ruby source is. */
const tidy = (doc: string): string => doc.trim().replace(/^[ \t]+/gm, '');
