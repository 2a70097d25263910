/** What arithmetic on numbers and on times has in common. */
import { PuppetError } from './error';

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '%' | '<<' | '>>';

export const divisionByZero = (): PuppetError => new PuppetError('division-by-zero', 'Division by 0');
