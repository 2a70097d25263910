/** The other end of the connection: what it can do, and the plain way where it cannot. */
import { MessageType, ShowMessageNotification } from 'vscode-languageserver/node';
import type * as Lsp from 'vscode-languageserver/node';
import type { NodesProgress } from '../../../src-shared/api/overview';
import { CANCELLED, failureOf } from '../../../src-shared/failure';
import { isEncoding, type Encoding } from './lines';

export interface Work {
  readonly signal: AbortSignal;
  readonly onProgress: (progress: NodesProgress) => void;
}

/** Work that is over sooner would only make the editor's status flicker. */
const QUIET_MS = 500;

/** VS Code makes a link of `[text](command:name)` in any message, and messages quote the codebase. */
export const withoutLinks = (message: string): string => message.replaceAll('](', '] (');

export class Editor {
  readonly encoding: Encoding;

  constructor(
    readonly connection: Lsp.Connection,
    readonly can: Lsp.ClientCapabilities,
  ) {
    this.encoding = can.general?.positionEncodings?.find(isEncoding) ?? 'utf-16';
  }

  /** Every client must take the question, but one that does not say so may never answer. */
  get canBeAsked(): boolean {
    return this.can.window?.showMessage !== undefined;
  }

  tell(message: string, type: MessageType = MessageType.Info): void {
    this.inBackground(
      this.connection.sendNotification(ShowMessageNotification.type, {
        type,
        message: withoutLinks(message),
      }),
    );
  }

  /** Undefined if the question is dismissed, or cannot be asked. */
  async choose(
    question: string,
    answers: readonly string[],
    tone: 'plain' | 'warning' = 'plain',
  ): Promise<string | undefined> {
    if (!this.canBeAsked) return undefined;
    const { window } = this.connection;
    const items = answers.map((title) => ({ title }));
    const asked =
      tone === 'warning'
        ? window.showWarningMessage(withoutLinks(question), ...items)
        : window.showInformationMessage(withoutLinks(question), ...items);
    return (await asked)?.title;
  }

  /** Shows how far the work has got, and lets the user cancel it. */
  async withProgress<Result>(
    title: string,
    signal: AbortSignal,
    work: (work: Work) => Promise<Result>,
  ): Promise<Result> {
    const stop = new AbortController();
    let reporter: Lsp.WorkDoneProgressServerReporter | undefined;
    let shown: Promise<void> | undefined;
    const show = async (): Promise<void> => {
      reporter = await this.connection.window.createWorkDoneProgress();
      reporter.token.onCancellationRequested(() => stop.abort());
      reporter.begin(withoutLinks(title), 0, undefined, true);
    };
    const timer = setTimeout(() => this.inBackground((shown = show())), QUIET_MS);
    try {
      return await work({
        signal: AbortSignal.any([signal, stop.signal]),
        onProgress: ({ done, total }) => reporter?.report((100 * done) / total, `${done} of ${total} nodes`),
      });
    } finally {
      clearTimeout(timer);
      void shown?.then(
        () => reporter?.done(),
        () => {},
      );
    }
  }

  refreshHints(): void {
    if (this.can.workspace?.inlayHint?.refreshSupport)
      this.inBackground(this.connection.languages.inlayHint.refresh());
  }

  refreshLenses(): void {
    if (this.can.workspace?.codeLens?.refreshSupport)
      this.inBackground(this.connection.sendRequest('workspace/codeLens/refresh'));
  }

  /** Nobody waits for it, so its failure goes to the log, and does not end the server. */
  inBackground(work: Promise<unknown>): void {
    work.catch((error: unknown) => {
      const { code, message } = failureOf(error);
      if (code !== CANCELLED.code) console.error(message);
    });
  }
}
