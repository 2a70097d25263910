/** A stored catalog has its secrets in clear, and nothing says where a value came from. Names and shapes are all there is to go by. */
import type { Json } from '../../../src-shared/catalog';
import { isObject } from '../../../src-shared/settings';
import type { ExportedResource } from '../../compiler/settings';
import { fromJson } from '../../values';
import { CONTENTS, hidesContents } from './in-source';
import { distinct, isKnownBySight, NONE, secretTextsIn, textsIn } from './texts';

const SECRET_NAME = /pass|secret|token|credential|private|salt|(^|_)(pw|psk|auth|key)s?($|_)/i;

/** In each, the group is a secret: the value of a setting, the password of an address, the body of a key. */
const SECRET_PLACES = [
  /(?:pass|secret|token|_key|psk)\w{0,20}["']?(?:[ \t]{0,40}(?:=>?|:)|[ \t])[ \t]{0,40}["']?([^\s"',;]+)/gi,
  /:\/\/[^\s:@/]{0,100}:([^\s@/]{1,200})@/g,
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----\s*([^-]*[^-\s])/g,
];

const secretsInText = (text: string): string[] =>
  SECRET_PLACES.flatMap((place) => [...text.matchAll(place)].map(([, found = '']) => found)).filter(
    isKnownBySight,
  );

/** These may hold anything, as a file, a command line or a setting does. */
export const mayEmbedSecret = (parameter: string): boolean =>
  [...CONTENTS, 'command', 'environment', 'unless', 'onlyif', 'line', 'value'].includes(parameter);

/** The texts below each name that suggests a secret, and those that stand where secrets do. */
export function secretsByName(name: string, json: Json): readonly string[] {
  if (SECRET_NAME.test(name)) return secretTextsIn(fromJson(json));
  if (typeof json === 'string') return secretsInText(json);
  if (Array.isArray(json)) return distinct(json.map((item) => secretsByName('', item)));
  return isObject(json) ? distinct(Object.entries(json).map((entry) => secretsByName(...entry))) : NONE;
}

/** By parameter, as for an export. `known` are texts that are secret elsewhere. */
export function secretsWithoutOrigins(
  { title, parameters }: Pick<ExportedResource, 'title' | 'parameters'>,
  known: readonly string[],
): ExportedResource['secrets'] {
  const entries = Object.entries({ '': title, ...parameters }).flatMap(([name, json]) => {
    const texts = textsIn(fromJson(json));
    const isHidden = CONTENTS.includes(name) && hidesContents((each) => parameters[each]);
    const repeated = known.filter((secret) => texts.some((text) => text.includes(secret)));
    const found = distinct([isHidden ? secretTextsIn(fromJson(json)) : secretsByName(name, json), repeated]);
    return found.length > 0 ? [[name, found] as const] : [];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
