import { PuppetHash, type Value } from '../../values';
import type { Environment } from '../environment';
import { digestAlgorithmOf } from '../functions/digests';

interface ServerFolders {
  readonly confdir: string;
  readonly codedir: string;
  readonly vardir: string;
  readonly logdir: string;
  readonly rundir: string;
  readonly ssldir: string;
}

const AGENT_PACKAGE: ServerFolders = {
  confdir: '/etc/puppetlabs/puppet',
  codedir: '/etc/puppetlabs/code',
  vardir: '/opt/puppetlabs/server/data/puppetserver',
  logdir: '/var/log/puppetlabs/puppetserver',
  rundir: '/var/run/puppetlabs/puppetserver',
  ssldir: '/etc/puppetlabs/puppet/ssl',
};

const SYSTEM_PACKAGE: ServerFolders = {
  confdir: '/etc/puppet',
  codedir: '/etc/puppet',
  vardir: '/var/lib/puppet',
  logdir: '/var/log/puppet',
  rundir: '/var/run/puppet',
  ssldir: '/var/lib/puppet/ssl',
};

const SERVER = 'puppet';

function pathsBelow(
  { confdir, codedir, vardir, ssldir }: ServerFolders,
  environment: string,
): Record<string, Value> {
  const root = `${codedir}/environments/${environment}`;
  return {
    config: `${confdir}/puppet.conf`,
    hiera_config: `${confdir}/hiera.yaml`,
    fileserverconfig: `${confdir}/fileserver.conf`,
    autosign: `${confdir}/autosign.conf`,
    route_file: `${confdir}/routes.yaml`,
    csr_attributes: `${confdir}/csr_attributes.yaml`,
    manifestdir: `${confdir}/manifests`,
    environmentpath: `${codedir}/environments`,
    basemodulepath: `${codedir}/modules`,
    modulepath: `${root}/modules:${codedir}/modules`,
    manifest: `${root}/manifests`,
    libdir: `${vardir}/lib`,
    factpath: `${vardir}/lib/facter:${vardir}/facts`,
    pluginfactdest: `${vardir}/facts.d`,
    statedir: `${vardir}/state`,
    reportdir: `${vardir}/reports`,
    bucketdir: `${vardir}/bucket`,
    clientbucketdir: `${vardir}/clientbucket`,
    yamldir: `${vardir}/yaml`,
    templatedir: `${vardir}/templates`,
    cadir: `${ssldir}/ca`,
    cacert: `${ssldir}/ca/ca_crt.pem`,
    cacrl: `${ssldir}/ca/ca_crl.pem`,
    certdir: `${ssldir}/certs`,
    privatekeydir: `${ssldir}/private_keys`,
    publickeydir: `${ssldir}/public_keys`,
    localcacert: `${ssldir}/certs/ca.pem`,
    hostcert: `${ssldir}/certs/${SERVER}.pem`,
    hostprivkey: `${ssldir}/private_keys/${SERVER}.pem`,
    hostpubkey: `${ssldir}/public_keys/${SERVER}.pem`,
    hostcrl: `${ssldir}/crl.pem`,
  };
}

/** `$settings::...` as a server installed from Puppet's own packages has them. */
export function serverSettings({ dialect, settings }: Environment): Map<string, Value> {
  const folders = dialect.structuredFacts ? AGENT_PACKAGE : SYSTEM_PACKAGE;
  const values = Object.entries<Value>({
    ...folders,
    ...pathsBelow(folders, settings.environment),
    environment: settings.environment,
    certname: SERVER,
    server: SERVER,
    ca_server: SERVER,
    report_server: SERVER,
    server_list: [],
    serverport: 8140n,
    masterport: 8140n,
    ca_port: 8140n,
    user: 'puppet',
    group: 'puppet',
    runinterval: 1800n,
    log_level: 'notice',
    digest_algorithm: digestAlgorithmOf(dialect),
    node_terminus: 'plain',
    external_nodes: 'none',
    data_binding_terminus: 'hiera',
    report: true,
    reports: 'store',
    noop: false,
    show_diff: false,
    tasks: false,
    rich_data: dialect.catalogValues === 'rich',
    storeconfigs: true,
    storeconfigs_backend: 'puppetdb',
    strict: dialect.strict ? 'error' : 'warning',
    strict_variables: dialect.strictVariables,
    ordering: dialect.unrelatedOrder,
  });
  return new Map([...values, ['all_local', new PuppetHash(values)]]);
}
