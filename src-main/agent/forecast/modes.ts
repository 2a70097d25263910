/** A file's mode, as the agent reads it when it comes to set it. */
import { acts, isAbsent, type Outlook, textOf } from './outlook';
import type { Prediction } from './prediction';

/** The agent's first check lets `X` pass after any operator, and its arithmetic only after `+`. */
const MISPLACED_X = /[-=][^-=+,]*X/;

/** `u=rwX` as `u=rw+X`, which is what it means to chmod. Undefined where there is no such spelling. */
export function respeltMode(mode: string): string | undefined {
  const respelt = mode.replace(/=[^-=+,]*X[^-=+,]*/g, (part) => `${part.replaceAll('X', '')}+X`);
  return MISPLACED_X.test(respelt) ? undefined : respelt;
}

/** Whether nobody may run a file with this mode, whatever mode it had before. */
export function forbidsRunning(mode: string): boolean {
  if (/^\d+$/.test(mode)) return /^[0-7]?[0246]{3}$/.test(mode);
  const mayRun = new Set('ugo');
  for (const clause of mode.split(',')) {
    const [who = '', ...actions] = clause.split(/(?=[-=+])/);
    const isForAll = /^[-=+]|a/.test(who);
    for (const action of /^[-=+]/.test(who) ? [who, ...actions] : actions)
      for (const each of isForAll ? 'ugo' : who) {
        if (action.startsWith('=') || /^-.*x/.test(action)) mayRun.delete(each);
        if (/^[=+].*[xXugo]/.test(action)) mayRun.add(each);
      }
  }
  return mayRun.size === 0;
}

export function* refusedModes(outlook: Outlook): Iterable<Prediction> {
  for (const node of outlook.all('File')) {
    if (!MISPLACED_X.test(textOf(node, 'mode') ?? '') || !acts(node) || isAbsent(node)) continue;
    const ensure = textOf(node, 'ensure');
    // A link's mode is left alone, and so is that of a file which is not there and is not made.
    if (node.parameters.has('target') || !['file', 'directory', 'present', undefined].includes(ensure))
      continue;
    const isCertain = ensure !== undefined || node.parameters.has('content') || node.parameters.has('source');
    yield { kind: 'refused-mode', node, attribute: 'mode', isCertain };
  }
}
