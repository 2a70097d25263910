import { isBuiltin } from 'node:module';
import path from 'node:path';

const ROOT = path.resolve(import.meta.dirname, '../..');

/** Each layer may import from itself and from those before it. */
const LAYERS = [
  'src-shared',
  ...['storage', 'source', 'language', 'values', 'ruby', 'hiera', 'compiler'].map(
    (name) => `src-main/${name}`,
  ),
  ...['agent', 'analysis', 'export', 'modules', 'project', 'engine', 'workbench', 'hosts'].map(
    (name) => `src-main/${name}`,
  ),
];
const RENDERER = 'src-renderer';

/** These see the world only through a SourceTree. */
const PURE_LAYERS = ['language', 'values', 'hiera', 'compiler', 'agent', 'analysis'].map(
  (name) => `src-main/${name}`,
);
const INPUT_OUTPUT = /^(node:)?(fs|child_process|net|dns|https?|os|worker_threads)(\/|$)/;

const fromRoot = (file) => path.relative(ROOT, file).split(path.sep).join('/');
const layerOf = (file) => [...LAYERS, RENDERER].find((layer) => `${file}/`.startsWith(`${layer}/`));

function faultOfPackage(file, layer, name) {
  if (name === 'electron' && !file.startsWith('src-main/hosts/electron/')) {
    return 'Only the Electron shell imports electron: under plain Node that starts a download.';
  }
  if (isBuiltin(name) && (layer === 'src-shared' || layer === RENDERER)) {
    return `${layer} runs without Node.`;
  }
  if (INPUT_OUTPUT.test(name) && PURE_LAYERS.includes(layer)) {
    return `${layer} does no input or output of its own; read through a SourceTree.`;
  }
  return undefined;
}

function faultOfFile(layer, target) {
  const allowed = layer === RENDERER ? ['src-shared', RENDERER] : LAYERS.slice(0, LAYERS.indexOf(layer) + 1);
  return target && !allowed.includes(target) ? `${layer} may not import from ${target}.` : undefined;
}

/** A door has no logic of its own, so it reaches the rest only through the API. */
const OPEN_TO_HOSTS =
  /^src-shared\/|^src-main\/(hosts\/|storage\/|workbench\/(workbench|connection|local-client|typed-paths)$)/;

function faultOfHost(layer, target) {
  if (layer !== 'src-main/hosts' || !layerOf(target) || OPEN_TO_HOSTS.test(target)) return undefined;
  return `A host may not import ${target}. Make a request instead.`;
}

export const importDirection = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const file = fromRoot(context.filename);
    const layer = layerOf(file);

    function check({ source }) {
      if (!layer || typeof source?.value !== 'string') return;
      const target = path.posix.join(path.posix.dirname(file), source.value);
      const message = source.value.startsWith('.')
        ? (faultOfFile(layer, layerOf(target)) ?? faultOfHost(layer, target))
        : faultOfPackage(file, layer, source.value);
      if (message) context.report({ node: source, message });
    }

    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};
