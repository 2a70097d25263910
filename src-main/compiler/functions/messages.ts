import { interpolate, PuppetError, rubyToS, type Value } from '../../values';
import { builtin, contextual, overload, type Builtin } from './declare';
import { onOldApi } from './old-api';

const SIGNATURE = '(Any *$values) >> Undef';

/** Catwalk keeps no log. What an operator would notice in the server's becomes a warning. */
function logger(level: string, isNoticed: boolean): Builtin {
  return builtin(level, `Writes a message to the server's log, at the level ${level}.`, [
    contextual(SIGNATURE, (context, ...values: Value[]) => {
      if (isNoticed)
        context.warn({ code: 'logged', message: `${level}(): ${values.map(interpolate).join(' ')}` });
      return null;
    }),
  ]);
}

function fail(...values: Value[]): never {
  throw new PuppetError('fail', values.map(rubyToS).join(' ') || 'fail() was called with no message');
}

export const MESSAGE_FUNCTIONS: readonly Builtin[] = [
  ...['debug', 'info', 'notice'].map((level) => logger(level, false)),
  ...['warning', 'err', 'alert', 'emerg', 'crit'].map((level) => logger(level, true)),
  onOldApi(builtin('fail', 'Stops the compile with an error message.', [overload(SIGNATURE, fail)])),
];
