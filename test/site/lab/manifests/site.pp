# What a real Puppet Server and PuppetDB made of this site is in ../recorded.
class base {
  @@host { $trusted['certname']: ip => $facts['networking']['ip'], tag => ["zone-${facts['zone']}", 'All'] }
  Host <<| tag == "zone-${facts['zone']}" |>>
  file { 'motd': path => '/etc/motd', content => "${facts['role']}\n", mode => '0644', audit => [owner, mode] }
}

class web (Integer $port = 8080 + $facts['rack'], Array $sites = ['shop', 'blog'], Hash $tls = { on => true, ports => [443, 8443] }) {
  package { 'nginx': ensure => installed }
  service { 'nginx': ensure => running, enable => true, require => [Package['nginx'], File['/etc/motd']] }
  $sites.each |$site| { site { $site: port => $port } }
}

define site (Integer $port, Float $weight = 1.0) {
  @@notify { "${title} on ${trusted['certname']}": message => $port }
}

class db (Sensitive $password = Sensitive('not-a-real-one')) {
  $clients = puppetdb_query('inventory[facts.networking.ip] { resources { type = "Class" and title = "Web" } }')
  file { '/etc/db/clients': content => $clients.map |$row| { $row['facts.networking.ip'] }.sort.join("\n") }
  file { '/etc/db/password': content => $password }
  exec { 'init': command => '/bin/true', alias => 'setup' }
  rich { 'values':
    value => [/a\/b/, default, Timestamp('2020-01-02T03:04:05 UTC'), Timespan(90), SemVer('1.2.3'), Binary('YWJj'),
      Integer[1, 2], URI('https://example.com/a'), Deferred('join', [['a'], ',']), Sensitive('inner'), 9007199254740993,
      { 1 => one, [2] => two, zebra => undef, 'a' => 2.5 }, File['motd']],
  }
}

define rich ($value) {}

class lb {
  $backends = puppetdb_query(['from', 'resources', ['extract', ['certname', 'parameters.port'],
    ['and', ['=', 'type', 'Class'], ['=', 'title', 'Web']]], ['order_by', ['certname']]])
  file { '/etc/lb/backends': content => String($backends.map |$row| { [$row['certname'], $row['parameters.port']] }) }
  file { '/etc/lb/zones':
    content => String(puppetdb_query('facts[count(), avg(value), sum(value)] { name = "rack" }').map |$row| {
      [$row['count'], $row['sum'], type($row['avg'], 'generalized')]
    }),
  }
}

if $facts['call'] {
  notify { 'answer': message => [call($facts['call']['name'], *$facts['call']['args'])] }
} else {
  include base, $facts['role']
}
