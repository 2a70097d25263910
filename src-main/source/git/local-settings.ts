import type { LineEndSettings, ObjectFormat } from './conversion';
import { runGitSync, type GitOptions } from './run-git';

/** How one clone is configured, by itself, its user and its system. */
export interface LocalSettings extends LineEndSettings {
  hasLinks: boolean;
  hasModes: boolean;
  objectFormat: ObjectFormat;
  /** It left out objects, which git would fetch when they are first read. */
  isPartial: boolean;
}

const KEYS =
  '^(core\\.(autocrlf|eol|symlinks|filemode)|extensions\\.(objectformat|partialclone)|remote\\..*\\.promisor)$';

const isTrue = (value: string): boolean => !/^(|false|no|off|0)$/.test(value);

export function localSettingsOf(repository: string, options?: GitOptions): LocalSettings {
  const { stdout } = runGitSync(repository, ['config', '-z', '--get-regexp', KEYS], options);
  const entries = stdout.toString().toLowerCase().split('\0');
  // The last of a key wins, and one without a value is true.
  const values = new Map(
    entries.map((entry) => entry.split('\n')).map(([key = '', value = 'true']) => [key, value]),
  );
  const autocrlf = values.get('core.autocrlf') ?? 'false';
  const eol = values.get('core.eol');
  const eolIsCrlf = eol === 'crlf' || (eol !== 'lf' && process.platform === 'win32');
  return {
    detectsText: isTrue(autocrlf),
    prefersCrlf: isTrue(autocrlf) ? autocrlf !== 'input' : eolIsCrlf,
    hasLinks: isTrue(values.get('core.symlinks') ?? 'true'),
    hasModes: isTrue(values.get('core.filemode') ?? 'true'),
    objectFormat: values.get('extensions.objectformat') === 'sha256' ? 'sha256' : 'sha1',
    isPartial: [...values].some(([key, value]) => /\.(promisor|partialclone)$/.test(key) && isTrue(value)),
  };
}
