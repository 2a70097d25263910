import type { Command, CommandGroup, CommandTable } from '../command';
import { diff, install, list, outdated, resolve } from '../modules/codebase-commands';
import { add, prune, search } from '../modules/repository-commands';

const entry = (summary: string, command: Command): CommandTable[string] => ({
  summary,
  load: async () => ({ command }),
});

export const command: CommandGroup = {
  commands: {
    install: entry('Fetch the modules that a codebase pins', install),
    list: entry("List a codebase's modules, or with no DIR all stored ones", list),
    add: entry('Store a module from an archive or a folder, or all modules in a folder', add),
    search: entry('Find modules by their name, or by a class, type or function in them', search),
    outdated: entry('Show newer releases and deprecations', outdated),
    resolve: entry('Find versions that satisfy every dependency', resolve),
    diff: entry('Show how a copy in the codebase differs from its release', diff),
    prune: entry('Remove stored modules that have not been used for a while', prune),
  },
};
