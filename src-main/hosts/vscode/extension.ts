/** The VS Code extension. It starts the server that is packed with it, and shows each file's node in the status bar. */
import { commands, StatusBarAlignment, window, type ExtensionContext, type QuickPickItem } from 'vscode';
import { LanguageClient, TransportKind, type StaticFeature } from 'vscode-languageclient/node';
import {
  AUTOMATIC_CHOICE,
  COMMANDS,
  NODE_NOTIFICATION,
  type NodeChoices,
  type NodeOfFile,
} from '../lsp/protocol';

/** The server's own command asks with buttons, which do not serve for a long list. */
const PICK_NODE = 'catwalk.pickNode';

/** By name, since other extensions decide which language such a file has. The server ignores what is not Puppet's. */
const PATTERNS = [
  '**/*.{pp,epp,erb,yaml,yml,eyaml}',
  '**/{data,hieradata}/**/*.{json,conf}',
  '**/Puppetfile',
];

const wantsNodes: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { ...capabilities.experimental, catwalkNode: true };
  },
  initialize() {},
  getState: () => ({ kind: 'static' }),
  clear() {},
};

function activeUri(client: LanguageClient): string | undefined {
  const uri = window.activeTextEditor?.document.uri;
  return uri && client.code2ProtocolConverter.asUri(uri);
}

async function pickNode(client: LanguageClient): Promise<void> {
  const uri = activeUri(client);
  const { nodes, current } = await commands.executeCommand<NodeChoices>(
    COMMANDS.listNodes,
    ...(uri ? [uri] : []),
  );
  const items = [AUTOMATIC_CHOICE, ...nodes].map((label): QuickPickItem => ({
    label,
    description: label === current ? 'current' : '',
  }));
  const chosen = await window.showQuickPick(items, { title: 'See this codebase as which node?' });
  if (chosen) await commands.executeCommand(COMMANDS.chooseNode, ...(uri ? [uri] : []), chosen.label);
}

function showNodes(client: LanguageClient, { subscriptions }: ExtensionContext): void {
  const item = window.createStatusBarItem('catwalk.node', StatusBarAlignment.Right);
  Object.assign(item, { name: 'Catwalk node', command: PICK_NODE });
  const known = new Map<string | undefined, NodeOfFile>();
  const update = (): void => {
    const file = known.get(activeUri(client));
    if (!file?.node) return item.hide();
    item.text = `$(${file.isChosen ? 'pinned' : 'server'}) ${file.node}${file.usesFile ? '' : ' (file not used)'}`;
    item.tooltip = 'Problems and values are those of this node. Click to choose another.';
    item.show();
  };
  const learn = (file: NodeOfFile): void => {
    known.set(file.uri, file);
    update();
  };
  subscriptions.push(
    item,
    window.onDidChangeActiveTextEditor(update),
    client.onNotification(NODE_NOTIFICATION, learn),
  );
}

export async function activate(context: ExtensionContext): Promise<void> {
  const server = {
    module: context.asAbsolutePath('server/out/main/cli.js'),
    args: ['lsp'],
    transport: TransportKind.stdio,
  };
  const client = new LanguageClient('catwalk', 'Catwalk', server, {
    documentSelector: PATTERNS.map((pattern) => ({ scheme: 'file', pattern })),
  });
  client.registerFeature(wantsNodes);
  showNodes(client, context);
  context.subscriptions.push(
    client,
    commands.registerCommand(PICK_NODE, () => pickNode(client)),
  );
  await client.start();
}
