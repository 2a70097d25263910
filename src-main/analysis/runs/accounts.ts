/** "Could not find user", which is often pasted without the line that names the resource. */
import type { Related } from '../../../src-shared/diagnostic';
import { missingAccountIn, type RecordedResource, type RecordedRun } from '../../../src-shared/runs/record';
import type { Analysis } from '../analyse';
import { declaredAt } from '../explain/chain';

const ATTRIBUTES = { user: ['owner', 'user'], group: ['group', 'gid'] };

/** The run's resources, with those that cannot do without an account that it lacks. */
export function withNeedyResources(
  { resources, accountErrors }: RecordedRun,
  { graph }: Analysis,
): RecordedResource[] {
  const byRef = new Map(resources.map((resource) => [resource.ref, resource]));
  for (const { message: reason, line } of accountErrors) {
    const account = missingAccountIn(reason);
    const needy = graph.declared.filter(
      ({ isContainer, parameters }) =>
        account &&
        !isContainer &&
        ATTRIBUTES[account.type].some((name) => parameters.get(name) === account.name),
    );
    const cited = needy.filter(({ resource }) => line !== undefined && declaredAt(resource).line === line);
    for (const { ref } of cited.length > 0 ? cited : needy)
      if (!byRef.has(ref)) byRef.set(ref, { ref, failure: { reason }, changes: [], output: [] });
  }
  return [...byRef.values()];
}

/** For where no warning speaks of it, since a package might have brought the account. */
export function accountBehind(reason: string, { graph }: Analysis): Related[] {
  const wanted = missingAccountIn(reason);
  if (!wanted) return [];
  const account = graph.find(wanted.type, wanted.name);
  return account
    ? [{ ...declaredAt(account.resource), message: `${account.ref} is declared here` }]
    : [{ message: `Nothing in the catalog declares the ${wanted.type} '${wanted.name}'` }];
}
