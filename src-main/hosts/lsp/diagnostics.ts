/** Keeps the editor's diagnostics up to date: each open file's own problems, and those of its node. */
import { DiagnosticSeverity, DiagnosticTag } from 'vscode-languageserver/node';
import type * as Lsp from 'vscode-languageserver/node';
import { uniqueBy } from '../../../src-shared/collections';
import { isError, labelOf, type Diagnostic, type Label, type Related } from '../../../src-shared/diagnostic';
import type { Range } from '../../../src-shared/editor';
import { FailureError, outcomeOf, type Failure } from '../../../src-shared/failure';
import { problemMarks, type ProblemMark } from '../../../src-shared/problem-marks';
import type { Editor } from './editor';
import { locationOf, type Files, type Viewer } from './files';
import type { Lines } from './lines';
import type { Nodes, OnNode } from './nodes';
import { endsWithin } from './patience';
import { NODE_NOTIFICATION, type NodeOfFile } from './protocol';
import type { Service } from './service';

const SEVERITIES: Record<Label, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  'not evaluated': DiagnosticSeverity.Warning,
  warning: DiagnosticSeverity.Warning,
  hint: DiagnosticSeverity.Information,
};

/** After this long, a file's own problems are shown without its node's. Sooner, the marks would flicker. */
const NODE_PATIENCE_MS = 700;

const PENDING = 'So far this file is only validated. Its node is still being compiled.';
const REPLACED = 'module-replaced';
const SOURCE = 'catwalk';
const IS_CODE = /\.(pp|epp|erb)$/;

export const problemsOf = (onNode: OnNode | undefined): Diagnostic[] =>
  onNode?.outcome.ok ? onNode.outcome.value.diagnostics : [];

export class Diagnostics {
  /** The URIs that have any, so that they can be cleared. */
  private readonly published = new Set<string>();
  private lastRound: AbortSignal | undefined;

  constructor(
    private readonly service: Service,
    private readonly editor: Editor,
    private readonly files: Files,
    private readonly nodes: Nodes,
  ) {}

  /** Works them out, unless that is done for today's inputs. A change ends the work, and is followed by another call. */
  refresh(): void {
    const { signal } = this.nodes;
    if (signal !== this.lastRound) this.editor.inBackground(this.publishAll(signal));
    this.lastRound = signal;
  }

  /** Those that the file has by itself. A syntax error comes with its repair. */
  private async ownProblems(path: string, signal: AbortSignal): Promise<Diagnostic[]> {
    const [structure, validation] = await Promise.all([
      this.service.call('editor/structure', { path }, { signal }),
      this.service.call('validate/run', { paths: [path] }, { signal }),
    ]);
    if (structure.replaced) throw new FailureError(REPLACED, structure.replaced);
    return uniqueBy(
      [...structure.diagnostics, ...validation.diagnostics],
      ({ code, line, column }) => `${code} ${line} ${column}`,
    )
      .filter(({ file }) => file === path)
      .map((each) => ({ ...each, line: each.line ?? 1 }));
  }

  private async publishAll(signal: AbortSignal): Promise<void> {
    const view = this.files.viewer();
    const { documents } = this.files;
    const paths = [...documents.keys()].sort(
      (one, other) => Number(other === this.nodes.active) - Number(one === this.nodes.active),
    );
    const examined = await Promise.all(paths.map((path) => this.publishOpen(path, view, signal)));

    // An error stops the whole node, so it is shown even where no file is open.
    const errors = examined.flatMap((onNode) => problemsOf(onNode).filter(isError));
    const distinct = uniqueBy(errors, ({ file, line, message }) => `${file} ${line} ${message}`);
    const closed = new Set(
      distinct.flatMap(({ file }) => (file === undefined || documents.has(file) ? [] : file)),
    );
    const current = new Set([...documents.values()].map(({ uri }) => uri));
    for (const path of closed) {
      const { uri, lines } = await view(path);
      const marks = await Promise.all(
        problemMarks(path, distinct, []).map((mark) => this.toClient(mark, lines, view)),
      );
      signal.throwIfAborted();
      current.add(uri);
      this.send({ uri, diagnostics: marks });
    }
    signal.throwIfAborted();
    for (const uri of this.published) if (!current.has(uri)) this.send({ uri, diagnostics: [] });
  }

