/** One trial compile, and all that the search learns from it. */
import { isEmptyCatalog } from '../../../src-shared/basis';
import { groupBy, uniqueBy } from '../../../src-shared/collections';
import { hieraStubKey, type MadeUp } from '../../../src-shared/settings';
import type { Analysis } from '../../analysis';
import { blameOfBranches, CodeIndex } from '../../analysis/lacks';
import { isInCatalog, type Compilation, type Problem } from '../../compiler/model';
import { lineOf } from '../../language';
import { entriesFor, mainManifests, PLATFORMS, type Discovery } from '../../project';
import { baseName } from '../../source';
import { compileTarget } from '../compile/compile-target';
import { discoveryOf } from '../compile/discovery-of';
import { statusOfTarget } from '../compile/status';
import type { Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import { givingRole, guessesAgainst } from './error-guesses';
import { evidenceOf } from './evidence';
import type { Obstacle, Trial } from './guess';
import { isSystemFact, platformsOtherThanAt } from './platforms';
import { refusalsOf } from './refusals';
import { skipsOf } from './skipped-functions';
import { candidateRoles, likelyPlatforms } from './starts';
import { guessesFor, type Attempt } from './suspect-guesses';
import { isUntenable } from './untenable';

/** More than these are seldom independent of the first ones. */
const MAX_OBSTACLES = 60;

function idOf(error: Problem): string {
  const { file, line, column } = error.place;
  const subject =
    error.code === 'hiera-not-found' ? error.keys[0] : 'parameter' in error ? error.parameter : undefined;
  return [error.code, file, line, column, 'name' in error ? error.name : subject].join(' ');
}

function obstaclesOf(attempt: Attempt, discovery: Discovery, isEmpty: boolean): Obstacle[] {
  const { problems, history } = attempt.code.compilation;
  if (isEmpty) {
    const guesses = guessesFor(attempt, blameOfBranches(attempt.code, history.branches.slice(-10)));
    const last = history.branches.at(-1)?.node;
    const id = `empty ${last ? `${last.source.path} ${lineOf(last)}` : ''}`;
    return [
      {
        id,
        count: 1,
        isInSite: true,
        guesses: [...guesses.slice(0, 3), ...(missesItsRole(attempt) ? givingRole(attempt) : [])],
      },
    ];
  }
  const site = mainManifests(discovery.tree, discovery.layout);
  const errors = groupBy(
    problems.filter(({ severity }) => severity === 'error'),
    idOf,
  );
  return [...errors].map(([id, [error, ...more]], rank) => ({
    id,
    count: more.length + 1,
    isInSite: site.includes(error.place.file ?? ''),
    guesses: rank < MAX_OBSTACLES ? guessesAgainst(attempt, error) : [],
  }));
}

/** Where roles and profiles tell systems apart. */
function otherPlatformsOf({ code, platform }: Attempt, { ownership }: Analysis): Trial['otherPlatforms'] {
  if (!platform) return [];
  const found = code.compilation.history.branches.flatMap((branch) => {
    const { source } = branch.node;
    const isSite = ownership.isSiteCode(source.path) || /\/manifests\/(role|profile)s?\//.test(source.path);
    if (!isSite || branch.node.kind === 'selector') return [];
    if (!blameOfBranches(code, [branch]).suspects.some(({ name }) => isSystemFact(name))) return [];
    const others = platformsOtherThanAt(branch, platform, 'named').filter(
      ({ family }) => family !== platform.family,
    );
    return uniqueBy(others, ({ family }) => family).map(({ id, family }) => ({
      platform: id,
      branch: `${source.path}:${lineOf(branch.node)} ${family}`,
    }));
  });
  return uniqueBy(found, ({ branch }) => branch);
}

function askedBy({ hiera, unknowns, readSet }: Compilation): string[] {
  const functions = [...readSet.files.keys()].filter((path) => /\/functions\/[^/]+\.rb$/.test(path));
  return [
    ...[...hiera.askedKeys].map(hieraStubKey),
    ...unknowns.filter(({ kind }) => kind === 'made-up').map(({ key }) => key),
    ...functions.map((path) => baseName(path).replace(/\.rb$/, '()')),
  ];
}

/** A guess may lead round an error by leading round the role. */
const missesItsRole = ({ roleClasses, code }: Attempt): boolean =>
  roleClasses.length > 0 &&
  !roleClasses.some((name) => code.compilation.find('Class', name.replace(/^::/, '')));

/** Where machines have roles, one that gets no class has only what the main manifests give to all. */
const isUnclassified = (discovery: Discovery, { code, name }: Attempt): boolean =>
  discovery.nodes().some((node) => node.name === name && node.origin === 'hiera') &&
  !code.compilation.resources.some(({ definition }) => definition?.kind === 'class' && definition.syntax) &&
  discovery.roles().samples().length > 0;

/** Compiles a node once with some guesses, and says what else might be tried. */
export async function tryNode(target: Target & { madeUp: MadeUp }, context: TaskContext): Promise<Trial> {
  const { node: name, madeUp } = target;
  const { analysis } = await compileTarget(target, context, { keep: false });
  const { compilation } = analysis;
  const discovery = await discoveryOf(target, context);
  const evidence = evidenceOf(discovery, context);
  const { factsSource, isPlatformOpen } = discovery.target(name, madeUp);
  const roleClass = discovery.roleClassOf(name);
  const preset = PLATFORMS.find(({ id }) => id === factsSource);
  const attempt: Attempt = {
    name,
    roleClasses: discovery.classesOfRole(name),
    role: roleClass && discovery.roles().roleOf(roleClass),
    code: new CodeIndex(compilation),
    evidence,
    guessed: entriesFor(madeUp.nodes, name),
    hasSavedFacts: !isPlatformOpen && !preset,
    platform: isPlatformOpen ? preset : undefined,
    likelyPlatforms: likelyPlatforms(evidence.tests(), name),
  };
  const resources = compilation.resources.filter(isInCatalog);
  const found = await statusOfTarget(target, analysis, context);
  // A guess makes a node incomplete, which must not pass for progress while it has nothing.
  const isEmpty =
    analysis.compiles &&
    (isEmptyCatalog(resources) || missesItsRole(attempt) || isUnclassified(discovery, attempt));
  const status = isEmpty && (attempt.roleClasses.length > 0 || !discovery.mayBeEmpty(name)) ? 'empty' : found;
  const roles = new Set(candidateRoles(discovery));
  // The guesses must not be masked, since made-up secrets are among them. `guessAt` keeps real ones out.
  const obstacles = [
    ...obstaclesOf(attempt, discovery, status === 'empty'),
    ...(analysis.compiles ? refusalsOf(attempt, analysis) : []),
  ];
  const shown = context.masking.apply({ ids: obstacles.map(({ id }) => id) });
  return {
    status,
    resources: resources.length,
    isRefused: analysis.problems.some(({ severity }) => severity === 'error'),
    isBare: isEmpty && status !== 'empty',
    obstacles: obstacles.map((obstacle, at) => ({
      ...obstacle,
      id: shown.ids[at] ?? '',
      guesses: obstacle.guesses.filter((guess) => !isUntenable(attempt, guess)),
    })),
    skips: skipsOf(attempt),
    roles: compilation.classes.filter((each) => roles.has(each)),
    asked: askedBy(compilation),
    platform: factsSource,
    otherPlatforms: roleClass !== undefined && analysis.compiles ? otherPlatformsOf(attempt, analysis) : [],
  };
}
