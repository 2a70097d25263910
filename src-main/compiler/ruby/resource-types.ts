import { Fields } from '../../ruby/wire/fields';
import { rubyToS } from '../../values/text';
import { isHash, type Value } from '../../values/value';
import type { CallContext } from '../context';
import type { Attribute, ResourceType } from '../resource-types';
import type { ModuleAgent } from './agent';
import type { Bridge } from './bridge';

/** Undefined if the file does not define a type of that name. */
export function loadResourceType(
  bridge: Bridge,
  agent: ModuleAgent,
  context: CallContext,
  name: string,
  file: string,
): ResourceType | undefined {
  const path = bridge.files.serverPath(file);

  const parseInRuby = (title: string): ReadonlyMap<string, Value> | undefined =>
    bridge.request(
      { context, blame: 'ruby', forType: true },
      ['parse-title', name, path, title],
      (implied) =>
        isHash(implied) ? new Map(implied.entries().map(([key, value]) => [rubyToS(key), value])) : undefined,
    );

  const describe = (fields: Fields): ResourceType => {
    const doc = tidy(fields.string());
    const attributes = new Map(
      fields
        .records()
        .map(readAttribute)
        .map((each) => [each.name, each]),
    );
    const keyAttributes = fields.strings();
    const [isomorphic, hasOwnPatterns, refreshable] = [fields.flag(), fields.flag(), fields.flag()];
    const parseTitle = hasOwnPatterns
      ? parseInRuby
      : (title: string) => new Map([[keyAttributes[0] ?? 'name', title]]);
    agent.register(name, { refreshable, context });
    return { name, doc, origin: 'module', attributes, keyAttributes, isomorphic, parseTitle, agent };
  };

  return bridge.request({ context, blame: 'ruby', forType: true }, ['describe-type', name, path], (result) =>
    result === null ? undefined : describe(Fields.of(result)),
  );
}

function readAttribute(fields: Fields): Attribute {
  const attribute = { name: fields.string(), doc: tidy(fields.string()) };
  const values = fields.strings();
  return values.length > 0 ? { ...attribute, values } : attribute;
}

/** A type's documentation is indented as its Ruby source is. */
const tidy = (doc: string): string => doc.trim().replace(/^[ \t]+/gm, '');
