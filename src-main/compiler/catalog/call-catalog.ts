import type { Ref } from '../../../src-shared/diagnostic';
import { ClassType, rubyToS, type PuppetHash, type Value } from '../../values';
import type { CatalogAccess } from '../context';
import type { CallSite } from '../evaluation/call-site';
import type { Assignment, Resource } from '../model';
import { assignmentOf } from './attributes';
import { includeClasses } from './classes';
import { declareBatch } from './declarations';
import { flatten, parseReference } from './references';
import { QUESTIONS } from '../evaluation/reuse/questions';

/** What functions and Ruby may read in the catalog and add to it. */
export class CallCatalog implements CatalogAccess {
  constructor(private readonly site: CallSite) {}

  get resources(): readonly Resource[] {
    return this.site.evaluator.unrecorded().catalog.resources;
  }

  get classes(): readonly string[] {
    return this.site.evaluator.unrecorded().catalog.classes;
  }

  get tags(): ReadonlySet<string> {
    return this.site.evaluator.unrecorded().catalog.tags;
  }

  find(type: string, title: string): Resource | undefined {
    const { catalog } = this.site.evaluator.unrecorded();
    // No reference in a manifest finds the main class, but Ruby knows it by this name.
    return type === 'Class' && title === 'main' ? catalog.mainClass : catalog.find(type, title);
  }

  isDeclared(ref: Ref): boolean {
    const { evaluator, span, scope } = this.site;
    evaluator.recorder?.beforeLookingFor(parseReference(ref)?.type ?? '');
    if (QUESTIONS.resource.ask(this.site, ref)) return true;
    evaluator.history.failedGuards.push({ ref, span, container: scope.resource });
    return false;
  }

  isContainerTagged(tag: string): boolean {
    return this.site.unrecorded().scope.resource.isTagged(tag);
  }

  includeClasses(form: 'include' | 'contain' | 'require', names: readonly string[]): Value {
    const { evaluator, scope, span, argumentInputs: inputs } = this.site.unrecorded();
    const classes = includeClasses(evaluator, scope, names, { form, span, inputs });
    const references = classes.map(({ title }) => new ClassType(title));
    if (form === 'contain')
      for (const member of classes) evaluator.catalog.contain(scope.resource, member, 'contain', span);
    if (form === 'require') this.addRequirements(references);
    return references;
  }

  createResources(type: string, titles: readonly Value[], attributes: readonly Assignment[]): void {
    const { evaluator, scope, span, source, argumentInputs: inputs } = this.site;
    declareBatch(evaluator, scope, {
      typeName: type.replace(/^@@?/, ''),
      form: type.startsWith('@@') ? 'exported' : type.startsWith('@') ? 'virtual' : 'regular',
      titles,
      assignments: attributes,
      declaration: {
        form: 'create_resources',
        span,
        container: scope.resource,
        source,
        inputs,
        guard: evaluator.guard,
      },
    });
  }

  attributesFrom(hash: PuppetHash): Assignment[] {
    const { evaluator, span, source, argumentInputs: inputs } = this.site;
    const origin = { cause: 'declaration', source, span, inputs, guard: evaluator.guard } as const;
    return hash.entries().map(([name, value]) => assignmentOf(rubyToS(name), value, origin));
  }

  realize(references: readonly Ref[]): void {
    const { evaluator, scope, span } = this.site.unrecorded();
    evaluator.collectors.realize(references, scope, span);
  }

  /** Appends to the container's `require` parameter. */
  private addRequirements(own: Value): void {
    const { evaluator, scope, span, source, argumentInputs: inputs } = this.site;
    const previous = scope.resource.parameters.get('require');
    const value = flatten([previous?.value ?? null, own]).filter((reference) => reference !== null);
    const origin = { source, span, inputs, guard: evaluator.guard };
    scope.resource.set(
      assignmentOf('require', value, { cause: 'require-function', own, appends: true, previous, ...origin }),
    );
  }
}
