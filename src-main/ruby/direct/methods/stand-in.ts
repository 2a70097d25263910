/** The part of Puppet's API that is known here. Each row does what its namesake in `resources/ruby/stand_in/` does. */
import { isArray, type Type, type Value } from '../../../values';
import { admit } from '../crossing';
import { ascii, decline, RubyObject, toS } from '../objects';
import { CALLING_SCOPE, type LegacyFunction, type Scope, TOP_SCOPE } from '../run';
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
  return run.borrow(listFrom(parts)[0] ?? null);
}

function assign({ isTop }: Scope, name: string, object: Value, { run }: Call): Value {
  if (object instanceof RubyObject) decline('a variable that is an object');
  const [copies, value] = [run.onCopies(), run.export(object)];
  run.withHost((host) => host.assign(isTop, name, value, object));
  copies.pair(value, object);
  return object;
}

/** Undefined if the variable is unset. */
const peek = ({ isTop }: Scope, name: Value, { run }: Call): Value | undefined =>
  admit(listFrom(run.ask('peek', isTop, toS(name))))[0];

function callFunction(scope: Scope, name: Value, args: readonly Value[], { run, place }: Call): Value {
  // A 3.x function that is called again, further in, has the same `$~`.
  place.lastMatch = undefined;
  return admit(run.ask('call', scope.isTop, toS(name), run.export(args), null));
}

function legacyFunction(name: string, { run }: Call): LegacyFunction | 'built-in' {
  const found = run.withHost((host) => host.legacyFunction(name));
  return found ?? (found === null && STILL_LEGACY.has(name) ? 'built-in' : decline(`the function ${name}`));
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

const WINDOWS_PATH = /^(?:[a-z]:[\\/]|[\\/]{2}[^\\/]+[\\/][^\\/]+)/i;

const warn = (message: string, { run }: Call): Value => run.ask('warn', message);

export const standInMethods = (): Method[] => [
  ...methodsOf('Output', {
    reading: {
      '<<(String)': (self: Output, text: string, { run }: Call) => {
        run.spend(text.length >>> 4);
        run.changes++;
        self.write(text);
        return self;
      },
    },
  }),
  ...methodsOf('Template', {
    reading: {
      scope: () => CALLING_SCOPE,
      'has_variable?(String|Symbol)': (_: Value, name: Value, call: Call) =>
        (peek(CALLING_SCOPE, name, call) ?? null) !== null,
    },
  }),
  ...methodsOf('Scope', {
    reading: {
      'lookupvar [](String)': variable,
      'setvar []=(String, Any)': assign,
      'exist? bound?(String)': (self: Scope, name: string, call: Call) =>
        peek(self, name, call) !== undefined,
      'include?(String)': (self: Scope, name: string, call: Call) =>
        (peek(self, name, call) ?? null) !== null,
      'call_function(String|Symbol, Array)': callFunction,
      'send(String|Symbol, Array)': (self: Scope, method: Value, args: readonly Value[], call: Call) =>
        callLegacy(self, toS(method), args, call),
      to_hash: ({ isTop }: Scope, { run }: Call) => admit(run.ask('variables', isTop)),
      find_global_scope: () => TOP_SCOPE,
    },
  }),
  ...methodsOf('Function', {
    reading: {
      closure_scope: () => TOP_SCOPE,
      'call_function(String|Symbol, *)': (_: Value, name: Value, args: readonly Value[], call: Call) =>
        callFunction(TOP_SCOPE, name, args, call),
    },
  }),
  ...methodsOf('Template Scope Puppet.', {
    reading: {
      'debug info notice(*)': () => null,
      'warning err deprecation_warning(String)': (_: Value, message: string, call: Call) =>
        warn(message, call),
      'deprecation_warning(String, Any)': (_: Value, message: string, _key: Value, call: Call) =>
        warn(message, call),
      'warn_once(Any, Any, String)': (_: Value, _kind: Value, _key: Value, message: string, call: Call) =>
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
  ...methodsOf('Puppet::Util.', {
    reading: {
      'respond_to?(Symbol)': (_: Value, name: Value) =>
        toS(name) === 'absolute_path?' || decline('respond_to?'),
      'absolute_path?(String, Symbol)': (_: Value, path: string, platform: Value) =>
        toS(platform) === 'windows' ? WINDOWS_PATH.test(ascii(path)) : path.startsWith('/'),
    },
  }),
  ...methodsOf('Puppet::Util::Package.', {
    reading: {
      'versioncmp(String, String)': (_: Value, left: string, right: string, call: Call) =>
        callFunction(CALLING_SCOPE, 'versioncmp', [left, right], call),
    },
  }),
  ...methodsOf('Puppet::Pops::PuppetStack.', {
    reading: { stacktrace: (_: Value, { run }: Call) => [run.ask('place')] },
  }),
  ...methodsOf('Puppet::Pops::Types::TypeParser.', {
    reading: { 'new singleton': () => new RubyObject('TypeParser') },
  }),
  ...methodsOf('TypeParser', {
    reading: {
      'parse(String, *)': (_: Value, text: string, rest: readonly Value[], { run }: Call) =>
        rest.length > 1 ? decline('the wrong number of arguments') : run.ask('parse-type', text),
    },
  }),
  ...methodsOf('Puppet::Pops::Types::TypeCalculator.', {
    reading: {
      'instance?(Type, Any)': (_: Value, type: Type, value: Value, { run }: Call) =>
        run.ask('instance?', type, run.export(value)),
    },
  }),
];
