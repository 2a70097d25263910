/** A codebase in which each of many markers is made secret, passed through a chain of operations, and put somewhere. */
import fc from 'fast-check';
import { encrypt } from '../support/eyaml';
import type { Files } from '../support/workbench';

/** Gives code that sets `$v0`, and data. Each runs in a class of its own, whose name is `name`. */
type Source = (
  name: string,
  marker: string,
) => { code: string; data?: string; encrypted?: string; parameter?: string };

const SOURCES: Record<string, Source> = {
  literal: (_, marker) => ({ code: `$v0 = Sensitive('${marker}').unwrap` }),
  wrappedLater: (_, marker) => ({ code: `$v0 = '${marker}'\n  $wrapped = Sensitive($v0)` }),
  wrappedLookup: (name, marker) => ({
    code: `$v0 = Sensitive(lookup('${name}_plain')).unwrap`,
    data: `${name}_plain: '${marker}'`,
  }),
  wrappedParameter: (name, marker) => ({
    parameter: '$given',
    code: '$v0 = Sensitive($given).unwrap',
    data: `${name}::given: '${marker}'`,
  }),
  converted: (name, marker) => ({
    code: `$v0 = lookup('${name}_converted').unwrap`,
    data: `${name}_converted: '${marker}'`,
  }),
  decrypted: (name, marker) => ({
    code: `$v0 = lookup('${name}_key')['inner']`,
    encrypted: `${name}_key: { inner: '${encrypt(marker)}' }`,
  }),
};

/** Each turns a string into a string. */
const OPERATIONS: Record<string, (x: string) => string> = {
  interpolate: (x) => `"before \${${x}} after"`,
  upcase: (x) => `${x}.upcase`,
  digest: (x) => `sha256(${x})`,
  base64: (x) => `String(Binary(${x}, '%s'), '%B')`,
  cut: (x) => `${x}[1, -2]`,
  characters: (x) => `${x}.reverse_each.map |$c| { $c }.join`,
  split: (x) => `${x}.split('').join('.')`,
  regsubst: (x) => `${x}.regsubst('(..)(.)', '\\2\\1', 'G')`,
  capture: (x) => `if ${x} =~ /^.(.+)/ { $1 } else { ${x} }`,
  selector: (x) => `${x} ? { /(?m)(.+).$/ => $1, default => ${x} }`,
  reduce: (x) => `[1, 2].reduce('') |$memo, $n| { if $n == 1 { sha1(${x}) } else { $memo.upcase } }`,
  hashKey: (x) => `{ ${x} => 1 }.keys[0]`,
  sprintf: (x) => `sprintf('%p', [${x}])`,
  puppetFunction: (x) => `kit::twice(${x})`,
  epp: (x) => `epp('kit/a.epp', { 'value' => ${x} })`,
  erb: (x) => `inline_template('port 80\n<%= @${x.slice(1)}.reverse %>')`,
  json: (x) => `kit::write('json', { 'port' => 80, 'key' => ${x} })`,
  yaml: (x) => `kit::write('yaml', { 'port' => 80, 'key' => "\${${x}}\\n" })`,
  rubyBase64: (x) => `kit::write('base64', ${x})`,
};

/** `$edit` differs between the two branches, so that each of them shows in a comparison. */
const SINKS: Record<string, (name: string, x: string) => string> = {
  content: (name, x) => `file { '/${name}': content => "edit \${edit}\\n\${${x}}\\n" }`,
  title: (name, x) => `notify { "${name} \${edit} \${${x}}": before => Notify['last'] }`,
  hashKey: (name, x) => `notify { '${name}': message => { ${x} => $edit } }`,
  deferred: (name, x) => `notify { '${name}': message => Deferred('sprintf', [${x}, $edit]) }`,
  define: (name, x) => `kit::holder { '${name}': value => "\${edit} \${${x}}" }`,
  created: (name, x) => `create_resources('notify', { '${name}' => { 'message' => [$edit, ${x}] } })`,
  exported: (name, x) => `@@notify { "${name} \${trusted['certname']} \${${x}}": message => [$edit, ${x}] }`,
  warning: (_, x) => `warning("edit \${edit} \${${x}}")`,
  fail: (_, x) => `if $trusted['certname'] == 'broken' { fail("edit \${edit} \${${x}}") }`,
  mismatch: (_, x) => `if $trusted['certname'] == 'broken' { assert_type(Enum['a'], ${x}) }`,
  duplicate: (name, x) =>
    `if $trusted['certname'] == 'broken' { notify { '${name}': message => ${x} }\n notify { '${name}': } }`,
  condition: (name, x) => `if ${x} { notify { '${name}': message => $edit } }`,
};

