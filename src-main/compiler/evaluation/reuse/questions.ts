/** What a passage may find out besides variables. Each can be asked again with no harm, and loads what it did then. */
import { serialOf, type Value } from '../../../values';
import { findModuleFile, type Folder } from '../../catalog-functions/module-files';
import type { Declared } from '../../catalog/resource';
import type { PuppetFunction, RubyNote } from '../../context';
import { parseFile } from '../../loading/parse-cache';
import type { CallSite } from '../call-site';

export class Question<Found> {
  constructor(
    readonly find: (site: CallSite, name: string) => Found,
    /** All that matters of what was found, in a form that outlives the compile. Undefined if it has none. */
    readonly summarise: (found: Found) => Value | undefined,
  ) {}

  ask(site: CallSite, name: string): Found {
    const { recorder } = site.evaluator;
    return recorder ? recorder.ask(this, site, name) : this.find(site, name);
  }

  answer(site: CallSite, name: string): Value | undefined {
    return this.summarise(this.find(site, name));
  }
}

const itself = (found: Value | undefined): Value => found ?? null;
const isFound = (found: unknown): boolean => found !== undefined;

function identityOf(found: PuppetFunction | undefined): Value | undefined {
  if (!found) return null;
  return 'overloads' in found ? serialOf(found) : found.identity;
}

/** A title that Ruby takes apart makes a request, which a passage cannot. */
export const isPlainToDeclare = (type: Declared): boolean =>
  !('parseTitle' in type && type.code?.parsesTitles);

const fileIn = (folder: Folder): Question<string | undefined> =>
  new Question(({ evaluator }, name) => findModuleFile(evaluator, folder, name), itself);

export const QUESTIONS = {
  function: new Question((site, name) => site.evaluator.functions.find(name, site), identityOf),
  dataType: new Question((site, name) => site.evaluator.dataTypes.find(name, site), itself),
  class: new Question(
    (site, name) => site.evaluator.definitions.findClass(name, site.source) !== undefined,
    itself,
  ),
  nativeType: new Question((site, name) => site.evaluator.nativeTypes.find(name, site), isFound),
  /** What `name { 'title': }` would declare. A native type wins over a define. */
  declarable: new Question<Declared | undefined>(
    (site, name) =>
      site.evaluator.nativeTypes.find(name, site) ?? site.evaluator.definitions.findDefine(name, site.source),
    (found) => (found ? isPlainToDeclare(found) : null),
  ),
  resource: new Question(({ evaluator }, reference) => evaluator.catalog.findReference(reference), isFound),
  content: new Question(({ evaluator }, path) => evaluator.tree.contentId(path), itself),
  /** Origins point into the syntax tree, and the same text may have been parsed again since. */
  epp: new Question(
    ({ evaluator: { tree, dialect } }, path) => parseFile(tree, path, 'epp', dialect.grammar),
    (parsed) => (parsed ? serialOf(parsed) : null),
  ),
  files: fileIn('files'),
  templates: fileIn('templates'),
  ruby: new Question((site, note) => site.ruby.repeat(JSON.parse(note) as RubyNote, site), itself),
} as const;
