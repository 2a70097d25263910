/** The part of Puppet's API that is known here. Each row does what its namesake in `resources/ruby/stand_in/` does. */
import { isArray, type Type, type Value } from '../../../values';
import { admit } from '../crossing';
import { decline, RubyObject, toS } from '../objects';
import { type LegacyFunction, Scope } from '../run';
import { type Call, type Method, methodsOf } from './declare';

/** What a template has written so far. It is the only string that can be changed. */
export class Output extends RubyObject {
  text = '';

  constructor() {
    super('Output');
  }

  write(text: string): void {
    this.text += text;
  }
}

/** The built-in functions that have a `function_` method. */
const STILL_LEGACY = new Set(
  `contain create_resources digest fail file fqdn_rand generate include inline_template md5 realize require scanf
  sha1 sha256 shellquote sprintf tag tagged template versioncmp debug info notice warning err alert emerg crit`.split(
    /\s+/,
  ),
);

export const LEGACY_PREFIX = 'function_';

const listFrom = (answer: Value): readonly Value[] => (isArray(answer) ? answer : decline('an odd answer'));

function variable({ isTop }: Scope, name: string, { run }: Call): Value {
  if (run.host.wasAssigned(name)) decline('a variable that Ruby has set');
  const [, parts = null, hasOldForm] = listFrom(run.ask('variable', isTop, name));
  if (hasOldForm) decline('undef as a symbol');
  return admit(listFrom(parts)[0] ?? null);
}

/** Undefined if the variable is unset. */
const peek = ({ isTop }: Scope, name: Value, { run }: Call): Value | undefined =>
  admit(listFrom(run.ask('peek', isTop, toS(name))))[0];

function callFunction(scope: Scope, name: Value, args: readonly Value[], { run, place }: Call): Value {
  // A 3.x function that is called again, further in, has the same `$~`.
  place.lastMatch = undefined;
  return admit(run.callPuppet(toS(name), args, scope));
}

function legacyFunction(name: string, { run }: Call): LegacyFunction | 'built-in' {
  const path = run.ask('library', `puppet/parser/functions/${name}.rb`);
  if (typeof path === 'string') return run.host.legacyFunction(name, path) ?? decline(`the function ${name}`);
  return STILL_LEGACY.has(name) ? 'built-in' : decline(`the function ${name}`);
}

/** `method` is `function_NAME`. */
export function callLegacy(scope: Scope, method: string, args: readonly Value[], call: Call): Value {
  if (!method.startsWith(LEGACY_PREFIX)) decline(`Scope#${method}`);
  const name = method.slice(LEGACY_PREFIX.length);
  const found = legacyFunction(name, call);
  if (found === 'built-in') return callFunction(scope, name, args, call);
  call.place.lastMatch = undefined;
  return found.call(call.run, scope, args);
}

const warn = (message: string, { run }: Call): Value => run.ask('warn', message);

export const standInMethods = (): Method[] => [
  ...methodsOf('Output', {
    reading: {
      '<<(String)': (self: Output, text: string, { run }: Call) => {
        run.spend(text.length >>> 4);
        self.write(text);
        return self;
      },
    },
  }),
  ...methodsOf('Template', {
    reading: {
      scope: () => new Scope(false),
      'has_variable?(String|Symbol)': (_: Value, name: Value, call: Call) =>
        (peek(new Scope(false), name, call) ?? null) !== null,
    },
  }),
  ...methodsOf('Scope', {
    reading: {
      'lookupvar [](String)': variable,
      'exist? bound?(String)': (self: Scope, name: string, call: Call) =>
        peek(self, name, call) !== undefined,
      'include?(String)': (self: Scope, name: string, call: Call) =>
        (peek(self, name, call) ?? null) !== null,
      'call_function(String|Symbol, Array)': callFunction,
      'send(String|Symbol, Array)': (self: Scope, method: Value, args: readonly Value[], call: Call) =>
        callLegacy(self, toS(method), args, call),
      find_global_scope: () => new Scope(true),
    },
  }),
  ...methodsOf('Function', {
    reading: {
      closure_scope: () => new Scope(true),
      'call_function(String|Symbol, *)': (_: Value, name: Value, args: readonly Value[], call: Call) =>
        callFunction(new Scope(true), name, args, call),
    },
  }),
  ...methodsOf('Template Scope Puppet.', {
    reading: {
      'debug info notice(*)': () => null,
      'warning err deprecation_warning(String)': (_: Value, message: string, call: Call) =>
        warn(message, call),
      'deprecation_warning(String, Any)': (_: Value, message: string, _key: Value, call: Call) =>
        warn(message, call),
    },
  }),
  ...methodsOf('Puppet.', {
    reading: {
      version: (_: Value, { run }: Call) => run.ask('version'),
      settings: () => new RubyObject('Settings'),
    },
  }),
  ...methodsOf('Puppet. Settings', {
    reading: {
      '[](String|Symbol)': (_: Value, name: Value, { run }: Call) => admit(run.ask('setting', toS(name))),
    },
  }),
  ...methodsOf('ENV.', {
    reading: {
      '[](String)': (_: Value, name: string) => (name === 'STDLIB_LOG_DEPRECATIONS' ? null : decline('ENV')),
    },
  }),
  ...methodsOf('Puppet::Parser::Functions.', {
    reading: {
      'function(String|Symbol)': (_: Value, name: Value, call: Call) =>
        legacyFunction(toS(name), call) && `${LEGACY_PREFIX}${toS(name)}`,
    },
  }),
  ...methodsOf('Puppet::Util::Package.', {
    reading: {
      'versioncmp(String, String)': (_: Value, left: string, right: string, call: Call) =>
        callFunction(new Scope(false), 'versioncmp', [left, right], call),
    },
  }),
  ...methodsOf('Puppet::Pops::PuppetStack.', {
    reading: { stacktrace: (_: Value, { run }: Call) => [run.ask('place')] },
  }),
  ...methodsOf('Puppet::Pops::Types::TypeCalculator.', {
    reading: {
      'instance?(Type, Any)': (_: Value, type: Type, value: Value, { run }: Call) =>
        run.ask('instance?', type, run.export(value)),
    },
  }),
];
