const MESSAGE =
  'A module keeps no state. Put it in Caches or in the object that it is about; for a constant that is costly to make, use once().';

/** Containers that are of use only if something is put in them later. */
const CACHES = new Set(['LRUCache', 'VersionCache', 'AsyncLocalStorage']);
const COLLECTIONS = new Set(['Map', 'Set']);
/** An entry of these lasts no longer than its key, which has an owner. */
const WEAK = new Set(['WeakMap', 'WeakSet']);

const MUTATORS = new Set('add clear delete fill pop push reverse set shift sort splice unshift'.split(' '));

const classMadeBy = (node) => (node?.type === 'NewExpression' ? node.callee.name : undefined);

const isContainer = (node) =>
  CACHES.has(classMadeBy(node)) || (COLLECTIONS.has(classMadeBy(node)) && node.arguments.length === 0);

/** Whether this use of a name changes what it names, or anything in it. */
function isChange(identifier) {
  let node = identifier;
  while (node.parent.type === 'MemberExpression' && node.parent.object === node) node = node.parent;
  const { parent } = node;
  if (parent.type === 'CallExpression') return parent.callee === node && MUTATORS.has(node.property?.name);
  // A sticky pattern is told where to start before each use.
  if (parent.type === 'AssignmentExpression')
    return parent.left === node && node.property?.name !== 'lastIndex';
  return parent.type === 'UpdateExpression' || parent.operator === 'delete';
}

export const moduleState = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const isChangedLater = (declarator) =>
      context.sourceCode
        .getDeclaredVariables(declarator)
        .flatMap(({ references }) => references)
        .some(({ from, identifier }) => from.variableScope.type === 'function' && isChange(identifier));

    function checkVariable(node) {
      const { init, parent } = node;
      const isState =
        parent.kind !== 'const' ||
        isContainer(init) ||
        (!WEAK.has(classMadeBy(init)) && isChangedLater(node));
      if (isState) context.report({ node, message: MESSAGE });
    }

    return {
      ':matches(Program, ExportNamedDeclaration) > VariableDeclaration > VariableDeclarator': checkVariable,
      'PropertyDefinition[static=true]'(node) {
        if (!node.readonly || isContainer(node.value)) context.report({ node, message: MESSAGE });
      },
    };
  },
};
