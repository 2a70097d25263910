/** Runs the agent's half of the types that modules define, which is their own Ruby. */
import {
  isRelationshipParameter,
  type MachineQuestion,
  type TypeCode,
  type TypeInterpreter,
} from '../../compiler/builtins';
import { Fields, malformed, rubyError, SandboxFault } from '../../ruby/sandbox';
import { capitalizeSegments, PuppetError, rubyToS } from '../../values';
import type { AgentCatalog, AgentResource } from '../catalog';
import { InspectedCatalog, valuesOnAgent } from './inspected-catalog';
import type { AgentError, AgentView, AutomaticRelationship, GeneratedResource } from './view';

export function inspectInRuby<Resource extends AgentResource>(
  interpreter: TypeInterpreter,
  batch: readonly { readonly resource: Resource; readonly code: TypeCode }[],
  given: AgentCatalog,
): Map<Resource, AgentView> {
  const catalog = new InspectedCatalog(given);
  const views = new Map<Resource, AgentView>();
  try {
    interpreter.afterCompile((round) => {
      for (const { resource, code } of batch) views.set(resource, viewOf(resource, code, catalog, round));
    });
  } catch (error) {
    if (!(error instanceof PuppetError || error instanceof SandboxFault)) throw error;
    const message = `This and later resources of module types are unchecked. ${error.message}`;
    for (const [index, { resource, code }] of batch.slice(views.size).entries()) {
      const errors: AgentError[] = index === 0 ? [{ code: 'unsupported', message }] : [];
      views.set(resource, { errors, refreshable: code.refreshable });
    }
  }
  return views;
}

function viewOf(
  resource: AgentResource,
  code: TypeCode,
  catalog: InspectedCatalog,
  round: bigint,
): AgentView {
  const position = BigInt(catalog.positionOf(resource));
  const doubts: MachineQuestion[] = [];
  const view = code.request(
    {
      message: [
        'inspect',
        round,
        position,
        resource.type,
        resource.title,
        valuesOnAgent(resource),
        catalog.hadDoubts,
      ],
      answers: catalog.answersFor(code),
      doubts,
    },
    (result) => readView(Fields.of(result), resource, code),
  );
  catalog.hadDoubts = doubts.length > 0;
  return withDoubts(view, doubts);
}

function readView(fields: Fields, resource: AgentResource, code: TypeCode): AgentView {
  const refusal = fields.optional('record');
  return {
    errors: refusal ? [readRefusal(refusal, code.interpreter)] : [],
    key: fields.optional('array'),
    aliases: fields.array(),
    automatic: fields.records().map((each) => readRelationship(each, resource)),
    generated: fields.records().map((each) => readGenerated(each, resource)),
    refreshable: code.refreshable,
  };
}

function readRefusal(fields: Fields, interpreter: TypeInterpreter): AgentError {
  const { reason, message, frame } = rubyError(fields);
  const attribute = fields.optional('string');
  if (reason === 'raised') return { message, attribute };
  const { code, place } = interpreter.locate({ reason, frame });
  return { message: place ? `${message} (${place.file}:${place.line})` : message, attribute, code };
}

/** A command ends the check that ran it. After a file or a variable the code goes on, perhaps to a wrong refusal. */
function withDoubts(view: AgentView, doubts: readonly MachineQuestion[]): AgentView {
  const [first] = doubts;
  if (!first) return view;
  const wentOn = doubts.some(({ kind }) => kind === 'server-file' || kind === 'environment');
  const certain = wentOn ? [] : (view.errors ?? []);
  return {
    ...view,
    errors: certain.length > 0 ? certain : [{ code: 'unsupported', message: first.message }],
  };
}

function readRelationship(fields: Fields, { parameters }: AgentResource): AutomaticRelationship {
  const [kind, type, name] = [fields.string(), fields.string(), fields.string()];
  if (!isRelationshipParameter(kind)) throw malformed('an unknown kind of relationship');
  const named = [...parameters].find(
    ([, value]) => value === name || (Array.isArray(value) && value.includes(name)),
  );
  return named
    ? { kind, type, name, attribute: named[0], reason: `it is named in '${named[0]}'` }
    : { kind, type, name };
}

function readGenerated(fields: Fields, { tags }: AgentResource): GeneratedResource {
  const [type, title] = [capitalizeSegments(fields.string()), fields.string()];
  const entries = fields.hash().entries();
  const parameters = new Map(entries.map(([name, value]) => [rubyToS(name), value]));
  return { type, title, parameters, tags, first: fields.flag() };
}
