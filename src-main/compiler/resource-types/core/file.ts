import type { PuppetVersion } from '../../../../src-shared/catalog';
import { choice, flag, provider, since, type TypeSpec } from '../declare';
import { trimSlashes } from '../titles';

const STATES = ['present', 'absent', 'file', 'directory', 'link'];
const OLD_CHECKSUMS = ['md5', 'md5lite', 'sha256', 'sha256lite', 'mtime', 'ctime', 'none'];
const CHECKSUMS = [...OLD_CHECKSUMS, 'sha1', 'sha1lite', 'sha224', 'sha384', 'sha512'];

export const file = (puppet: PuppetVersion): TypeSpec => ({
  name: 'file',
  doc: 'A file, a directory or a symbolic link, with its content and permissions.',
  key: ['path'],
  attributes: {
    path: 'Where the file is. By default, the title.',
    ensure: {
      doc: 'What should be at the path. Any other value is the target of a link.',
      values: STATES,
    },
    content: 'The exact text that the file should hold.',
    source: 'A file to copy the content from. Of several, the first that exists.',
    target: 'What the link points to.',
    owner: 'The owning user, by name or number.',
    group: 'The owning group, by name or number.',
    mode: 'The permissions, in octal or symbolic form.',
    backup: 'Where replaced content is kept: a filebucket, a suffix that starts with a dot, or false.',
    checksum: choice(
      'How the agent tells whether the content differs.',
      ...(puppet < '5' ? OLD_CHECKSUMS : CHECKSUMS),
    ),
    checksum_value: since('4', 'The checksum that the content of the source is known to have.'),
    force: flag('Allow directories to be removed or replaced.'),
    ignore: 'Name patterns that recursion passes over.',
    links: choice('Whether links are copied as links or followed.', 'follow', 'manage'),
    max_files: since('6', 'The most files that recursion may reach.'),
    purge: flag('Delete what is in the directory and not managed. Needs recurse.'),
    recurse: choice(
      'Manage what is inside the directory too.',
      'true',
      'false',
      'remote',
      ...(puppet === '3' ? ['inf'] : []),
    ),
    recurselimit: 'How many levels down recursion goes.',
    replace: flag('Whether to rewrite a file that exists with other content.'),
    show_diff: flag('Whether changes to the content may be shown in logs.'),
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
    staging_location: since('6', 'A folder in which new content is written before it is moved into place.'),
    validate_cmd: 'A command that must accept the new content before it is put in place.',
    validate_replacement: 'The text in validate_cmd that stands for the file. By default, %.',
    selinux_ignore_defaults: flag("Do not take missing SELinux labels from the system's policy."),
    seluser: 'The user in the SELinux label.',
    selrole: 'The role in the SELinux label.',
    seltype: 'The type in the SELinux label.',
    selrange: 'The range in the SELinux label.',
    type: 'What kind of file is there. For auditing only.',
    ctime: "When the file's status last changed. For auditing only.",
    mtime: "When the file's content last changed. For auditing only.",
    provider: provider('posix windows'),
  },
  parseTitle: (title) => {
    if (puppet === '3') return { path: trimSlashes(title).replace(/\/$/, '') };
    return title === '' ? undefined : { path: trimSlashes(title) };
  },
});
