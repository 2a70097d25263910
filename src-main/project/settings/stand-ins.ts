/** Puts together the stubs of one compile, from the settings and from the files that they name. */
import type { Json } from '../../../src-shared/catalog';
import { isObject, stubKeyOf, type JsonObject, type MadeUp } from '../../../src-shared/settings';
import type { CompileSettings } from '../../compiler/settings';
import { savedText, type SourceTree } from '../../source';
import { absentModules } from '../discovery/declared-modules';
import { byName } from '../facts/key-order';
import { parseSaved } from '../facts/parse-saved';
import { isKitchenFile, kitchenData, kitchenIn } from '../set-ups/kitchen';
import { isOnceoverFile, onceoverSetUp } from '../set-ups/onceover';

type Stubs = Pick<MadeUp, 'stubs' | 'stubFiles'>;

/** The Hiera keys of a data file or a Kitchen file, or Onceover's mocks as `name()`. One that an old revision lacks has none. Fails with `bad-settings`. */
export function dataIn(tree: SourceTree, file: string): JsonObject {
  if (isKitchenFile(file)) return kitchenData(kitchenIn(tree, file));
  if (isOnceoverFile(file)) {
    const { functions = {} } = onceoverSetUp(tree, file, []);
    return Object.fromEntries(Object.entries(functions).map(([name, result]) => [`${name}()`, result]));
  }
  const data = parseSaved(file, savedText(tree.readBytes(file)), 'bad-settings');
  return isObject(data) ? byName(data) : {};
}

/** Of two files that have a key, the first gives it. */
function stubsOf(tree: SourceTree, { stubs, stubFiles = {} }: Stubs): JsonObject {
  const entries = Object.entries(stubFiles).flatMap(([file, keys]) =>
    Object.entries(dataIn(tree, file))
      .filter(([key]) => keys.length === 0 || keys.includes(key))
      .map(([key, value]): [string, Json] => [stubKeyOf(key), value]),
  );
  return { ...Object.fromEntries(entries.reverse()), ...stubs };
}

export function withStandIns(
  tree: SourceTree,
  settings: CompileSettings,
  layers: { confirmed: Stubs; madeUp: MadeUp },
): CompileSettings {
  const [confirmed, guessed] = [stubsOf(tree, layers.confirmed), stubsOf(tree, layers.madeUp)];
  const madeUpStubs = Object.keys(guessed).filter((key) => !Object.hasOwn(confirmed, key));
  const absent = absentModules(tree, settings.modulePath, layers.madeUp.absentModules ?? []);
  return {
    ...settings,
    stubs: { ...guessed, ...confirmed },
    ...(madeUpStubs.length > 0 && { madeUpStubs }),
    missingModules: [...new Set([...settings.missingModules, ...absent])],
  };
}
