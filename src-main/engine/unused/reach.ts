import type { Analysis } from '../../analysis';
import { isInCatalog } from '../../compiler/model';
import { flatten } from '../../hiera';
import { joinPath } from '../../source';
import { isHash, type Value } from '../../values';
import { answerKey, type Reach } from './reach-sets';

export function reachOf({ compilation, ownership }: Analysis): Reach {
  const { resources, readSet, environment, hiera, settings } = compilation;
  const filesRead = [...readSet.files].flatMap(([path, id]) => (id === null ? [] : path));
  const { askedKeys, contributions } = hiera;
  const values = resources
    .filter((each) => isInCatalog(each) || each.exported)
    .flatMap(({ parameters }) => [...parameters.values()]);
  const served = values
    .flatMap(({ value }) => stringsIn(value))
    .flatMap((text) => {
      const [, name = '', rest = ''] = /^puppet:\/\/[^/]*\/(?:modules\/)?([^/]+)\/?(.*)/.exec(text) ?? [];
      const module = name ? environment.modules.find(name) : undefined;
      return module ? joinPath(module.path, 'files', rest) : [];
    });
  const modules = [...filesRead, ...served].flatMap((file) => environment.modules.owning(file) ?? []);
  const own = modules.filter(
    (module) => module.name === settings.rootModule?.name || ownership.isOwnModule(module),
  );
  return {
    ownModules: new Set(own.map(({ path }) => path)),
    definitions: new Set(
      resources.flatMap(({ definition }) =>
        definition && definition.kind !== 'node' ? definition.name : [],
      ),
    ),
    filesRead: new Set(filesRead),
    served: new Set(served),
    askedKeys: new Set(askedKeys),
    answers: new Set(
      contributions.flatMap(({ key, span }) => (span ? answerKey(span.source.path, key) : [])),
    ),
  };
}

const stringsIn = (value: Value): string[] =>
  flatten(value).flatMap((item) =>
    typeof item === 'string' ? item : isHash(item) ? stringsIn(item.values()) : [],
  );
