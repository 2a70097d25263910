import type { Dialect } from '../../compiler/settings';

/** Each of the language's own types, written with all its parameters. Any number of the last may be left out. */
const DATA_TYPES: readonly (readonly [form: string, summary: string])[] = [
  ['Any', 'Matches every value, undef included.'],
  ['Undef', 'Matches only undef.'],
  ['Default', 'Matches only the keyword `default`.'],
  ['Scalar', 'A single value: a number, string, Boolean, regular expression, version or time.'],
  ['ScalarData', 'An Integer, Float, String or Boolean.'],
  ['Boolean[value]', "true or false. A quoted 'true' is a String, and does not match."],
  ['Numeric[min, max]', 'An Integer or a Float. A quoted number does not match.'],
  ['Integer[min, max]', 'A whole number of 64 bits. Both bounds are included; `default` leaves one open.'],
  ['Float[min, max]', 'A number with a fraction. An Integer does not match: 1.0 does, and 1 does not.'],
  ['String[min_length, max_length]', 'Text. `String[1]` refuses the empty string.'],
  ['Regexp[pattern]', 'A regular expression as a value. For strings that match one, use Pattern.'],
  ['Binary', 'Bytes that need not be text.'],
  ['SemVer[range, ...]', 'A semantic version, within one of the ranges if any are given.'],
  ['SemVerRange', "A range of semantic versions, such as '>=1.2.0 <2.0.0'."],
  ['URI[parts]', 'A parsed URI. A String that holds one does not match.'],
  ['Collection[min_size, max_size]', 'An Array or a Hash.'],
  ['Array[Element, min_size, max_size]', 'A list whose elements all match one type.'],
  ['Hash[Key, Value, min_size, max_size]', 'Keys and their values, in the order in which they were added.'],
  ['Type[T]', "A type as a value. `Type[Resource]` matches a reference such as File['/etc/motd']."],
  ['Sensitive[T]', 'A value that is masked in logs and reports. `unwrap` gives what it holds.'],
  ['Iterable[Element]', 'Whatever `each` and its kin can go through.'],
  ['Iterator[Element]', 'A sequence that is worked out as it is read, as from `step` or `reverse_each`.'],
  ['TypeSet[definition]', 'Several types that are defined together under one name.'],
  ['Object[definition]', 'A value with named attributes, or the definition of such a type.'],
  [
    'Deferred',
    'A call that the agent makes when it applies the catalog, so its result is not known while compiling.',
  ],
  ['Error[kind, issue_code]', 'A failure as a value, with its message, kind and details.'],
  ['Data', 'What JSON can hold: undef, ScalarData, and arrays and string-keyed hashes of those.'],
  ['RichData', 'Data, and also types, Sensitive, Binary, times, versions, URIs and objects.'],
  ['RichDataKey', 'A String or a number, as a key of a hash in RichData.'],
  ['Puppet::LookupKey', 'What a key in Hiera data may be: a String or a number.'],
  ['Puppet::LookupValue', 'What a value in Hiera data may be: any RichData.'],
  ['Annotation', 'The parent of objects that attach information to a type.'],
  ['Pcore', 'Stands for the type system itself, in annotations.'],
  ['CatalogEntry', 'A resource or a class. `Type[CatalogEntry]` matches a reference to either.'],
  ['Timestamp[from, to]', 'A moment in time.'],
  ['Timespan[min, max]', 'A length of time.'],
  ["Enum['word', ...]", 'One of the listed strings. Case counts, unless the last argument is true.'],
  [
    'Pattern[/regex/, ...]',
    'A String that one of the regular expressions matches, anywhere in it unless anchored.',
  ],
  [
    'Tuple[First, Second, ..., min_size, max_size]',
    'An Array with a type for each position. With sizes, the last type repeats.',
  ],
  [
    "Struct[{ 'key' => Value, ... }]",
    "A Hash with these keys and no others. A key written Optional['key'] may be left out.",
  ],
  ['Variant[A, B, ...]', 'A value that matches at least one of the types.'],
  [
    'Optional[T]',
    'A value of the type, or undef. A parameter still needs `= undef` before it can be left out.',
  ],
  ['NotUndef[T]', 'A value of the type that is not undef.'],
  ['Callable[Argument, ...]', 'A lambda that takes these arguments.'],
  ['Init[T, arguments]', 'Whatever `T.new` can make a value from.'],
  ['Runtime[runtime, name]', 'An object of the language that Puppet itself runs in.'],
  ['Resource[type, title]', "A resource type or a reference by name: Resource['file', '/a'] is File['/a']."],
  ['Class[name]', 'A reference to a class.'],
  ['TypeReference[name]', 'The name of a type that has not been resolved.'],
];

const BY_NAME = new Map(
  DATA_TYPES.map(([form, summary]) => [form.replace(/\[.*/, '').toLowerCase(), { form, summary }]),
);

export const dataTypeDocumentation = (
  { grammar }: Dialect,
  name: string,
): { form: string; summary: string } | undefined =>
  grammar.forms === 'expressions' ? BY_NAME.get(name.toLowerCase()) : undefined;
