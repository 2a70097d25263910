import { existsSync } from 'node:fs';
import { failureOf } from '../../../src-shared/failure';
import { catwalkVersion } from '../../storage/installation';
import { EXIT, parseWords, usageError, type Command, type CommandGroup } from './command';
import { COMMANDS } from './command-table';
import { commandHelp, groupHelp } from './help';
import { note, print } from './output';

const SUMMARY = 'A workbench for Puppet codebases that needs no Puppet, Ruby or server';

const isHelp = (word: string | undefined): boolean => word === '--help' || word === '-h';

/** `title` is the command line so far, such as `catwalk modules`. */
async function enter(
  title: string,
  summary: string,
  command: Command | CommandGroup,
  words: string[],
): Promise<number> {
  try {
    if ('commands' in command) return await enterGroup(title, summary, command, words);
    if (!words.some(isHelp)) return await command.run(...parseWords(command, words));
    print(commandHelp(title, summary, command));
    return EXIT.fine;
  } catch (error) {
    const { code, message } = failureOf(error);
    note(`catwalk: ${message}`);
    if (code === 'usage') note(`Run '${title} --help' to see how it is used.`);
    if (code === 'internal' && process.env.CATWALK_DEBUG) note(String((error as Error).stack));
    return code === 'usage' ? EXIT.usage : EXIT.failed;
  }
}

async function enterGroup(
  title: string,
  summary: string,
  { commands }: CommandGroup,
  words: string[],
): Promise<number> {
  const [name, ...rest] = words;
  if (isHelp(name)) {
    print(groupHelp(title, summary, commands));
    return EXIT.fine;
  }
  if (name === undefined) throw usageError(`Choose one of: ${Object.keys(commands).join(', ')}.`);
  const entry = Object.hasOwn(commands, name) ? commands[name] : undefined;
  if (entry) return enter(`${title} ${name}`, entry.summary, (await entry.load()).command, rest);
  const { closest } = await import('fastest-levenshtein');
  throw usageError(`There is no command '${name}'. Did you mean '${closest(name, Object.keys(commands))}'?`);
}

/** `open` may be left out before an option or a path. */
function withCommand(words: string[]): string[] {
  const [first = '.', ...rest] = words;
  if (first === 'help') return [...rest, '--help'];
  if (isHelp(first) || Object.hasOwn(COMMANDS, first)) return words;
  const isBareWord = /^[a-z]+$/.test(first) && !existsSync(first);
  return isBareWord ? words : ['open', ...words];
}

/** Runs a command line and gives its exit status. */
export async function runCommandLine(words: string[]): Promise<number> {
  if (words[0] !== '--version') return enter('catwalk', SUMMARY, { commands: COMMANDS }, withCommand(words));
  print(catwalkVersion());
  return EXIT.fine;
}
