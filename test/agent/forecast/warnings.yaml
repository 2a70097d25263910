a Sensitive value in a string:
  site: |
    $password = Sensitive('example')
    file { "${root}/a": content => "password=${password}\n" }
  finds: [warning wrong-content Sensitive]
  fixed: Sensitive\("password=\$\{password.unwrap\}\\n"\)
  puppet: writes password=Sensitive \[value redacted\]

a Sensitive value in ERB:
  site: |
    $password = Sensitive('example')
    file { "${root}/a": content => inline_template('password=<%= @password %>') }
  finds: [warning wrong-content Sensitive]
  puppet: writes password=Sensitive \[value redacted\]

a Deferred value in a string:
  site: |
    $later = Deferred('join', [['a', 'b']])
    file { "${root}/a": content => "password=${later}" }
  finds: [warning wrong-content Deferred]
  puppet: writes password=Deferred\(

a value that nothing decrypts:
  site: |
    file { "${root}/a": content => "password=${lookup('password')}" }
    file { "${root}/common.eyaml": content => "password: ${lookup('password')}" }
  files:
    hiera.yaml: '{ version: 5 }'
    data/common.yaml: 'password: ENC[PKCS7,MIIBeQYJKoZIhvcNAQcDoIIBajCCAWYCAQAx]'
  finds: [warning wrong-content ENC]

a fragment with no target:
  modules: [concat, stdlib]
  site: |
    concat_file { 'lb.conf': path => "${root}/lb.conf" }
    concat_fragment { 'head': target => "${root}/lb.conf", content => 'head' }
    concat_fragment { 'check': target => 'lb.cnf', content => 'check' }
  finds: [warning fragment-without-target lb.cnf]
  fixed: target => 'lb.conf'
  puppet: writes \Ahead\z

content against a line:
  modules: [stdlib]
  site: |
    file { "${root}/a": content => "Port 22\n" }
    file_line { 'no root': path => "${root}/a", line => 'AllowRoot no' }
  finds: ['warning never-settles File_line\[no root\]']
  fixed: replace => false
  puppet: always content changed

a source against a line:
  modules: [stdlib]
  site: |
    file { "${root}/a": source => 'puppet:///modules/app/a' }
    file_line { 'port': ensure => absent, path => "${root}/a", match => '^Port', match_for_absence => true }
  files: { modules/app/files/a: "Port 22\n" }
  finds: [warning never-settles]
  puppet: always content changed

lines that the content agrees with:
  modules: [stdlib]
  site: |
    file { "${root}/a": content => "Port 22\n" }
    file_line { 'there': path => "${root}/a", line => 'Port 22' }
    file_line { 'not there': ensure => absent, path => "${root}/a", line => 'Port 23' }
    file_line { 'kept': path => "${root}/a", line => 'Port 24', match => '^Port', replace => false }
    file { "${root}/seeded": content => "Port 22\n", replace => false }
    file_line { 'seeded': path => "${root}/seeded", line => 'AllowRoot no' }
  puppet: settles

fragments against a line:
  modules: [concat, stdlib]
  site: |
    concat_file { "${root}/a": }
    concat_fragment { 'a': target => "${root}/a", content => "Port 22\n" }
    file_line { 'there': path => "${root}/a", line => 'Port 22' }
    file_line { 'no root': path => "${root}/a", line => 'AllowRoot no' }
  finds: ['warning never-settles File_line\[no root\]']
  puppet: always content changed

content against a setting:
  modules: [inifile]
  site: |
    file { "${root}/a": content => "[main]\nport = 22\n[other]\nuser = app\n" }
    ini_setting { 'port': ensure => present, path => "${root}/a", section => 'main', setting => 'port', value => '22' }
    ini_setting { 'user': ensure => present, path => "${root}/a", section => 'main', setting => 'user', value => 'app' }
  finds: ['warning never-settles Ini_setting\[user\]']
  puppet: always content changed

content against a host:
  modules: [host_core]
  site: |
    file { "${root}/hosts": content => "127.0.0.1 localhost\n" }
    host { 'db': ip => '10.0.0.1', target => "${root}/hosts" }
  finds: ['warning never-settles Host\[db\]']
  puppet: always content changed

a purge against a setting:
  modules: [inifile]
  site: |
    file { "${root}/conf.d": ensure => directory, recurse => true, purge => true }
    -> ini_setting { 'a': ensure => present, path => "${root}/conf.d/a.ini", section => 's', setting => 'k', value => 'v' }
  finds: ['warning never-settles Ini_setting\[a\]']
  fixed: a.ini.*ensure => file
  puppet: always a.ini\]/ensure. removed

