import { isHash, isNumeric, type Value } from '../../../values';
import { isAgentDefault } from '../../catalog';
import { absolutePath, type Check, matching, notEmpty, wholeNumber, yesOrNo } from '../checks';
import { ancestorsOf, cleanPath, isAbsolutePath } from '../file-paths';
import type { Instance } from '../instance';
import type { TypeRules } from '../rules';
import type { AgentError, AutomaticRelationship } from '../view';

const MODE = /^(?:0?[0-7]{1,4}|[ugoa]*[-=+][-=+rstwxXugo]*(?:,[ugoa]*[-=+][-=+rstwxXugo]*)*)$/m;

function checkMode(value: Value, { puppet }: Instance): string | undefined {
  if (typeof value !== 'string' && puppet !== '3') return "must be a string, such as '0644'";
  const text = typeof value === 'bigint' ? value.toString(8) : String(value);
  return MODE.test(text) ? undefined : "is neither octal, like '0644', nor symbolic, like 'u=rw,go=r'";
}

const checkSource: Check = (value, file) => {
  if (typeof value !== 'string') return 'must be a string';
  if (isAbsolutePath(value, file.onWindows)) return undefined;
  const schemes = file.puppet === '3' ? ['puppet', 'file'] : ['puppet', 'file', 'http', 'https'];
  const scheme = /^([a-z][a-z\d+.-]*):\//i.exec(value)?.[1]?.toLowerCase();
  return scheme && schemes.includes(scheme)
    ? undefined
    : `must be an absolute path or a URL that starts with ${schemes.map((each) => `${each}://`).join(', ')}`;
};

function pathOf(file: Instance): string | undefined {
  const path = file.text('path');
  return path && isAbsolutePath(path, file.onWindows) ? cleanPath(path, file.onWindows) : path;
}

/** An `ensure` that is none of the known words is taken for the target of a link. */
function targetAttribute(file: Instance): string | undefined {
  if (file.has('target')) return 'target';
  const ensure = file.text('ensure');
  return ensure === undefined || ensure === 'false' || file.wordsOf('ensure').includes(ensure)
    ? undefined
    : 'ensure';
}

const DIGEST_LENGTHS: Readonly<Record<string, number>> = {
  md5: 32,
  sha1: 40,
  sha224: 56,
  sha256: 64,
  sha384: 96,
  sha512: 128,
};

function* validate(file: Instance): Iterable<AgentError> {
  const isSet = (attribute: string): boolean => file.has(attribute) && file.get(attribute) !== false;
  const hasSource = file.has('source');
  const creators = [isSet('content') && 'content', hasSource && 'source', targetAttribute(file) && 'target'];
  const given = creators.filter((name) => typeof name === 'string');
  if (given.length > 1) {
    const message = `You cannot specify more than one of content, source and target, and it has ${given.join(' and ')}`;
    yield { message, attribute: given[1] };
  }
  if (file.text('recurse') === 'remote' && !hasSource) {
    yield { message: 'recurse => remote needs a source', attribute: 'recurse' };
  }
  const checksum = file.text('checksum') ?? '';
  if (checksum === 'none' && hasSource) {
    yield { message: 'checksum => none cannot go with a source', attribute: 'checksum' };
  }
  if (['none', 'ctime', 'mtime'].includes(checksum) && isSet('content')) {
    yield { message: `checksum => ${checksum} cannot go with content`, attribute: 'checksum' };
  }
  const [digest, length] = [file.text('checksum_value'), DIGEST_LENGTHS[checksum]];
  if (digest !== undefined && length && !(digest.length === length && /^\p{AHex}+$/u.test(digest))) {
    yield {
      message: `checksum_value is not the ${length} hexadecimal digits of ${checksum}`,
      attribute: 'checksum_value',
    };
  }
  const bucket = file.text('backup');
  const namesBucket = bucket !== undefined && !/^(\.|true$|false$)/.test(bucket);
  if (namesBucket && !isAgentDefault('Filebucket', bucket) && !file.catalog.find('filebucket', bucket)) {
    yield {
      message: `backup names the filebucket '${bucket}', which is not in the catalog`,
      attribute: 'backup',
    };
  }
}

function* automatic(file: Instance): Iterable<AutomaticRelationship> {
  const parent = ancestorsOf(pathOf(file) ?? '').find((path) => file.catalog.find('file', path));
  if (parent)
    yield {
      kind: 'require',
      type: 'file',
      name: parent,
      reason: 'it is the nearest managed folder above the file',
    };
  const target = targetAttribute(file);
  if (target) yield* file.requires('file', target, "it is the link's target").slice(0, 1);
  const firstByName = (found: AutomaticRelationship[]): AutomaticRelationship[] =>
    found.slice(0, 1).filter(({ name }) => !/^\d+$/.test(name));
  yield* firstByName(file.requires('user', 'owner', "it is the file's owner"));
  yield* firstByName(file.requires('group', 'group', "it is the file's group"));
}

export const file: TypeRules = {
  checks: {
    path: absolutePath,
    ensure: notEmpty,
    content: (value) =>
      isNumeric(value) || isHash(value) || value === true ? 'must be a string' : undefined,
    source: checkSource,
    target: notEmpty,
    group: (value) => (value === '' || value === false ? 'is no group name' : undefined),
    mode: checkMode,
    force: yesOrNo,
    max_files: matching(/^(\d+|-1)$/, 'must be a whole number or -1'),
    purge: yesOrNo,
    recurselimit: wholeNumber,
    replace: yesOrNo,
    show_diff: yesOrNo,
    staging_location: absolutePath,
    type: () => 'cannot be set; use ensure',
    ctime: () => 'cannot be set',
    mtime: () => 'cannot be set',
  },
  textLists: ['source'],
  mungedKey: (resource) => [pathOf(resource) ?? null],
  validate,
  automatic,
};