/** Words that occur nowhere else; the second kind has the shape of an ordinary one. */
const markers = fc.oneof(
  fc.stringMatching(/^[G-Z]{3}[g-z]{3}\d{2}[!#&][G-Z]{2}[g-z]{8}$/),
  fc.stringMatching(/^qz[g-z]{12}$/),
);

const chains = fc.record({
  marker: fc.noBias(markers),
  rotated: fc.option(fc.noBias(markers), { freq: 2 }),
  operations: fc.noBias(fc.array(fc.constantFrom(...Object.values(OPERATIONS)), { maxLength: 3 })),
});

const KIT: Files = {
  'hiera.yaml': `version: 5
hierarchy:
  - { name: encrypted, lookup_key: eyaml_lookup_key, path: secret.eyaml }
  - { name: common, path: common.yaml }
`,
  'modules/kit/functions/twice.pp': 'function kit::twice($text) { "${text} ${md5($text)}" }',
  'modules/kit/templates/a.epp': 'user app\nkey <%= $value.downcase %>\n',
  'modules/kit/manifests/holder.pp':
    'define kit::holder ($value) { notify { "held ${title}": message => md5($value) } }',
  'modules/kit/lib/puppet/functions/kit/write.rb': `require 'json'
require 'yaml'
Puppet::Functions.create_function(:'kit::write') do
  def write(format, value)
    format == 'json' ? JSON.pretty_generate(value) : format == 'yaml' ? value.to_yaml : [value].pack('m')
  end
end`,
};

const pick = <T>(table: Record<string, T>, index: number): T =>
  Object.values(table).at(index % Object.keys(table).length) as T;

/** Every source meets every sink. The node `probe` has each value of each chain as the message of a notify. */
export function planted(seed: number): { before: Files; after: Files; names: string[] } {
  const sinkCount = Object.keys(SINKS).length;
  const samples = fc.sample(chains, { seed, numRuns: sinkCount * Object.keys(SOURCES).length });
  const names = samples.map((_, index) => `chain${index}`);
  const version = (edit: 'one' | 'two'): Files => {
    const parts = samples.map(({ marker, rotated, operations }, index) => {
      const name = `chain${index}`;
      const source = pick(SOURCES, Math.floor(index / sinkCount))(
        name,
        (edit === 'two' && rotated) || marker,
      );
      const values = operations.map((_, step) => `$v${step + 1}`);
      const code = [
        source.code,
        ...operations.map((operation, step) => `$v${step + 1} = ${operation(`$v${step}`)}`),
        `if $trusted['certname'] == 'probe' { notify { 'probe ${name}': message => [${['$v0', ...values].join(', ')}] } }`,
        pick(SINKS, index)(name, `$v${operations.length}`),
      ];
      return { ...source, code: `class ${name} (${source.parameter ?? ''}) {\n  ${code.join('\n  ')}\n}` };
    });
    const lines = (field: 'code' | 'data' | 'encrypted') =>
      parts.flatMap((part) => part[field] ?? []).join('\n');
    return {
      ...KIT,
      'data/common.yaml': `lookup_options: { '^.*_converted$': { convert_to: Sensitive } }\n${lines('data')}\n`,
      'data/secret.eyaml': `${lines('encrypted')}\n`,
      'manifests/site.pp': `$edit = '${edit}'
${lines('code')}
node 'probe', 'web', 'broken' {
  notify { 'last': }
  ${names.map((name) => `include ${name}`).join('\n  ')}
}
node 'collector' { Notify <<| |>> }
`,
    };
  };
  return { before: version('one'), after: version('two'), names };
}