a purge against what a command creates:
  site: |
    file { "${root}/conf.d": ensure => directory, recurse => true, purge => true }
    -> exec { "/bin/touch ${root}/conf.d/done": creates => "${root}/conf.d/done" }
  finds: [warning never-settles]
  puppet: always executed successfully

two lines for one match:
  modules: [stdlib]
  site: |
    file { "${root}/a": ensure => file }
    file_line { 'one': path => "${root}/a", line => 'Port 22', match => '^Port ' }
    file_line { 'two': path => "${root}/a", line => 'Port 23', match => '^Port ' }
  finds: ['warning never-settles File_line\[two\]']
  puppet: always File_line

two values for one setting:
  modules: [inifile]
  site: |
    ini_setting { 'one': ensure => present, path => "${root}/a", section => 's', setting => 'k', value => '1' }
    ini_setting { 'two': ensure => present, path => "${root}/a", section => 's', setting => 'k', value => '2' }
  finds: ['warning never-settles Ini_setting\[two\]']
  puppet: always value changed

two spellings of one file on Windows:
  os: windows
  site: |
    file { 'C:/app/a.conf': content => 'one' }
    file { 'C:/App/a.conf': content => 'two' }
  finds: [warning never-settles]

paths on Windows that are not known:
  os: windows
  site: |
    file { 'one': path => Deferred('join', [['C:/a']]), content => 'one' }
    file { 'two': path => Deferred('join', [['C:/b']]), content => 'two' }

a service before its package:
  site: |
    service { 'exampledb': ensure => running }
    package { 'exampledb-server': ensure => installed }
  finds: ['warning needs-second-run Service\[exampledb\]']
  fixed: require => Package\['exampledb-server'\]

configuration before its package:
  site: |
    file { '/etc/exampledb/conf.d/a.conf': content => 'x' }
    package { 'exampledb': ensure => installed }
  finds: [warning needs-second-run a.conf]
  fixed: require => Package\['exampledb'\]

what comes first without harm:
  site: |
    file { '/etc/exampledb': ensure => directory }
    file { '/etc/exampledb/a.conf': content => 'x' }
    file { '/etc/ssh/sshd_config': content => 'x' }
    service { 'cron': ensure => running }
    service { 'old': ensure => stopped }
    package { 'queue-common': }
    service { 'queue': ensure => running }
    package { ['exampledb', 'ssh', 'cron', 'old', 'queue']: ensure => installed }

a group removed before its user:
  site: |
    user { 'ann': ensure => absent, gid => 'staff2' }
    group { 'staff2': ensure => absent }
  finds: ['warning needs-second-run Group\[staff2\]']
  fixed: require => User\['ann'\]

a package before its repository:
  site: |
    package { ['grafana-agent', 'curl']: }
    yumrepo { 'grafana': baseurl => 'https://rpm.example.com/' }
  finds: ['warning needs-second-run Package\[grafana-agent\]']

a package before the update that follows its repository:
  site: |
    package { 'curl': }
    file { '/etc/apt/sources.list.d/grafana.list': content => 'deb', notify => Exec['update'] }
    package { 'grafana': require => File['/etc/apt/sources.list.d/grafana.list'] }
    exec { 'update': command => '/usr/bin/apt-get update', refreshonly => true }
  finds: ['warning needs-second-run Exec\[update\]']
  fixed: Exec\['update'\] -> Package\['grafana'\]
