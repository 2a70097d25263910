/** Before it runs a command or a check, the agent makes sure that the first word is a program. */
import { isArray, type Value } from '../../values';
import type { OrderNode } from '../graph/graph';
import { programOf } from '../types/core/exec';
import { forbidsRunning } from './modes';
import { acts, isAbsent, isOn, type Outlook, textOf } from './outlook';
import { effectOf, type Prediction } from './prediction';

const SHELL_WORD =
  /^(?:\s*|[.!{]|\[\[|\(.*|\w+=.*|case|eval|exec|export|for|if|pushd|set|source|unset|until|while)$/s;
/** Other systems have programs of these names. */
const SHELL_WORDS_OF_DEBIAN = ['cd', 'command', 'type', 'ulimit', 'umask'];

/** A package may have put the file there, and its mode is then kept. */
const PACKAGED = /^\/(?:bin|etc|lib|lib64|opt|sbin|usr(?!\/local\/))\//;

interface Command {
  readonly attribute: string;
  readonly program: string;
  /** Nothing can keep it from being run. */
  readonly isCertain: boolean;
}

function commandsOf(exec: OrderNode): Command[] {
  const guards = ['creates', 'onlyif', 'unless'].filter((name) => exec.parameters.has(name));
  return ['command', 'onlyif', 'unless'].flatMap((attribute) => {
    const given =
      exec.parameters.get(attribute) ?? (attribute === 'command' ? (textOf(exec, 'name') ?? exec.title) : []);
    const commands: readonly Value[] = attribute !== 'command' && isArray(given) ? given : [given];
    const isReached = !isOn(exec, 'refreshonly') && guards.every((guard) => guard === attribute);
    return commands.flatMap((command, index) => {
      const program = programOf(command);
      return typeof program === 'string' ? { attribute, program, isCertain: isReached && index === 0 } : [];
    });
  });
}

function lackOfMode(file: OrderNode, path: string, outlook: Outlook): 'certain' | 'when-new' | undefined {
  const has = (name: string): boolean => file.parameters.has(name);
  const isPlain = !has('target') && ['file', 'present'].includes(textOf(file, 'ensure') ?? 'file');
  if (!acts(file) || isAbsent(file) || !isPlain) return undefined;
  if (has('mode')) return forbidsRunning(textOf(file, 'mode') ?? '') ? 'certain' : undefined;
  const copiesMode = has('source_permissions') || outlook.compilation.dialect.copiesSourceModes;
  const isWritten = has('content') || (has('source') && !copiesMode);
  return isWritten && !PACKAGED.test(path) ? 'when-new' : undefined;
}

function failureOf(node: OrderNode, command: Command, outlook: Outlook): Prediction | undefined {
  const { attribute, program, isCertain } = command;
  const isShellWord =
    SHELL_WORD.test(program) || (outlook.osFamily === 'debian' && SHELL_WORDS_OF_DEBIAN.includes(program));
  // With no path, the agent refuses the whole catalog.
  if (isShellWord && node.parameters.has('path')) {
    // What is set in this way is often a password.
    const word = program.replace(/=.*/s, '=…');
    return { kind: 'needs-shell', node, attribute, word, isCertain };
  }
  const file = program.startsWith('/') ? outlook.fileAt(program) : undefined;
  const lack = file && lackOfMode(file, program, outlook);
  if (!file || !lack || !outlook.runsBefore(file, node)) return undefined;
  const mayChangeMode = (other: OrderNode): boolean =>
    /\bchmod\b/.test(textOf(other, 'command') ?? other.title) &&
    outlook.runsBefore(file, other) &&
    outlook.runsBefore(other, node);
  return outlook.all('Exec').some(mayChangeMode)
    ? undefined
    : { kind: 'not-executable', node, attribute, file, isCertain: isCertain && lack === 'certain' };
}

export function unrunnableCommands(outlook: Outlook): Prediction[] {
  if (outlook.onWindows) return [];
  return outlook
    .acting('Exec')
    .filter((exec) => !exec.parameters.has('provider') || textOf(exec, 'provider') === 'posix')
    .flatMap((exec) =>
      commandsOf(exec)
        .flatMap((command) => failureOf(exec, command, outlook) ?? [])
        .sort((a, b) => Number(effectOf(b) === 'fails') - Number(effectOf(a) === 'fails'))
        .slice(0, 1),
    );
}