  private async publishOpen(path: string, view: Viewer, signal: AbortSignal): Promise<OnNode | undefined> {
    const document = this.files.documents.get(path);
    if (!document) return undefined;
    const { uri, version, lines } = document;
    const ownOutcome = outcomeOf(() => this.ownProblems(path, signal));
    const examination = outcomeOf(() => this.nodes.examine(path, signal));
    const isPrompt = await endsWithin(NODE_PATIENCE_MS, examination);
    const own = await ownOutcome;
    signal.throwIfAborted();
    document.isReplaced = !own.ok && own.failure.code === REPLACED;
    if (!own.ok && document.isReplaced)
      return void this.send({
        uri,
        version,
        diagnostics: [notEvaluated('This file is not read', own.failure, lines)],
      });

    const publish = async (onNode: OnNode | undefined, remarks: Lsp.Diagnostic[]): Promise<void> => {
      const marks = problemMarks(path, problemsOf(onNode), own.ok ? own.value : []);
      const problems = await Promise.all(marks.map((mark) => this.toClient(mark, lines, view)));
      const failures = own.ok ? [] : [notEvaluated('This file was not validated', own.failure, lines)];
      signal.throwIfAborted();
      this.send({ uri, version, diagnostics: [...problems, ...failures, ...remarks] });
    };
    if (!isPrompt)
      await publish(undefined, [
        remark(lines.firstLineOf({}), 'compiling', PENDING, DiagnosticSeverity.Hint),
      ]);
    const outcome = await examination;
    const onNode = outcome.ok ? outcome.value : undefined;
    const remarks = outcome.ok
      ? await this.remarksOn(path, onNode, lines, view)
      : [notEvaluated('No node was compiled', outcome.failure, lines)];
    await publish(onNode, remarks);
    this.announce(uri, onNode);
    if (path === this.nodes.active) this.editor.refreshHints();
    return onNode;
  }

  /** What keeps a file without problems from passing for one that was evaluated and found sound. */
  private async remarksOn(
    path: string,
    onNode: OnNode | undefined,
    lines: Lines,
    view: Viewer,
  ): Promise<Lsp.Diagnostic[]> {
    const top = lines.firstLineOf({});
    const unused = (why: string): Lsp.Diagnostic[] =>
      IS_CODE.test(path)
        ? [remark(top, 'not-run', `${why}, so it was only validated.`, DiagnosticSeverity.Hint)]
        : [];
    if (!onNode) return unused('No node is known that could run this file');
    const { node, outcome } = onNode;
    if (!outcome.ok) return [notEvaluated(`${node} was not compiled`, outcome.failure, lines)];

    const { used, inactive, keys, diagnostics } = outcome.value;
    const shadowed = keys.filter(({ verdict }) => verdict === 'shadowed');
    const dimmed = [
      ...inactive.map(({ range, reason }) => this.dimmed(range, reason, lines)),
      ...shadowed.map(({ range, label }) => this.dimmed(range, `On ${node} this is ${label}.`, lines)),
    ];
    const errors = diagnostics.filter(isError);
    const [error] = errors;
    if (problemMarks(path, errors, []).length > 0) return dimmed;
    if (error) return [await this.pointerTo(error, node, top, view), ...dimmed];
    return used
      ? dimmed
      : unused(
          this.nodes.chosen ? `${node} does not run this file` : 'No node was found that runs this file',
        );
  }

