import type { Dialect, ValueRules } from '../../compiler/settings';

/** One way in which a newer Puppet differs, and the parts of a dialect that embody it. */
export interface Cause {
  readonly id: string;
  readonly title: string;
  readonly explanation: string;
  /** How it is told where the upgrade starts from Puppet 4 or later. */
  readonly after3?: Partial<Pick<Cause, 'title' | 'explanation'>>;
  readonly fields?: readonly (keyof Dialect)[];
  readonly operators?: readonly (keyof ValueRules)[];
  /** Its errors can cut off whole classes, so if it brings any, the later causes are tried without it. */
  readonly setAsideOnError?: true;
}

/** In the order in which they are tried. Numbers come before the operators that would misread their old form. */
export const STEPS: readonly Cause[] = [
  {
    id: 'in-operator',
    title: "'in' ignores letter case",
    explanation: "'in' used to compare strings exactly. It now ignores case, like '=='.",
    after3: { title: "'in' compares Sensitive values", explanation: 'It now finds one that holds the same.' },
    operators: ['isIn'],
  },
  {
    id: 'numbers',
    title: 'Unquoted numbers become numbers',
    explanation:
      'A number used to stay the text it was written as. Now 0644 is 420 and 5.10 is 5.1. Quote what is meant as text.',
    operators: ['number'],
  },
  {
    id: 'typed-facts',
    title: 'Facts are no longer all strings',
    explanation: "A fact that was 'true' or '4' is now true or 4, and $facts and $trusted are reserved.",
    fields: ['structuredFacts'],
  },
  {
    id: 'server-facts',
    title: 'The server sets more variables',
    explanation:
      "$server_facts used to be unset and free for code to assign, and $trusted had no key 'external'.",
    fields: ['serverFacts', 'trustedExternal'],
  },
  {
    id: 'empty-string',
    title: "'' becomes true",
    explanation: 'An empty string used to count as false in a condition. Now only undef and false do.',
    operators: ['isTrue'],
  },
  {
    id: 'equality',
    title: 'Equality no longer converts',
    explanation:
      "'1' used to equal 1, and '' to equal undef, in '==', case statements and selectors. Now values of different types differ.",
    after3: {
      title: 'Sensitive values are compared',
      explanation: 'Two that hold the same used to differ, and are now equal.',
    },
    operators: ['equals', 'caseMatch', 'match', 'queryFinds', 'queryEquals'],
  },
  {
    id: 'comparison',
    title: "'<' and '>' no longer read strings as numbers",
    explanation:
      "Two strings are now compared by their letters, so '10' < '9', and a string cannot be compared with a number. Use versioncmp() or Integer().",
    operators: ['compare'],
  },
  {
    id: 'interpolation',
    title: 'Collections are interpolated differently',
    explanation:
      'An array in a string used to be its elements run together. It is now written as [a, b]. Use join().',
    after3: {
      title: 'Types and times are written differently',
      explanation: 'Integer[1, default] is now written Integer[1], and a Timestamp has nine decimals.',
    },
    operators: ['toText'],
  },
  {
    id: 'operators',
    title: 'Arithmetic and indexing follow types',
    explanation: 'Strings are taken as numbers by stricter rules, and an index must have the right type.',
    after3: {
      title: 'Arithmetic is stricter',
      explanation:
        'An Integer beyond 64 bits is an error since Puppet 5, and adding a key with no value to a hash since Puppet 8.',
    },
    operators: ['arithmetic', 'negate', 'access'],
  },
  {
    id: 'capitalised-words',
    title: 'A capitalised word is a type',
    explanation:
      'An unquoted word such as RedHat used to be a string. It now names a type. Titles must be strings, too.',
    after3: { explanation: "Class[Apache] used to mean the class. Write Class['apache']." },
    fields: ['values', 'capitalisedClasses'],
    setAsideOnError: true,
  },
  {
    id: 'dynamic-scope',
    title: 'Variables are not looked up through includes',
    explanation:
      'A class no longer sees the variables of the class that included it. Name them in full, as $class::name.',
    fields: ['dynamicScope'],
    setAsideOnError: true,
  },
  {
    id: 'relative-names',
    title: 'Class names are never relative',
    explanation:
      "Within profile::web, 'ntp' used to mean profile::ntp if that existed. It now always means the class ntp.",
    fields: ['relativeNames'],
    setAsideOnError: true,
  },
  {
    id: 'qualified-names',
    title: 'A qualified variable is looked for only in its class',
    explanation:
      '$apache::osfamily used to go on to the node and top scope, and find the fact. It is now unset.',
    fields: ['qualifiedNamesFallThrough'],
  },
  {
    id: 'defaults',
    title: 'Resource defaults apply only to later resources',
    explanation:
      'A default used to reach every resource in its scope. It now misses those that are declared before it.',
    fields: ['defaultsApply'],
  },
  {
    id: 'parameters',
    title: 'Parameters are bound from left to right',
    explanation:
      'A default now sees the defaults to its left, and an undef argument hides a top-scope variable of the same name.',
    fields: ['parameters'],
    setAsideOnError: true,
  },
  {
    id: 'node-names',
    title: 'A node definition must name the whole certname',
    explanation: "'node web1' used to match web1.example.com. It no longer does.",
    fields: ['shortNodeNames'],
    setAsideOnError: true,
  },
  {
    id: 'manifest-folder',
    title: 'Every file beside site.pp is read',
    explanation:
      'Only site.pp and what it imported used to count. Now the whole folder does, in the order of its names.',
    fields: ['mainManifest'],
    setAsideOnError: true,
  },
  {
    id: 'repeated-classes',
    title: 'A class can be defined only once',
    explanation: 'Two definitions of one class used to be merged.',
    after3: {
      title: 'A name can be defined only once',
      explanation:
        "Puppet 4 merged two definitions of one class, and up to Puppet 6 a node could have a class's name.",
    },
    fields: ['mergesClasses', 'nodesMayShareNames'],
    setAsideOnError: true,
  },
  {
    id: 'template-folder',
    title: 'Templates are found only in modules',
    explanation: "The server's own templates folder is no longer searched. Move its files into a module.",
    fields: ['templateDirectories'],
    setAsideOnError: true,
  },
  {
    id: 'bare-names',
    title: 'Templates must write @name',
    explanation:
      'An ERB template used to be able to read a variable as a bare name, and to see the variables of every including class.',
    fields: ['bareNamesInTemplates'],
    setAsideOnError: true,
  },
  {
    id: 'catalog-format',
    title: 'The catalog keeps values as they are',
    explanation:
      'An array of one element is no longer unwrapped, and undef within a collection is no longer the text "undef".',
    after3: {
      explanation:
        'Values that JSON has no form for, such as a Timestamp or a Sensitive value in a hash, used to reach the agent as text.',
    },
    fields: ['catalogFormat', 'catalogValues', 'regexNodeTitle'],
  },
  {
    id: 'hiera',
    title: 'Hiera 5 replaces Hiera 1',
    explanation:
      'The old hiera.yaml is still read, but nulls, merges and interpolation follow newer rules, and modules bring data of their own.',
    after3: {
      title: 'Hiera reads data differently',
      explanation:
        'convert_to now takes effect, and an unquoted date spoils its whole file and not only its key.',
    },
    fields: ['hiera', 'hieraConverts', 'dateSpoils'],
    setAsideOnError: true,
  },
  {
    id: 'data-types',
    title: 'Data types differ',
    explanation:
      'Data no longer takes a regular expression or a time, a bare Array or Hash takes anything, and there are new names such as Error and Deferred.',
    fields: ['dataTypes'],
  },
  {
    id: 'sensitive-templates',
    title: 'EPP keeps a Sensitive value',
    explanation:
      'A template that printed one used to write that it is redacted. It now writes the secret, and its result is Sensitive.',
    fields: ['eppKeepsSecrets'],
  },
  {
    id: 'relationships',
    title: 'Relationships are resolved while compiling',
    explanation:
      'A missing dependency now fails the compile, an alias counts at once, and a chain passes over an empty collector.',
    fields: ['missingDependencyFoundBy', 'compilerKnows', 'chainsSkipEmpty'],
    setAsideOnError: true,
  },
  {
    id: 'functions',
    title: 'Functions differ',
    explanation:
      "Some built-in functions are gone or give other results, such as fqdn_rand(), and new ones take precedence over a module's.",
    fields: ['functions', 'puppet', 'version', 'randomSeedHasBound', 'rubyApi', 'seesOnlyDependencies'],
    operators: ['argument', 'adopt'],
    setAsideOnError: true,
  },
  {
    id: 'syntax',
    title: 'The language changes',
    explanation:
      'Such things as import, node inheritance, += and hyphens in names are gone, and some text is read in another way.',
    after3: {
      explanation:
        'More words are reserved, and what was a warning may be an error, such as a class in a file of another name.',
    },
    fields: ['grammar'],
    setAsideOnError: true,
  },
];

