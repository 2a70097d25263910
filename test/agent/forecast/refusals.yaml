# Values that the agent refuses before it applies anything.

the refusal of environment in exec:
  noop: true
  site: |
    exec { '/bin/true': environment => [Sensitive('A=b')] }
  finds: [error invalid-resource environment]
  puppet: says Error.*(failed on|Validation of)

the refusal of path in exec:
  noop: true
  site: |
    exec { 'true': path => [Sensitive('/bin')] }
  finds: [error invalid-resource path]
  puppet: says Error. Could not set path

the refusal of onlyif in exec:
  noop: true
  site: |
    exec { '/bin/true': onlyif => [Sensitive('/bin/true')] }
  finds: [error invalid-resource onlyif]
  puppet: says Error. no implicit conversion

the refusal of unless in exec:
  noop: true
  site: |
    exec { '/bin/true': unless => true }
  finds: [error invalid-resource unless]
  puppet: says Error. no implicit conversion

the refusal of cwd in exec:
  noop: true
  site: |
    exec { '/bin/true': cwd => ['/a', '/b'] }
  finds: [error invalid-resource cwd]
  puppet: says Error.*(failed on|Validation of)

the refusal of source in file:
  noop: true
  site: |
    file { "${root}/a": source => [Sensitive('/etc/hostname')] }
  finds: [error invalid-resource source]
  puppet: says Error.*(failed on|Validation of)

the refusal of target in file:
  noop: true
  site: |
    file { "${root}/a": ensure => link, target => '' }
  finds: [error invalid-resource target]
  puppet: says Error.*(failed on|Validation of)

the refusal of checksum_value in file:
  noop: true
  site: |
    file { "${root}/a": source => '/etc/hostname', checksum => md5, checksum_value => 'abc' }
  finds: [error invalid-resource checksum_value]
  puppet: says Error.*(failed on|Validation of)

the refusal of path in filebucket:
  noop: true
  site: |
    filebucket { 'a': path => 'here' }
  finds: [error invalid-resource path]
  puppet: says Error.*(failed on|Validation of)

the refusal of purged in package:
  noop: true
  site: |
    package { 'a': ensure => purged, provider => gem }
  finds: [error invalid-resource purged]
  puppet: says Error.*(failed on|Validation of)

the refusal of version in package:
  noop: true
  site: |
    package { 'a': ensure => '1.2', provider => dpkg }
  finds: [error invalid-resource version]
  puppet: says Error.*(failed on|Validation of)

the refusal of disabled in package:
  noop: true
  site: |
    package { 'a': ensure => disabled, provider => apt }
  finds: [error invalid-resource disabled]
  puppet: says Error.*(failed on|Validation of)

the refusal of mark in package:
  noop: true
  site: |
    package { 'a': ensure => absent, mark => hold, provider => apt }
  finds: [error invalid-resource mark]
  puppet: says Error.*(failed on|Validation of)

the refusal of mask in service:
  noop: true
  site: |
    service { 'a': enable => mask, provider => debian }
  finds: [error invalid-resource mask]
  puppet: says Error.*(failed on|Validation of)

the refusal of manual in service:
  noop: true
  site: |
    service { 'a': enable => manual, provider => systemd }
  finds: [error invalid-resource manual]
  puppet: says Error.*(failed on|Validation of)

the refusal of purge_ssh_keys in user:
  noop: true
  site: |
    user { 'a': purge_ssh_keys => ['keys'] }
  finds: [error invalid-resource purge_ssh_keys]
  puppet: says Error.*(failed on|Validation of)

the refusal of role in user:
  noop: true
  site: |
    user { 'a': ensure => role }
  finds: [error invalid-resource role]
  puppet: says Error.*(failed on|Validation of)

the refusal of groups in user:
  noop: true
  site: |
    user { 'a': groups => [Sensitive('b')] }
  finds: [error invalid-resource groups]
  puppet: says Error.*(failed on|Validation of)

the refusal of range in schedule:
  noop: true
  site: |
    schedule { 'a': range => '22 - 24' }
  finds: [error invalid-resource range]
  puppet: says Error.*(failed on|Validation of)

the refusal of repeat in schedule:
  noop: true
  site: |
    schedule { 'a': period => daily, periodmatch => number, repeat => 2 }
  finds: [error invalid-resource repeat]
  puppet: says Error.*(failed on|Validation of)

the refusal of age in tidy:
  noop: true
  site: |
    tidy { "${root}/a": age => 7 }
  finds: [error invalid-resource age]
  puppet: says Error.*(failed on|Validation of)

the refusal of size in tidy:
  noop: true
  site: |
    tidy { "${root}/a": size => 7 }
  finds: [error invalid-resource size]
  puppet: says Error.*(failed on|Validation of)

the refusal of ensure in resources:
  noop: true
  site: |
    resources { 'exec': purge => true }
  finds: [error invalid-resource ensure]
  puppet: says Error.*(failed on|Validation of)

the refusal of unless_uid in resources:
  noop: true
  site: |
    resources { 'user': unless_uid => ['1..5'] }
  finds: [error invalid-resource unless_uid]
  puppet: says Error.*(failed on|Validation of)

values that only look wrong:
  noop: true
  site: |
    exec { '/bin/true': environment => Sensitive(['A=b']), unless => [['/bin/test', '-e', '/']] }
    schedule { 'a': range => '22:30 - 4', period => daily, repeat => 2 }
    tidy { "${root}/a": age => '7', recurse => 1 }
    user { 'a': purge_ssh_keys => ['~/keys', '%h/more'] }
  puppet: accepts

what the agent refuses on Windows:
  os: windows
  site: |
    file { '/opt/a': content => 'x' }
    exec { 'C:/a.exe': user => 'app' }
    package { 'a': ensure => latest }
    service { 'a': logonpassword => 'x' }
  finds:
    - error invalid-resource /opt/a
    - error invalid-resource user
    - error invalid-resource latest
    - error invalid-resource logonaccount

a repository with no address:
  site: |
    yumrepo { 'a': baseurl => 'rpm.example.com/el8', priority => 'high' }
  finds: [error invalid-resource baseurl, error invalid-resource priority]
