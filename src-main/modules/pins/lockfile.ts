import { joinPath } from '../../source';
import { shortModuleName, slugOf } from '../metadata';
import type { ModuleSource } from '../pin';
import { satisfies } from '../versions';
import { namedForge } from './declaration';

export interface Locked {
  name: string;
  source: ModuleSource;
  /** For a module from git, the ref that the commit was found under. */
  ref: string | undefined;
  line: number;
}

function lockedSource(
  section: string,
  fields: Map<string, string>,
  title: string,
  version: string,
  folder: string,
): ModuleSource | undefined {
  const [remote = '', sha, slug] = [fields.get('remote'), fields.get('sha'), slugOf(title)];
  if (section === 'FORGE' && slug) return { kind: 'forge', slug, version, forge: namedForge(remote) };
  if (section === 'PATH') return { kind: 'local', folder: joinPath(folder, remote) };
  if (section !== 'GIT' || !sha) return undefined;
  return { kind: 'git', url: remote, refKind: 'commit', refs: [sha], folder: fields.get('path') };
}

/** Librarian-puppet's `Puppetfile.lock`, which lists dependencies as well. */
export function parseLockfile(text: string, folder: string): Locked[] {
  const locked: Locked[] = [];
  let section = '';
  const fields = new Map<string, string>();
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    if (/^[A-Z]/.test(line)) {
      section = line.trim();
      fields.clear();
    }
    const [, key, value = ''] = /^ {2}(\w+): (.*)$/.exec(line) ?? [];
    if (key) fields.set(key, value.trim());
    const [, title, version = ''] = /^ {4}([\w/-]+) \((.*)\)/.exec(line) ?? [];
    const source = title && lockedSource(section, fields, title, version, folder);
    if (source)
      locked.push({ name: shortModuleName(title), source, ref: fields.get('ref'), line: index + 1 });
  }
  return locked;
}

/** A lock is out of date once the Puppetfile asks for something else. */
export function lockApplies({ source: locked, ref }: Locked, asked: ModuleSource): boolean {
  if (asked.kind === 'git' && locked.kind === 'git') {
    return asked.url === locked.url && (asked.refs[0] === 'HEAD' || asked.refs[0] === ref);
  }
  if (asked.kind !== 'forge' || locked.kind !== 'forge' || asked.slug !== locked.slug) return false;
  return (
    asked.version === undefined ||
    asked.version === 'latest' ||
    satisfies(locked.version ?? '', asked.version)
  );
}
