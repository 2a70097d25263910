/**
 * A description is made to be handed on, so it is warier than other answers. It also hides what the code
 * never marks as secret, if it has the name of a secret or lies in a file of them.
 */
import type { CatalogResource, Json } from '../../../../src-shared/catalog';
import { REDACTED } from '../../../../src-shared/json';
import type { Compilation } from '../../../compiler/model';
import { toJson } from '../../../values';
import { escapeRegExp } from '../../diff/values';
import { formatOf, parsedData } from '../../secrets/in-data';

const SECRET_NAME =
  /(^|::)(secrets?|private)::|(pass(word|wd|phrase)?|pw|secret|token|cred(ential)?|cookie|psk|community|salt|([\W_]|api|private|access|auth)key)s?(_hash)?$/i;
const SECRET_FILE = /(^|[\W_])(secrets?|private|passwords?|credentials|vault)[\W_]/i;
/** Shorter texts, paths and words such as `<SERVICE DEFAULT>` turn up by chance. */
const TELLING = /^[^/<][^]{5,}/;

/** The strings in `value` that stand under a secret's name, or with `isSecret` all of them. */
function textsIn(value: Json | undefined, isSecret: boolean): string[] {
  if (typeof value === 'string') return isSecret ? [value] : [];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([name, part]) => textsIn(part, isSecret || SECRET_NAME.test(name)));
}

function textsInData({ hiera, environment }: Compilation): string[] {
  return hiera.contributions.flatMap(({ key, span }) => {
    const file = span?.source.path ?? '';
    const format = formatOf(file);
    const value = format && parsedData(environment.tree, file, format)?.entries.get(key);
    return value === undefined ? [] : textsIn(toJson(value), SECRET_NAME.test(key) || SECRET_FILE.test(file));
  });
}

/** A setting such as `Ini_setting[db/password]` has its name in its title. */
const textsOfResource = ({ title, parameters = {} }: CatalogResource): string[] => [
  ...textsIn(parameters, false),
  ...textsIn(parameters.value, SECRET_NAME.test(title)),
];

export class LikelySecrets {
  private readonly pattern: RegExp | undefined;

  constructor(compilation: Compilation, resources: readonly CatalogResource[]) {
    const found = [...textsInData(compilation), ...resources.flatMap(textsOfResource)];
    const texts = [...new Set(found.map((text) => text.replace(/\s+/g, ' ').trim()))]
      .filter((text) => TELLING.test(text))
      .sort((a, b) => b.length - a.length);
    this.pattern =
      texts.length > 0 ? new RegExp([REDACTED, ...texts].map(escapeRegExp).join('|'), 'g') : undefined;
  }

  /** Whether the value of this key is hidden whole. */
  covers(key: string, file = ''): boolean {
    return SECRET_NAME.test(key) || SECRET_FILE.test(file);
  }

  /** `text` is on one line. */
  hideIn(text: string): string {
    return this.pattern ? text.replace(this.pattern, REDACTED) : text;
  }
}
