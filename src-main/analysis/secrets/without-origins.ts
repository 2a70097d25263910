/** A stored catalog has its secrets in clear, and nothing says where a value came from. Names and shapes are all there is to go by. */
import type { Json } from '../../../src-shared/catalog';
import { isObject } from '../../../src-shared/settings';
import type { ExportedResource, NodeInput } from '../../compiler/settings';
import { fromJson } from '../../values';
import { CONTENTS, hidesContents } from './in-source';
import { distinct, isKnownBySight, NONE, secretTextsIn, textsIn } from './texts';

const SECRET_NAME = /pass|secret|token|credential|private|salt|(^|_)(pw|psk|auth|key)s?($|_)/i;

/** Parts of names that only look as if they were about a secret. */
const HARMLESS = /passenger|pub(lic)?[-_]?keys?|private(?=[-_]?(ip|dns|addr|net))/gi;

/** Narrower than the above, for where a wrong guess would spoil a message. */
export const namesPassword = (name: string): boolean =>
  /(pass(word|wd|phrase)?|(^|_)pwd?|secret|token|(api|private|secret)_?key)(_hash)?$/i.test(name);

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
  if (SECRET_NAME.test(name.replace(HARMLESS, ''))) return secretTextsIn(fromJson(json));
  if (typeof json === 'string') return secretsInText(json);
  if (Array.isArray(json)) return distinct(json.map((item) => secretsByName('', item)));
  return isObject(json) ? distinct(Object.entries(json).map((entry) => secretsByName(...entry))) : NONE;
}

/** The keys in the core fact `ssh` are the public ones. */
export const secretsInFact = (name: string, json: Json): readonly string[] =>
  name === 'ssh' ? NONE : secretsByName(name, json);

export interface NodeSecrets {
  /** With those in the trusted data, which PuppetDB files among the facts. */
  readonly inFacts: readonly string[];
  /** By the name of each top-scope variable that has any. */
  readonly byVariable: ReadonlyMap<string, readonly string[]>;
}

/** In what a live site's snapshot gave the node. */
export function importedSecretsOf(node: NodeInput): NodeSecrets {
  const facts = node.hasImportedFacts ? Object.entries({ ...node.facts, trusted: node.trusted ?? {} }) : [];
  const ofFacts = facts.map(([name, json]) => [name, secretsInFact(name, json)] as const);
  const inFacts = distinct(ofFacts.map(([, texts]) => texts));
  const given = (node.importedParameters ?? []).map(
    (name) => [name, secretsByName(name, node.parameters?.[name] ?? null)] as const,
  );
  const all = [...ofFacts, ['facts', inFacts] as const, ...given];
  return { inFacts, byVariable: new Map(all.filter(([, texts]) => texts.length > 0)) };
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
