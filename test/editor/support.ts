import type { Locations } from '../../src-shared/editor';
import { SourceFile } from '../../src-main/language/span';
import { openWorkbench } from '../support/workbench';

export const NODE = 'web.example.com';

const BASE = {
  'catwalk.yaml': 'puppet: 7\n',
  'environment.conf': 'modulepath = site:modules\n',
  'hiera.yaml': `version: 5
hierarchy:
  - name: Node
    path: "nodes/%{trusted.certname}.yaml"
  - name: Common
    path: common.yaml
`,
  'manifests/site.pp': `node '${NODE}' { include shop }\n`,
  'site/shop/manifests/init.pp': 'class shop { }\n',
};

/** Opens a codebase in which `‸` marks the cursor. */
export async function openAtCursor(marked: Record<string, string>) {
  const [path = '', text = ''] = Object.entries(marked).find(([, each]) => each.includes('‸')) ?? [];
  const position = new SourceFile(path, text).positionAt(text.indexOf('‸'));
  const files = Object.fromEntries(
    Object.entries(marked).map(([name, each]) => [name, each.replace('‸', '')]),
  );
  const { call } = await openWorkbench({ ...BASE, ...files });
  return { call, cursor: { path, position, node: NODE } };
}

/** As `file:line`, with the file's name alone. */
export const placesOf = (answer: Locations | null) =>
  answer?.locations.map(({ file, start }) => `${file.split('/').at(-1)}:${start.line}`);