  /** An error that has no place of its own is shown here in full. */
  private async pointerTo(
    error: Diagnostic,
    node: string,
    range: Lsp.Range,
    view: Viewer,
  ): Promise<Lsp.Diagnostic> {
    const isPlaced = error.file !== undefined && error.line !== undefined;
    if (!isPlaced) return remark(range, error.code, `${node}: ${error.message}`, SEVERITIES[labelOf(error)]);
    const text = `${node} has an error in another file.`;
    return this.withRelated(
      remark(range, 'error-elsewhere', text, DiagnosticSeverity.Information),
      [error],
      view,
    );
  }

  private dimmed(range: Range, reason: string, lines: Lines): Lsp.Diagnostic {
    const { tagSupport } = this.editor.can.textDocument?.publishDiagnostics ?? {};
    const canDim = tagSupport?.valueSet?.includes(DiagnosticTag.Unnecessary);
    const hint = remark(
      canDim ? lines.range(range) : lines.firstLineOf(range.start),
      'not-run',
      reason,
      DiagnosticSeverity.Hint,
    );
    return canDim ? { ...hint, tags: [DiagnosticTag.Unnecessary] } : hint;
  }

  private toClient(
    { place, message, diagnostic }: ProblemMark,
    lines: Lines,
    view: Viewer,
  ): Promise<Lsp.Diagnostic> {
    const { code, notes = [], steps = [], related } = diagnostic;
    const numbered = steps.map((step, index) => ({ ...step, message: `Step ${index + 1}: ${step.message}` }));
    const main = place === diagnostic ? [] : [diagnostic];
    const shown = remark(
      lines.firstLineOf(place),
      code,
      [message, ...notes].join('\n'),
      SEVERITIES[labelOf(diagnostic)],
    );
    return this.withRelated(shown, [...main, ...numbered, ...related], view);
  }

  private async withRelated(
    diagnostic: Lsp.Diagnostic & { message: string },
    related: readonly Related[],
    view: Viewer,
  ): Promise<Lsp.Diagnostic> {
    if (related.length === 0) return diagnostic;
    if (!this.editor.can.textDocument?.publishDiagnostics?.relatedInformation) {
      const told = related.map(({ file, line = 1, message }) =>
        file ? `${file}:${line}: ${message}` : message,
      );
      return { ...diagnostic, message: [diagnostic.message, ...told].join('\n') };
    }
    const placed = related.flatMap(({ file, ...rest }) => (file === undefined ? [] : { file, ...rest }));
    const placeless = related.flatMap(({ file, message }) => (file === undefined ? message : []));
    const relatedInformation = await Promise.all(
      placed.map(async (each) => ({ location: await locationOf(each, view), message: each.message })),
    );
    return { ...diagnostic, message: [diagnostic.message, ...placeless].join('\n'), relatedInformation };
  }

  private announce(uri: string, onNode: OnNode | undefined): void {
    const { can, connection } = this.editor;
    if (!(can.experimental as { catwalkNode?: boolean } | undefined)?.catwalkNode) return;
    const news: NodeOfFile = {
      uri,
      node: onNode?.node ?? null,
      isChosen: this.nodes.chosen !== undefined,
      usesFile: onNode?.outcome.ok === true && onNode.outcome.value.used,
    };
    this.editor.inBackground(connection.sendNotification(NODE_NOTIFICATION, news));
  }

  private send(params: Lsp.PublishDiagnosticsParams): void {
    if (params.diagnostics.length > 0) this.published.add(params.uri);
    else this.published.delete(params.uri);
    this.editor.inBackground(this.editor.connection.sendDiagnostics(params));
  }
}

function remark(
  range: Lsp.Range,
  code: string,
  message: string,
  severity: DiagnosticSeverity,
): Lsp.Diagnostic & { message: string } {
  return { range, severity, code, source: SOURCE, message };
}

const notEvaluated = (what: string, { code, message }: Failure, lines: Lines): Lsp.Diagnostic =>
  remark(lines.firstLineOf({}), code, `${what}. ${message}`, SEVERITIES['not evaluated']);
