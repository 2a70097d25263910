import { unknownDefinitionOf } from '../../analysis';
import type { Problem } from '../../compiler/model';
import { ModuleIndex, ModuleRepository } from '../../modules';
import type { Home } from '../../storage/home';

/** Differs when the suggestions may. */
export const storedModulesIn = (home: Home): string => new ModuleRepository(home).checksums().sort().join();

/** Where a stored module has a class, type or function that is unknown here, says so in that problem. */
export async function withModuleSuggestions(
  problems: readonly Problem[],
  home: Home,
): Promise<readonly Problem[]> {
  const repository = new ModuleRepository(home);
  if (repository.checksums().length === 0) return problems;
  return ModuleIndex.use(repository, (index) =>
    problems.map((problem) => {
      const unknown = unknownDefinitionOf(problem);
      if (!unknown) return problem;
      const [module] = index.providing(unknown.of, unknown.name.toLowerCase().replace(/^::/, ''));
      if (!module) return problem;
      const release = [module.name, module.version].filter(Boolean).join(' ');
      return { ...problem, message: `${problem.message} The stored module ${release} has it.` };
    }),
  );
}
