import { describe, test } from 'vitest';
import { gives, rejects } from './support';

describe('instances', () => {
  test('sizes count characters and elements', () => {
    gives(
      "['😀' =~ String[1, 1], [] =~ Array[Any, 1], [1, a, b] =~ Tuple[Integer, String, 1, 5]]",
      '[true, false, true]',
    );
  });

  test('a Struct key is optional when its value may be undef', () => {
    gives(
      '[{} =~ Struct[{a => Optional[Integer]}], {} =~ Struct[{NotUndef[a] => Any}], {b => 1} =~ Struct[{Optional[a] => Any}]]',
      '[true, false, false]',
    );
  });

  test('Data holds only what JSON can', () => {
    gives(
      '[{a => [1, undef]} =~ Data, {1 => 2} =~ Data, /a/ =~ Data, Sensitive(1) =~ RichData]',
      '[true, false, false, true]',
    );
  });

  test('a reference is an instance of Type', () => {
    gives('[File[a] =~ Type[File], File[a] =~ File, Class[a] =~ Type[CatalogEntry]]', '[true, false, true]');
  });

  test('Enum, Pattern, SemVer and URI look at the value', () => {
    gives(
      String.raw`['A' =~ Enum[a], 'A' =~ Enum[a, true], "x\nab" =~ Pattern[/^ab$/], SemVer('1.2.3') =~ SemVer['1.x'], URI('http://a') =~ URI[{scheme => https}]]`,
      '[false, true, true, true, false]',
    );
  });
});

describe('assignability', () => {
  test('types are ordered by their instances', () => {
    gives(
      '[Integer[1, 2] < Numeric, Enum[a] < String[1, 1], Tuple[Integer] < Array[Scalar], Struct[{a => Integer}] < Data, Optional[Integer] < Integer]',
      '[true, true, true, true, false]',
    );
    gives(
      '[Variant[Undef, Integer] == Optional[Integer], NotUndef[Optional[String]] <= Any]',
      '[true, true]',
    );
  });
});

describe('inference', () => {
  test('type gives three levels of detail', () => {
    gives(
      '[type([1, 2]), type([1, 2], reduced), type([1, 2], generalized), type({a => 1.5}), type([a, 1], generalized)]',
      "[Tuple[Integer[1, 1], Integer[2, 2]], Array[Integer[1, 2], 2, 2], Array[Integer], Struct[{'a' => Float[1.5, 1.5]}], Array[ScalarData]]",
    );
  });
});

describe('parameters', () => {
  test('types print in a canonical form', () => {
    gives(
      '[Enum[b, a, b], Array[String, 1], Hash[1, 2], Struct[{Optional[a] => String}], Callable[[String], Integer], Sensitive[String[1]], Float[1]]',
      "[Enum['a', 'b'], Array[String, 1], Hash[Any, Any, 1, 2], Struct[{Optional['a'] => String}], Callable[[String], Integer], Sensitive[String], Float[1.0]]",
    );
    rejects('Integer[2, 1]', 'bad-type');
    rejects("Array['a']", 'bad-type');
    rejects('Numeric[1, 2]', 'bad-type');
  });
});

describe('new', () => {
  test('strings become numbers and booleans', () => {
    gives(
      "[Integer('0x1F'), Integer('010'), Integer('11', 2), Integer(-3.9), Float('1e3'), Numeric('1.50'), Boolean('Yes')]",
      '[31, 8, 3, -3, 1000.0, 1.5, true]',
    );
    rejects("Integer('1.5')", 'bad-conversion');
    rejects("Integer[0, 5]('7')", 'type-mismatch');
    rejects("Boolean('')", 'bad-conversion');
  });

  test('arrays and hashes convert into each other', () => {
    gives(
      "[Array({a => 1}), Array('a', true), Array(3), Hash([a, 1]), Hash([[[a, b], 1], [[a, c], 2]], 'tree')]",
      "[[['a', 1]], ['a'], [0, 1, 2], {'a' => 1}, {'a' => {'b' => 1, 'c' => 2}}]",
    );
    rejects('Array(undef)', 'bad-arguments');
  });

  test('an Init type takes what new takes', () => {
    gives("['10' =~ Init[Integer], 'x' =~ Init[Integer], Init[Integer, 16]('10')]", '[true, false, 16]');
  });

  test('times are read in the usual formats and in given ones', () => {
    gives(
      "[Timespan('1-02:03:04.5'), Timespan({minutes => 90}), Timestamp('2020-01-02T03:04:05+02:00'), Timestamp('02/Jan/2020 3pm', '%d/%b/%Y %I%p')]",
      "['1-02:03:04.5', '0-01:30:00.0', '2020-01-02T01:04:05.000000000 UTC', '2020-01-02T15:00:00.000000000 UTC']",
    );
    gives(
      "[Timestamp('2020-03-01') - Timestamp('2020-02-28'), Timespan(60) * 1.5]",
      "['2-00:00:00.0', '0-00:01:30.0']",
    );
    rejects("Timestamp('2020-13-01')", 'bad-conversion');
  });

  test('version ranges follow the rules of metadata.json', () => {
    gives(
      "['1.5.0', '2.0.0', '1.5.0-rc1'].map |$v| { ['>= 1.0.0 < 2.0.0', '~1.4', '^1.2.3', '1.x || 2'].map |$r| { $v =~ SemVerRange($r) } }",
      '[[true, false, true, true], [false, false, false, true], [false, false, false, false]]',
    );
    rejects("SemVer('1.0')", 'bad-conversion');
  });

  test('URIs have parts and can be joined', () => {
    gives(
      "[URI('https://example.com/a').port, URI('http://a/b/c') + '../d', URI('mailto:a@example.com').opaque]",
      "[443, URI('http://a/d'), 'a@example.com']",
    );
    rejects("URI('a b')", 'bad-conversion');
  });

  test('binary data is strict base64 unless told otherwise', () => {
    gives(
      "[String(Binary('YWJj'), '%s'), String(Binary('YQ', '%b')), String(Binary([255, 239]), '%u')]",
      "['abc', 'YQ==', '_-8=']",
    );
    rejects("Binary('YQ')", 'bad-conversion');
  });
});
