import { describe, test } from 'vitest';
import { gives, rejects } from './support';

describe('String', () => {
  test('numbers take printf formats', () => {
    gives(
      "[String(1.5), String([1.5]), String(255, '%#x'), String(65, '%c'), String(2.5, '%d')]",
      "['1.500000', '[1.5]', '0xff', 'A', '2']",
    );
  });

  test('other scalars have letters of their own', () => {
    gives(
      String.raw`[String(true, '%Y'), String(undef, '%n'), String('a::b', '%C'), String("a\n", '%p'), String(/a/, '%p')]`,
      String.raw`['Yes', 'nil', 'A::B', '"a\n"', '/a/']`,
    );
    rejects("String('a', '%x')", 'bad-format');
  });

  test('collections can be indented, or given other separators', () => {
    gives(
      "String({a => {b => [1, [2]]}}, {Collection => '%#p'})",
      String.raw`"{\n  'a' => {\n    'b' => [1,\n      [2]]\n  }\n}"`,
    );
    gives(
      "String([1, 10], {Array => {format => '%(a', separator => ';', string_formats => {Integer => '%x'}}})",
      "'(1;a)'",
    );
  });
});

describe('interpolation', () => {
  test('strings inside collections are not quoted', () => {
    gives(
      '"${[a, undef, {b => 1.0}, /c/, Sensitive(1), File[\'/d\']]}"',
      String.raw`'[a, , {b => 1.0}, /c/, Sensitive [value redacted], File[\'/d\']]'`,
    );
  });
});

describe('sprintf', () => {
  test('ties round to even', () => {
    gives(
      "sprintf('%.0f %.0f %.2f %.1e %g %g', 0.5, 2.5, 1.005, 1250, 1000000, 0.5)",
      "'0 2 1.00 1.2e+03 1e+06 0.5'",
    );
  });

  test('negative numbers in other radixes are complements', () => {
    gives("sprintf('%x %+x %#o %08b', -255, -255, 8, -5)", "'..f01 -ff 010 ..111011'");
  });

  test('arguments go by order, position or name', () => {
    gives(
      "[sprintf('%-4s|%*d', 'é', 3, 7), sprintf('%2$s %1$s', a, b), sprintf('%<n>03d %{s}', {n => 1, s => x})]",
      "['é   |  7', 'b a', '001 x']",
    );
    rejects("sprintf('%s %s', 1)", 'bad-format');
    rejects("sprintf('%d', 'a')", 'bad-format');
  });

  test('collections appear as Ruby inspects them', () => {
    gives("sprintf('%s', [undef, a, {b => 1}])", '\'[nil, "a", {"b"=>1}]\'');
  });
});

describe('scanf', () => {
  test('reading stops at the first misfit', () => {
    gives(
      "[scanf('12 abc 1.5', '%d %s %f'), scanf('ab12', '%[a-z]%1d'), scanf('1 x', '%d %d')]",
      "[[12, 'abc', 1.5], ['ab', 1], [1]]",
    );
  });
});

describe('strftime', () => {
  test('timestamps take flags and a zone', () => {
    gives(
      "strftime(Timestamp(1609632000), '%a %-d %^b %Y, week %G-%V, %I:%M %P %:z', '-05:00')",
      "'Sat 2 JAN 2021, week 2020-53, 07:00 pm -05:00'",
    );
  });

  test('the largest unit of a timespan does not wrap', () => {
    gives("strftime(Timespan(93784), '%H:%M:%S')", "'26:03:04'");
  });
});
