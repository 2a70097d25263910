import { expect, test } from 'vitest';
import { compileFiles } from '../support/compile';
import { causes, diffOf, SITE } from './support';

/** The first loop makes so many origins that those of the second are folded. */
const summing = (step: string): string => `$step = ${step}
  $long = Integer[1, 90].reduce(0) |$a, $i| { Integer[1, 90].reduce($a) |$b, $j| { $b + 1 } }
  $sum = Integer[1, 600].reduce(0) |$a, $i| { $each = $step; $a + $each }
  notify { 'sum': message => $sum }`;

test('a long calculation keeps a bounded number of origins', () => {
  expect(compileFiles(summing('1')).history.operations.length).toBeLessThan(12_000);
});

test('and its result still has the causes and the secrets of what it read', () => {
  const plain = diffOf(summing('1111'), summing('2222'));
  expect(causes(plain)).toEqual({ 'Notify[sum]: message changed': `${SITE}:1` });
  expect(JSON.stringify(plain)).toContain('1333200');

  const secret = diffOf(summing('Sensitive(1111).unwrap'), summing('Sensitive(2222).unwrap'));
  expect(secret.status).toBe('changed');
  expect(JSON.stringify(secret.findings)).not.toMatch(/\b(666600|1333200)\b/);
});
