import type { PuppetVersion } from '../../../../src-shared/catalog';
import { isHash, isNumeric, type Value } from '../../../values/value';
import { absolutePath, type Check, matching, notEmpty, wholeNumber } from '../checks';
import { checked, choice, flag, provider, since, type TypeSpec, yesOrNo } from '../declare';
import type { Instance } from '../instance';
import { isAgentDefault } from '../metaparameters';
import { ancestorsOf, cleanPath, isAbsolutePath, trimSlashes } from '../paths';
import type { AgentError, AutomaticRelationship } from '../resource-type';

const STATES = ['present', 'absent', 'file', 'directory', 'link'];
const OLD_CHECKSUMS = ['md5', 'md5lite', 'sha256', 'sha256lite', 'mtime', 'ctime', 'none'];
const CHECKSUMS = [...OLD_CHECKSUMS, 'sha1', 'sha1lite', 'sha224', 'sha384', 'sha512'];
const MODE = /^(?:0?[0-7]{1,4}|[ugoa]*[-=+][-=+rstwxXugo]*(?:,[ugoa]*[-=+][-=+rstwxXugo]*)*)$/m;

function checkMode(value: Value, puppet: PuppetVersion): string | undefined {
  if (typeof value !== 'string' && puppet !== '3') return "must be a string, such as '0644'";
  const text = typeof value === 'bigint' ? value.toString(8) : String(value);
  return MODE.test(text) ? undefined : "is neither octal, like '0644', nor symbolic, like 'u=rw,go=r'";
}

const checkSource =
  (schemes: readonly string[]): Check =>
  (value, file) => {
    if (typeof value !== 'string') return 'must be a string';
    if (isAbsolutePath(value, file.onWindows)) return undefined;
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
  return ensure === undefined || ensure === 'false' || STATES.includes(ensure) ? undefined : 'ensure';
}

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

export const file = (puppet: PuppetVersion): TypeSpec => ({
  name: 'file',
  doc: 'A file, a directory or a symbolic link, with its content and permissions.',
  key: ['path'],
  attributes: {
    path: checked('Where the file is. By default, the title.', absolutePath),
    ensure: {
      doc: 'What should be at the path. Any other value is the target of a link.',
      values: STATES,
      check: notEmpty,
    },
    content: checked('The exact text that the file should hold.', (value) =>
      isNumeric(value) || isHash(value) || value === true ? 'must be a string' : undefined,
    ),
    source: checked(
      'A file to copy the content from. Of several, the first that exists.',
      checkSource(puppet === '3' ? ['puppet', 'file'] : ['puppet', 'file', 'http', 'https']),
    ),
    target: 'What the link points to.',
    owner: 'The owning user, by name or number.',
    group: checked('The owning group, by name or number.', (value) =>
      value === '' || value === false ? 'is no group name' : undefined,
    ),
    mode: checked('The permissions, in octal or symbolic form.', (value) => checkMode(value, puppet)),
    backup: 'Where replaced content is kept: a filebucket, a suffix that starts with a dot, or false.',
    checksum: choice(
      'How the agent tells whether the content differs.',
      ...(puppet === '3' ? OLD_CHECKSUMS : CHECKSUMS),
    ),
    checksum_value: since('7', 'The checksum that the content of the source is known to have.'),
    force: yesOrNo('Allow directories to be removed or replaced.'),
    ignore: 'Name patterns that recursion passes over.',
    links: choice('Whether links are copied as links or followed.', 'follow', 'manage'),
    max_files: since(
      '7',
      checked(
        'The most files that recursion may reach.',
        matching(/^(\d+|-1)$/, 'must be a whole number or -1'),
      ),
    ),
    purge: yesOrNo('Delete what is in the directory and not managed. Needs recurse.'),
    recurse: choice(
      'Manage what is inside the directory too.',
      'true',
      'false',
      'remote',
      ...(puppet === '3' ? ['inf'] : []),
    ),
    recurselimit: checked('How many levels down recursion goes.', wholeNumber),
    replace: yesOrNo('Whether to rewrite a file that exists with other content.'),
    show_diff: yesOrNo('Whether changes to the content may be shown in logs.'),
    source_permissions: choice(
      'Whether owner and mode are copied from the source.',
      'use',
      'use_when_creating',
      'ignore',
    ),
    sourceselect: choice(
      'Whether recursion copies from the first source that exists, or from all.',
      'first',
      'all',
    ),
    staging_location: since(
      '7',
      checked('A folder in which new content is written before it is moved into place.', absolutePath),
    ),
    validate_cmd: 'A command that must accept the new content before it is put in place.',
    validate_replacement: 'The text in validate_cmd that stands for the file. By default, %.',
    selinux_ignore_defaults: flag("Do not take missing SELinux labels from the system's policy."),
    seluser: 'The user in the SELinux label.',
    selrole: 'The role in the SELinux label.',
    seltype: 'The type in the SELinux label.',
    selrange: 'The range in the SELinux label.',
    type: checked('What kind of file is there. For auditing only.', () => 'cannot be set; use ensure'),
    ctime: checked("When the file's status last changed. For auditing only.", () => 'cannot be set'),
    mtime: checked("When the file's content last changed. For auditing only.", () => 'cannot be set'),
    provider: provider('posix windows'),
  },
  parseTitle: (title) => {
    if (puppet === '3') return { path: trimSlashes(title).replace(/\/$/, '') };
    return title === '' ? undefined : { path: trimSlashes(title) };
  },
  mungedKey: (resource) => [pathOf(resource) ?? null],
  validate,
  automatic,
});
