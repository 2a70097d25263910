import { identityOf, type Value } from '../../values';
import type { VariableAccess } from '../context';
import type { Binding, Origin, Resource } from '../model';
import type { CallSite } from './call-site';
import { handedOn } from './operations';
import { ModuleSkip } from './problems';
import { chainFrom, type Scope } from './scope';
import {
  assignVariable,
  findInTemplate,
  findVariable,
  reportUnset,
  variableExists,
  visibleBindings,
  wasLost,
} from './variables';

/** What functions, Hiera and Ruby may do with the variables of the scope that calls them. */
export class CallVariables implements VariableAccess {
  constructor(private readonly site: CallSite) {}

  get(name: string): Value | undefined {
    return this.find(name)?.value;
  }

  find(name: string): Binding | undefined {
    const { evaluator, scope, span } = this.site;
    return findVariable(evaluator, scope, name, span);
  }

  require(name: string): Value {
    const { evaluator, scope, span } = this.site;
    const value = this.get(name);
    return value === undefined ? reportUnset(evaluator, scope, name, span) : value;
  }

  skipIfLost(name: string): void {
    const { evaluator, scope } = this.site;
    // Ruby often asks for another class's variable just to see whether that class is there.
    if (wasLost(evaluator, scope, name) === true && !this.visibleNamed(name)) throw new ModuleSkip();
  }

  exists(name: string): boolean {
    const { evaluator, scope, span } = this.site;
    return variableExists(evaluator, scope, name, span);
  }

  set(name: string, value: Value): void {
    const { evaluator, scope, span, argumentInputs } = this.site.unrecorded();
    assignVariable(evaluator, scope, name, value, span, [...argumentInputs, ...handedOn(evaluator, value)]);
  }

  unset(name: string): void {
    this.site.unrecorded().scope.innermost.delete(name);
  }

  visible(): Binding[] {
    const { scope, dialect } = this.site.unrecorded();
    return [...visibleBindings(scope, dialect.bareNamesInTemplates).values()];
  }

  visibleNamed(name: string): Binding | undefined {
    const { evaluator, scope, span } = this.site;
    return findInTemplate(evaluator, scope, name, span);
  }

  inReach(): Binding[] {
    const tables = [...scopesInReach(this.site.unrecorded())].flatMap((scope) => [...tablesOf(scope)]);
    return tables.flatMap((table) => [...table.values()]);
  }

  rebind(change: (binding: Binding) => Binding | undefined): void {
    const { catalog, clock } = this.site.evaluator;
    for (const scope of scopesInReach(this.site.unrecorded())) {
      for (const table of tablesOf(scope)) {
        for (const binding of table.values()) {
          const changed = !clock.isAside(binding) && change(binding);
          if (!changed) continue;
          if (table === scope.variables) changeParameter(scope, binding, changed, catalog.resources);
          table.set(binding.name, changed);
        }
      }
    }
  }

  revise(change: (value: Value) => Value, causes: readonly Origin[]): void {
    for (const { parameters } of this.site.unrecorded().evaluator.catalog.resources) {
      for (const [name, parameter] of parameters) {
        const value = change(parameter.value);
        if (value === parameter.value) continue;
        parameters.set(name, { ...parameter, value, inputs: [...new Set([...parameter.inputs, ...causes])] });
      }
    }
  }
}

const scopesInReach = ({ scope, evaluator }: CallSite): Set<Scope> =>
  new Set([...chainFrom(scope), ...evaluator.classScopes.values()]);

function* tablesOf({ frame: innermost, variables }: Scope): Generator<Map<string, Binding>> {
  for (let frame = innermost; frame; frame = frame.outer) yield frame.variables;
  yield variables;
}

/**
 * A resource that was given the value has a copy. But a class or define shares its parameters with its
 * variables, and with the other titles of its declaration.
 */
function changeParameter(
  { resource }: Scope,
  before: Binding,
  { name, value, inputs }: Binding,
  resources: readonly Resource[],
): void {
  const parameter = resource.parameters.get(name);
  if (!parameter || identityOf(parameter.value) !== identityOf(before.value)) return;
  const changed = { ...parameter, value, inputs };
  for (const { parameters } of [resource, ...resources])
    if (parameters.get(name) === parameter) parameters.set(name, changed);
}
