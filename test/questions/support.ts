export const SITE = 'manifests/site.pp';

export const HIERA = {
  'hiera.yaml': `version: 5
hierarchy:
  - { name: node, path: "nodes/%{trusted.certname}.yaml" }
  - { name: site, path: "sites/%{facts.site}.yaml" }
  - { name: common, path: common.yaml }
`,
};

export const NODES = {
  'facts/a.json': '{ "site": "ams", "os": { "family": "Debian", "name": "Ubuntu" } }',
  'facts/b.json': '{ "site": "fra", "os": { "family": "Debian", "name": "Debian" } }',
};

const type = (name: string, namevar: string, others: string) =>
  `Puppet::Type.newtype(:${name}) { newparam(:${namevar}, namevar: true); %i[${others}].each { |name| newparam(name) } }`;

export const TYPES = {
  'modules/concat/lib/puppet/type/concat_file.rb': type(
    'concat_file',
    'path',
    'order ensure_newline show_diff format',
  ),
  'modules/concat/lib/puppet/type/concat_fragment.rb': type(
    'concat_fragment',
    'name',
    'target content source order',
  ),
  'modules/mail/lib/puppet/type/mailalias.rb': type('mailalias', 'name', 'recipient'),
  'modules/lines/lib/puppet/type/file_line.rb': type('file_line', 'name', 'path line'),
};