export const LEGACY_FACTS: Cause = {
  id: 'legacy-facts',
  title: 'Legacy facts are gone',
  explanation:
    "Agents no longer send facts such as osfamily. Use the structured ones, as in $facts['os']['family'], in templates and hiera.yaml too.",
};

export const STRICT_MODE: Cause = {
  id: 'strict-mode',
  title: 'Strict mode is on',
  explanation:
    'Reading an unset variable, using a string as a number and overriding a define that has run are now errors.',
};

export const TYPES_AND_AGENT: Cause = {
  id: 'types',
  title: 'Resource types and the agent differ',
  explanation:
    'Some types have left Puppet itself, and others check their values more strictly or add other automatic relationships.',
};

export const RUN_ORDER: Cause = {
  id: 'run-order',
  title: 'Unrelated resources run in another order',
  explanation:
    'Resources that nothing orders used to run in the order of a hash of their titles. They now run in the order of the manifest, so an order that held by luck may not.',
};

export const NEWER_RUBY: Cause = {
  id: 'ruby',
  title: 'Ruby is newer',
  explanation:
    "Facts, providers and puppet apply run on the agent's Ruby, which has dropped these. A server's JRuby may keep them a while longer.",
};

export const UNSUPPORTED_MODULES: Cause = {
  id: 'modules',
  title: 'Modules do not claim this version',
  explanation:
    "Puppet loads them all the same, but their authors' tests have not run on it. Look for newer releases.",
};

export const CAUSES: readonly Cause[] = [
  UNSUPPORTED_MODULES,
  ...STEPS,
  LEGACY_FACTS,
  STRICT_MODE,
  TYPES_AND_AGENT,
  NEWER_RUBY,
  RUN_ORDER,
];

/** `dialect` with one cause's rules taken from `source`, or undefined if that changes nothing. */
export function withRulesOf(
  dialect: Dialect,
  source: Dialect,
  { fields = [], operators = [] }: Cause,
): Dialect | undefined {
  const same =
    fields.every((field) => dialect[field] === source[field]) &&
    operators.every((name) => dialect.operators[name] === source.operators[name]);
  if (same) return undefined;
  const taken = <From extends object>(from: From, keys: readonly (keyof From)[]): Partial<From> =>
    Object.fromEntries(keys.map((key) => [key, from[key]])) as Partial<From>;
  return {
    ...dialect,
    ...taken(source, fields),
    operators: { ...dialect.operators, ...taken(source.operators, operators) },
  };
}
