import { SandboxFault } from '../../ruby/sandbox/errors';
import { rubyError } from '../../ruby/sandbox/session';
import { Fields } from '../../ruby/sandbox/wire/fields';
import { malformed } from '../../ruby/sandbox/wire/marshal-reader';
import { PuppetError } from '../../values/error';
import { serialOf } from '../../values/rich-value';
import { rubyToS } from '../../values/text';
import { capitalizeSegments } from '../../values/types/type';
import { Sensitive } from '../../values/value';
import type { CallContext } from '../context';
import {
  type Agent,
  type AgentCatalog,
  type AgentError,
  type AgentResource,
  type AgentView,
  type AutomaticRelationship,
  type GeneratedResource,
  isRelationshipParameter,
} from '../resource-types';
import type { Bridge } from './bridge';
import { CODE_OF } from './failures';
import { InspectedCatalog, valuesOnAgent } from './inspected-catalog';
import type { OpenQuestion } from './machine';

interface LoadedType {
  readonly refreshable: boolean;
  readonly context: CallContext;
}

const MASK = '[redacted]';

/** Runs the agent's side of every module type in a catalog. */
export class ModuleAgent implements Agent {
  private readonly types = new Map<string, LoadedType>();

  constructor(private readonly bridge: Bridge) {}

  register(name: string, type: LoadedType): void {
    this.types.set(name, type);
  }

  inspect(resources: readonly AgentResource[], given: AgentCatalog): AgentView[] {
    const catalog = new InspectedCatalog(given);
    const views: AgentView[] = [];
    let errors: AgentError[] = [];
    try {
      this.bridge.afterCompile(() =>
        resources.forEach((resource) => views.push(this.view(resource, catalog))),
      );
    } catch (error) {
      if (!(error instanceof PuppetError || error instanceof SandboxFault)) throw error;
      errors = [
        {
          code: 'unsupported',
          message: `This and later resources of module types are unchecked. ${error.message}`,
        },
      ];
    }
    return resources.map(
      (resource, index) =>
        views[index] ?? {
          errors: index === views.length ? errors : [],
          refreshable: this.typeOf(resource).refreshable,
        },
    );
  }

  private view(resource: AgentResource, catalog: InspectedCatalog): AgentView {
    const position = BigInt(catalog.positionOf(resource));
    const doubts: OpenQuestion[] = [];
    const view = this.bridge.request(
      { context: this.typeOf(resource).context, inspected: catalog, doubts },
      ['inspect', serialOf(catalog), position, resource.type, resource.title, valuesOnAgent(resource)],
      (result) => this.readView(Fields.of(result), resource),
    );
    return withDoubts(view, doubts);
  }

  private typeOf({ type }: AgentResource): LoadedType {
    const loaded = this.types.get(type.toLowerCase());
    if (!loaded) throw new Error(`${type} is not a module's resource type.`);
    return loaded;
  }

  private readView(fields: Fields, resource: AgentResource): AgentView {
    const refusal = fields.optional('record');
    return {
      errors: refusal ? [this.readRefusal(refusal, resource)] : [],
      key: fields.optional('array'),
      aliases: fields.array(),
      automatic: fields.records().map((each) => readRelationship(each, resource)),
      generated: fields.records().map((each) => readGenerated(each, resource)),
      refreshable: this.typeOf(resource).refreshable,
    };
  }

  private readRefusal(fields: Fields, resource: AgentResource): AgentError {
    const { reason, message, frame } = rubyError(fields);
    const attribute = fields.optional('string');
    const masked = withoutSecrets(message, resource);
    if (reason === 'raised') return { message: masked, attribute };
    const place = frame && this.bridge.files.placeOf(frame);
    return {
      message: place ? `${masked} (${place.file}:${place.line})` : masked,
      attribute,
      code: CODE_OF[reason],
    };
  }
}

/** A type's own message may quote the value that it refused. */
function withoutSecrets(message: string, { parameters }: AgentResource): string {
  const secrets = [...parameters.values()].filter((value) => value instanceof Sensitive);
  return secrets
    .map(({ value }) => rubyToS(value))
    .reduce((text, secret) => (secret ? text.replaceAll(secret, MASK) : text), message);
}

/** A command ends the check that ran it. After a file or a variable the code goes on, perhaps to a wrong refusal. */
function withDoubts(view: AgentView, doubts: readonly OpenQuestion[]): AgentView {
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
