/** A generated control repository: roles made of service modules, with Hiera, ERB, EPP, and a Ruby function and type. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** How many service modules each role includes. Each module gives about 38 resources. */
const ROLES = { web: 20, db: 8, lb: 6, mon: 10, jump: 3, ctl: 61 };
/** One rack, which repeats: a controller for every eleven other nodes. */
const RACK = ['ctl', 'web', 'web', 'web', 'db', 'db', 'lb', 'lb', 'mon', 'mon', 'jump', 'jump'];
const SETTINGS = 12;
const SITES = 5;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const nodeName = (index) => `${RACK[index % RACK.length]}${index}.example.com`;

const SHARED = {
  'environment.conf': 'modulepath = modules\n',
  'manifests/site.pp': `node default { include "role::\${facts['role']}" }\n`,
  'hiera.yaml': `version: 5
defaults: { datadir: data, data_hash: yaml_data }
hierarchy:
  - { name: Nodes, path: 'nodes/%{trusted.certname}.yaml' }
  - { name: Roles, path: 'roles/%{facts.role}.yaml' }
  - { name: Common, path: common.yaml }
`,
  'modules/util/types/port.pp': 'type Util::Port = Integer[1, 65535]\n',
  'modules/util/lib/puppet/functions/util/address.rb': `Puppet::Functions.create_function(:'util::address') do
  dispatch(:address) { param 'String', :host; param 'Integer', :port }
  def address(host, port) = host.include?(':') ? "[#{host}]:#{port}" : "#{host}:#{port}"
end
`,
  'modules/util/lib/puppet/type/setting.rb': `Puppet::Type.newtype(:setting) do
  ensurable
  newparam(:name) { newvalues(%r{\\A\\S+/\\S+\\z}) }
  newproperty(:value) { munge { |value| value.to_s.strip } }
  autorequire(:package) { name.split('/').first }
end
`,
};

const serviceModule = (name) => ({
  [`modules/${name}/manifests/init.pp`]: `class ${name} (
  Util::Port $port,
  Hash[String, Variant[String, Integer]] $settings,
  Enum['running', 'stopped'] $ensure = 'running',
) {
  package { '${name}': ensure => installed }
  user { '${name}': system => true }
  file { '/etc/${name}': ensure => directory, owner => '${name}' }
  file { '/etc/${name}/main.conf': content => template('${name}/main.conf.erb'), notify => Service['${name}'] }
  $settings.each |$key, $value| { setting { "${name}/\${key}": value => $value, notify => Service['${name}'] } }
  ${SITES}.each |$index| { ${name}::site { "site\${index}": listen => util::address('::1', $port + $index) } }
  service { '${name}': ensure => $ensure, require => Package['${name}'] }

}
`,
  [`modules/${name}/manifests/site.pp`]: `define ${name}::site (String $listen) {
  $root = "/srv/${name}-\${title}"
  file { $root: ensure => directory, owner => '${name}' }
  file { "/etc/${name}/\${title}.conf": content => epp('${name}/site.epp', { listen => $listen, root => $root }) }
  ~> exec { "reload ${name} \${title}": command => '/bin/true', refreshonly => true }
}
`,
  [`modules/${name}/templates/main.conf.erb`]: `# ${name} on <%= @facts['networking']['fqdn'] %>
<% @settings.sort.each do |key, value| -%>
<%= key %> = <%= value %>
<% end -%>
`,
  [`modules/${name}/templates/site.epp`]:
    '<%- | $listen, $root | -%>\nlisten <%= $listen %>\nroot <%= $root %>\n',
});

function commonData(services, firstPort) {
  const settings = times(SETTINGS, (index) => `  option${index}: ${index}\n`).join('');
  const entry = (name, index) => `${name}::port: ${firstPort + 10 * index}\n${name}::settings:\n${settings}`;
  return { 'data/common.yaml': services.map(entry).join('') };
}

function factsOf(index) {
  const fqdn = nodeName(index);
  const os = { family: 'Debian', name: 'Debian', release: { major: '12', full: '12.5' } };
  return JSON.stringify({ role: RACK[index % RACK.length], kernel: 'Linux', os, networking: { fqdn } });
}

export function writeFiles(root, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

/** Service modules, each with two manifests and two templates, and their data. */
export function makeLargeCodebase(root, manifestCount) {
  const services = times(manifestCount / 2, (index) => `service${index}`);
  writeFiles(root, Object.assign({}, SHARED, commonData(services, 8000), ...services.map(serviceModule)));
  return root;
}

/** Leaves `production` checked out. On the branch `ports`, a change in Hiera reaches every node, and on `one-node`, one. */
export function makeFleet(root, nodeCount) {
  const services = times(Math.max(...Object.values(ROLES)), (index) => `service${index}`);
  const roles = Object.entries(ROLES).map(([role, count]) => [
    `modules/role/manifests/${role}.pp`,
    `class role::${role} {\n  contain ${services.slice(0, count).join(', ')}\n}\n`,
  ]);
  const facts = times(nodeCount, (index) => [`facts/${nodeName(index)}.json`, factsOf(index)]);
  writeFiles(
    root,
    Object.assign(Object.fromEntries([...roles, ...facts]), SHARED, ...services.map(serviceModule)),
  );

  const identity = [
    '-c',
    'user.name=Catwalk',
    '-c',
    'user.email=bench@example.com',
    '-c',
    'commit.gpgsign=false',
  ];
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: root, stdio: 'pipe' });
  git('init');
  for (const [branch, firstPort] of [
    ['ports', 9000],
    ['production', 8000],
  ]) {
    git('checkout', '-b', branch);
    writeFiles(root, commonData(services, firstPort));
    git('add', '.');
    git('commit', '-m', `Listen from port ${firstPort}`);
  }
  git('checkout', '-b', 'one-node');
  writeFiles(root, { [`data/nodes/${nodeName(1)}.yaml`]: 'service0::port: 7000\n' });
  git('add', '.');
  git('commit', '-m', 'Move one port');
  git('checkout', 'production');
  return root;
}
