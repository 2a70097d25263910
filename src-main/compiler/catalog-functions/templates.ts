import { isError } from '../../../src-shared/diagnostic';
import { placeOf } from '../../language';
import { PuppetError, type PuppetHash, type Value } from '../../values';
import { type CallContext, PlacedError } from '../context';
import { EvaluationError, ModuleSkip, placeOnly, relatedAt, Skip } from '../evaluation/problems';
import { builtin, contextual } from '../functions/declare';
import { INLINE_TEMPLATE, parseInlineEpp } from '../loading/parse-cache';
import { isOnServerOnly, missingFile, readFileText, unknownServerFile } from './module-files';

function rendered<Output extends Value>({ origins }: CallContext, file: string, output: Output): Output {
  origins.addRendering(file, output);
  return output;
}

/** Why a template that the real server would have rendered cannot be rendered here. */
function whyOutOfReach(thrown: unknown): string | undefined {
  if (thrown instanceof ModuleSkip) return 'It reads a variable that skipped code sets.';
  if (thrown instanceof Skip) return thrown.failure;
  return thrown instanceof PlacedError && thrown.code === 'unsupported' ? thrown.message : undefined;
}

/** Only the text of such a template is unknown. The resource that has it stays. */
function renderOrAdmit(call: CallContext, name: string, path: string): string {
  try {
    return call.ruby.renderTemplate(call, readFileText(call, path, 'template'), path);
  } catch (error) {
    const key = `template('${name}')`;
    const isAnswered =
      error instanceof PlacedError && error.code === 'ruby-error' && Object.hasOwn(call.settings.stubs, key);
    const reason = isAnswered ? error.message : whyOutOfReach(error);
    if (reason === undefined) throw error;
    const message = `${key} needs the real server. ${reason} A stub under that key gives its text instead.`;
    const text = call.unknown({ kind: 'command', key, message }, `<unknown: the text of ${name}>`);
    return call.dialect.operators.toText(text);
  }
}

function erbFromFile(call: CallContext, name: string): string {
  const path = call.code.findFile('templates', name);
  if (path !== undefined) return rendered(call, path, renderOrAdmit(call, name, path));
  if (isOnServerOnly(call, name)) return unknownServerFile(call, name);
  throw missingFile(call, 'templates', [name]);
}

/** An error inside a template also names the call. An inline template has no file, so the call stands for it. */
function blamingCall(call: CallContext, file: string, render: () => Value): Value {
  try {
    return render();
  } catch (error) {
    if (!(error instanceof EvaluationError) || error.problem.place.file !== file) throw error;
    const { problem } = error;
    if (file === INLINE_TEMPLATE) throw new EvaluationError({ ...problem, place: placeOf(call.span) });
    throw new EvaluationError({
      ...problem,
      related: [...problem.related, ...relatedAt(call.span, 'The template is used here')],
    });
  }
}

function eppFromFile(call: CallContext, name: string, args?: PuppetHash): Value {
  const fullName = name.endsWith('.epp') ? name : `${name}.epp`;
  const exact = name.startsWith('/') ? call.code.findFile('templates', name) : undefined;
  const path = exact ?? call.code.findFile('templates', fullName);
  const parsed = path === undefined ? undefined : call.code.parseEpp(path);
  if (path === undefined || !parsed) {
    if (isOnServerOnly(call, name)) return unknownServerFile(call, name);
    throw missingFile(call, 'templates', [fullName]);
  }
  const fault = parsed.diagnostics.find(isError);
  if (fault) throw new PlacedError(fault.code, fault.message, placeOnly(fault), fault.related);
  call.origins.add({ origin: 'file', role: 'template', file: path });
  return rendered(
    call,
    path,
    blamingCall(call, path, () => call.renderEpp(parsed.program, args, 'globals')),
  );
}

function eppFromText(call: CallContext, text: string, args?: PuppetHash): Value {
  const { program, diagnostics } = parseInlineEpp(text, call.dialect.grammar, call.tree.caches);
  const fault = diagnostics.find(isError);
  if (fault) throw new PuppetError(fault.code, `On line ${fault.line} of this template: ${fault.message}`);
  return blamingCall(call, INLINE_TEMPLATE, () => call.renderEpp(program, args, 'caller'));
}

const EPP_REST = String.raw`Hash[Pattern[/^\w+$/], Any] $parameters?) >> Variant[String, Sensitive[String]]`;

export const TEMPLATE_FUNCTIONS = [
  builtin(
    'template',
    "Renders a module's ERB templates with the variables in scope, and joins the results.",
    [
      contextual('(String $name, String *$more) >> String', (call, ...names: string[]) =>
        names.map((name) => erbFromFile(call, name)).join(''),
      ),
    ],
  ),
  builtin('inline_template', 'Renders text as ERB with the variables in scope.', [
    contextual('(String $text, String *$more) >> String', (call, ...texts: string[]) =>
      texts.map((text) => call.ruby.renderTemplate(call, text, undefined)).join(''),
    ),
  ]),
  builtin('epp', "Renders a module's EPP template, which sees only its parameters and global variables.", [
    contextual(`(String $name, ${EPP_REST}`, eppFromFile),
  ]),
  builtin('inline_epp', 'Renders text as EPP with its parameters and the variables in scope.', [
    contextual(`(String $text, ${EPP_REST}`, eppFromText),
  ]),
];
