import { messageOf } from '../../../src-shared/failure';
import type { PinProblem } from '../../../src-shared/modules';
import { evaluatePuppetfile, type PuppetfileCall } from '../../ruby/puppetfile';
import { childOf, joinPath, leavesRoot, parentOf, type SourceTree } from '../../source';
import { isHash } from '../../values';
import { metadataOf, shortModuleName } from '../metadata';
import type { ModuleSource, Pin, Pins } from '../pin';
import { badPin, namedForge, sourceOf, type Surroundings } from './declaration';
import { lockApplies, parseLockfile } from './lockfile';
import { commaSlipIn, parsePlainPuppetfile, type Call } from './puppetfile-syntax';

function plainCall({ name, args, line }: PuppetfileCall): Call {
  const call: Call = { name, line, args: [], options: new Map() };
  for (const argument of args) {
    if (!isHash(argument)) {
      if (argument !== null) call.args.push({ text: String(argument) });
      continue;
    }
    for (const [key, value] of argument)
      if (value !== null) call.options.set(String(key), { text: String(value) });
  }
  return call;
}

function callsIn(tree: SourceTree, file: string): Call[] | PinProblem {
  const text = tree.readText(file) ?? '';
  const plain = parsePlainPuppetfile(text);
  if (plain) return plain;
  const result = evaluatePuppetfile(tree, file);
  if ('calls' in result) return result.calls.map(plainCall);
  const slip = commaSlipIn(text);
  const { line, message } = slip ?? { line: result.line, message: result.error };
  const stopsDeployment = slip !== undefined || result.failsAnywhere;
  return { file, line, message: `${file} cannot be read: ${message}`, stopsDeployment };
}

/** Gathers the pins of one Puppetfile in the order of its statements, which can change `moduledir` midway. */
class Reading implements Pins {
  readonly pins: Pin[] = [];
  readonly problems: PinProblem[] = [];
  private moduledir: string;

  constructor(
    private readonly tree: SourceTree,
    private readonly file: string,
    private readonly around: Surroundings,
  ) {
    const librarian = tree.readText(childOf(around.folder, '.librarian/puppet/config')) ?? '';
    this.moduledir = /^LIBRARIAN_PUPPET_PATH:\s*["']?([^"'\s]+)/m.exec(librarian)?.[1] ?? 'modules';
  }

  take(call: Call): void {
    const [first = ''] = call.args.map(({ text }) => text);
    try {
      if (call.name === 'moduledir') this.moduledir = first;
      else if (call.name === 'forge') this.around.forge = namedForge(first);
      else if (call.name === 'mod')
        this.add(first, sourceOf(call, this.around), call.line, call.options.get('install_path')?.text);
      else if (call.name !== 'exclusion') this.addRequirements(call.line);
    } catch (error) {
      const message = `The module '${first}' was left out: ${messageOf(error)}`;
      this.problems.push({ file: this.file, line: call.line, message });
    }
  }

  applyLockfile(): void {
    const file = `${this.file}.lock`;
    for (const locked of parseLockfile(this.tree.readText(file) ?? '', this.around.folder)) {
      const { name, source, line } = locked;
      const pin = this.pins.find((each) => each.name === name);
      if (!pin) this.pins.push({ name, source, path: this.pathOf(name), place: { file, line } });
      else if (lockApplies(locked, pin.source)) pin.source = source;
    }
  }

  private add(title: string, source: ModuleSource, line: number, installPath?: string): void {
    const name = shortModuleName(title);
    if (!/^\w+$/.test(name)) throw badPin('that is not a name for a module.');
    const earlier = this.pins.find((pin) => pin.name === name);
    if (earlier) throw badPin(`a module named ${name} is pinned on line ${earlier.place.line} already.`);
    this.pins.push({ name, source, path: this.pathOf(name, installPath), place: { file: this.file, line } });
  }

  /** Librarian-puppet's `metadata` statement. */
  private addRequirements(line: number): void {
    for (const { slug, range } of metadataOf(this.tree, this.around.folder).requirements) {
      if (this.pins.some(({ name }) => name === shortModuleName(slug))) continue;
      this.add(slug, { kind: 'forge', slug, version: range, forge: this.around.forge }, line);
    }
  }

  /** A folder of the server, such as /etc/puppet/modules, stands for the folder of that name here. */
  private pathOf(name: string, directory = this.moduledir): string {
    const normal = joinPath(directory);
    return joinPath(
      this.around.folder,
      leavesRoot(normal) ? normal.replace(/^.*\/|^\.\.$/, '') : normal,
      name,
    );
  }
}

export function readPuppetfile(tree: SourceTree, file: string, controlBranch: () => string | null): Pins {
  const calls = callsIn(tree, file);
  if (!Array.isArray(calls)) return { pins: [], problems: [calls] };
  const reading = new Reading(tree, file, { folder: parentOf(file), forge: undefined, controlBranch });
  for (const call of calls) reading.take(call);
  reading.applyLockfile();
  return { pins: reading.pins, problems: reading.problems };
}

export const puppetfileIn = (folder: string): string => childOf(folder, 'Puppetfile');
