import { isArray, type Value } from '../../../values';
import { absolutePath, matching } from '../checks';
import { isAbsolutePath } from '../file-paths';
import type { Instance } from '../instance';
import { always, type TypeRules } from '../rules';
import type { AgentError, AutomaticRelationship } from '../view';

const CHECKS = ['onlyif', 'unless'];

/** Each command is a line of text or a list of arguments. Only a check may hold several. */
function commandsOf(exec: Instance, attribute: string): readonly Value[] {
  const value = exec.get(attribute);
  if (value === undefined) return [];
  return isArray(value) && CHECKS.includes(attribute) ? value : [value];
}

export function programOf(command: Value): Value | undefined {
  if (isArray(command)) return command[0];
  if (typeof command !== 'string') return undefined;
  const quoted = /^"([^"]+)"|^'([^']+)'/m.exec(command);
  return quoted ? (quoted[1] ?? quoted[2]) : command.split(' ')[0];
}

function* validate(exec: Instance): Iterable<AgentError> {
  const command = exec.get('command');
  if (command !== undefined && typeof command !== 'string' && (exec.puppet < '6' || !isArray(command))) {
    yield { message: 'command must be a string', attribute: 'command' };
  }
  if (isArray(exec.get('cwd') ?? null)) yield { message: 'cwd must be one path', attribute: 'cwd' };
  if (exec.onWindows && exec.has('user'))
    yield { message: 'user cannot be set on Windows', attribute: 'user' };
  // Other providers hand the command to a shell, which finds the program by itself.
  const searchesPath = ['posix', 'windows'].includes(exec.text('provider') ?? 'posix');
  if (!searchesPath) return;
  for (const attribute of CHECKS) {
    if (commandsOf(exec, attribute).includes(true))
      yield { message: `${attribute} must be a command, not a Boolean`, attribute };
  }
  if (exec.has('path')) return;
  for (const attribute of ['command', 'refresh', ...CHECKS]) {
    for (const program of commandsOf(exec, attribute).map(programOf)) {
      if (typeof program !== 'string' || isAbsolutePath(program, exec.onWindows)) continue;
      const message = `${exec.show(attribute, program)} is not qualified and no path was specified: give its full path, or set path`;
      yield { message, attribute, needsPath: true };
    }
  }
}

function* automatic(exec: Instance): Iterable<AutomaticRelationship> {
  const leadingPath = exec.onWindows ? /^([a-zA-Z]:[\\/]\S+)/gm : /^(\/\S+)/gm;
  function* programs(attribute: string, pattern: RegExp, reason: string): Iterable<AutomaticRelationship> {
    for (const command of commandsOf(exec, attribute)) {
      const text = isArray(command) ? command[0] : command;
      if (typeof text !== 'string') continue;
      for (const [, name = ''] of text.matchAll(pattern))
        yield { kind: 'require', type: 'file', name, reason, attribute };
    }
  }
  yield* exec.requires('file', 'cwd', "it is the command's working directory");
  for (const pattern of [leadingPath, /^"([^"]+)"/gm])
    yield* programs('command', pattern, 'it is the program that the command runs');
  for (const check of CHECKS) yield* programs(check, leadingPath, `it is the program that ${check} runs`);
  yield* exec
    .requires('user', 'user', 'the command runs as that user')
    .filter(({ name }) => !/^\d+$/.test(name));
}

export const exec: TypeRules = {
  checks: {
    creates: absolutePath,
    cwd: absolutePath,
    environment: matching(/\w=/, 'must have the form NAME=value'),
    umask: (value) =>
      typeof value === 'string' && /^0?[0-7]{1,4}$/.test(value)
        ? undefined
        : "must be an octal string, such as '0022'",
    timeout: matching(/^\s*[-+]?\.?\d[\d_.eE+-]*\s*$/, 'must be a number'),
    tries: matching(/^0*[1-9]\d*$/, 'must be a whole number, 1 or more'),
    try_sleep: matching(/^[\d.]+$/, 'must be a number, 0 or more'),
  },
  textLists: ['environment', 'path', ...CHECKS],
  refreshable: always,
  validate,
  automatic,
};
