import { Fields } from '../../ruby/sandbox';
import {
  defineObjectType,
  interpretLiteral,
  isHash,
  PuppetError,
  type PuppetHash,
  type Type,
} from '../../values';
import { parseExpression, SourceFile } from '../../language';
import type { CallContext } from '../context';
import type { Bridge } from './bridge';

/** `Puppet::DataTypes.create_type` gives the body of an Object type as text. */
export function loadDataType(bridge: Bridge, context: CallContext, name: string, file: string): Type {
  const [typeName = name, text = ''] = bridge.request(
    { context, blame: 'ruby' },
    ['describe-data-type', name, bridge.files.serverPath(file)],
    (result) => new Fields([result]).strings(),
  );
  return defineObjectType(typeName, (): PuppetHash => {
    const { expression, diagnostics } = parseExpression(
      new SourceFile(file, `{${text}\n}`),
      context.dialect.grammar,
    );
    const fault = diagnostics.find(({ severity }) => severity === 'error');
    const init = fault ? null : interpretLiteral(expression, (other) => context.code.resolveType(other));
    if (isHash(init)) return init;
    throw new PuppetError(
      'ruby-error',
      `The interface of ${typeName} in ${file} cannot be read. ${fault?.message ?? ''}`,
    );
  });
}
