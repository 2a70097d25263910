# `finds` lists Catwalk's diagnostics, each as its severity, its code and a pattern for its message.
# `fixed` is a pattern for the manifest after the best fix. `puppet` is what scripts/confirm-forecast.rb sees.

a source that is misspelt:
  site: |
    file { "${root}/key": source => 'puppet:///modules/keys/KEY-12' }
  files: &keys { modules/keys/files/KEY-11: key }
  finds: [error missing-source modules/keys/files/KEY-12]
  fixed: modules/keys/KEY-11
  puppet: says Could not retrieve information from environment

a source that spells out files/:
  site: |
    file { "${root}/key": source => 'puppet:///modules/keys/files/KEY-11' }
  files: *keys
  finds: [error missing-source]
  fixed: modules/keys/KEY-11
  puppet: says Could not retrieve information from environment

a source in no module:
  site: |
    file { "${root}/key": source => 'puppet:///modules/nowhere/KEY-11' }
  finds: [error missing-source no module nowhere]
  puppet: says Could not retrieve information from environment

a missing folder that is copied:
  site: |
    file { "${root}/all": ensure => directory, recurse => true, source => 'puppet:///modules/keys/all' }
  files: *keys
  finds: [error missing-source]
  puppet: says Could not retrieve information from environment

a later source that is there:
  site: |
    file { "${root}/key": source => ['puppet:///modules/keys/a', 'puppet:///modules/keys/KEY-11'] }
  files: *keys
  puppet: settles

the missing source of a file that is removed:
  site: |
    file { "${root}/key": ensure => absent, source => 'puppet:///modules/keys/gone' }
  files: *keys
  finds: [error missing-source]
  fixed: ensure => absent }
  puppet: says Could not retrieve information from environment

the missing source of a file whose checksum is given:
  site: |
    exec { "/usr/bin/touch ${root}/key": creates => "${root}/key" }
    -> file { "${root}/key":
      ensure         => file,
      source         => 'puppet:///modules/keys/gone',
      checksum       => md5,
      checksum_value => 'd41d8cd98f00b204e9800998ecf8427e',
    }
  files: *keys
  puppet: settles

sources that the machine or the server may have:
  site: |
    file { "${root}/a": source => ['puppet:///modules/keys/a', '/usr/share/a'] }
    file { "${root}/b": source => 'puppet:///private/b' }
    file { "${root}/c": source => 'puppet://files.example.com/modules/keys/c' }
    file { "${root}/d": source => 'puppet:///modules/keys/d.key' }
    file { "${root}/e": source => 'puppet:///modules/private/e' }
  files: { modules/keys/files/KEY-11: key, .gitignore: "*.key\n/modules/private/\n" }

the missing source of a fragment:
  modules: [concat, stdlib]
  site: |
    concat_file { "${root}/all": }
    concat_fragment { 'a': target => "${root}/all", source => 'puppet:///modules/keys/a' }
  files: *keys
  finds: [error missing-source]
  puppet: says Could not retrieve source

a schedule that is not declared:
  site: |
    schedule { 'nights': range => '2 - 4' }
    file { ["${root}/a", "${root}/b"]: ensure => file, schedule => 'night' }
    file { "${root}/c": ensure => file, schedule => 'daily' }
  finds: [error fails-when-applied 'night']
  fixed: schedule => 'nights'
  puppet: says Could not find schedule night

a deferred function that nothing has:
  site: |
    file { "${root}/a": content => Deferred('secrets::fetch', ['db']) }
  finds: [error fails-when-applied secrets::fetch]
  puppet: says Unknown function

a deferred function in the Puppet language:
  agent: true
  site: |
    file { "${root}/a": content => Deferred('join', [[Deferred('vault::read', [])]]) }
  files: { modules/vault/functions/read.pp: "function vault::read() { 'x' }" }
  finds: [error fails-when-applied vault::read]
  puppet: says Unknown function

a deferred function whose signature needs a type alias:
  agent: true
  site: |
    file { "${root}/a": content => Deferred('vault::read', ['db']) }
  files:
    modules/vault/types/path.pp: type Vault::Path = String
    modules/vault/lib/puppet/functions/vault/read.rb: |
      Puppet::Functions.create_function(:'vault::read') do
        dispatch(:read) { param 'Variant[Vault::Path, Integer]', :path }
        def read(path); path; end
      end
  finds: [error fails-when-applied Vault::Path]
  puppet: says Vault::Path

a deferred template:
  agent: true
  site: |
    file { "${root}/a": content => Deferred('epp', ['app/a.epp', {}]) }
  files: { modules/app/templates/a.epp: text }
  finds: [error fails-when-applied app/a.epp]
  puppet: says Could not find template

deferred functions that the agent has:
  agent: true
  site: |
    file { "${root}/a": content => Deferred('inline_epp', [Deferred('vault::read', ['db'])]) }
  files:
    modules/vault/lib/puppet/functions/vault/read.rb: |
      Puppet::Functions.create_function(:'vault::read') do
        dispatch(:read) { param 'String', :path }
        def read(path); path; end
      end
  puppet: writes \Adb\z

a parent that is removed:
  site: |
    file { "${root}/old": ensure => absent, force => true }
    file { "${root}/old/app.conf": content => 'x' }
    file { "${root}/old/gone.conf": ensure => absent }
  finds: [error fails-when-applied old/app.conf]
  puppet: says Error.*app.conf.*(No such file|does not exist)

a parent that is absent, but is not removed if it is there:
  site: |
    file { "${root}/old": ensure => absent }
    file { "${root}/old/app.conf": content => 'x' }
  finds: [warning fails-when-applied old/app.conf]
  puppet: says Error.*app.conf.*(No such file|does not exist)

a parent that is a plain file:
  site: |
    file { "${root}/plain": ensure => file }
    file { "${root}/plain/app.conf": content => 'x' }
  finds: [error fails-when-applied plain/app.conf]
  fixed: ensure => directory
  puppet: says Error.*app.conf

a parent that is only present:
  site: |
    file { "${root}/plain": ensure => present }
    file { "${root}/plain/app.conf": content => 'x' }
  finds: [warning fails-when-applied plain/app.conf]
  fixed: ensure => directory
  puppet: says Error.*app.conf

a parent that is purged:
  site: |
    exec { "/bin/mkdir -p ${root}/conf/sites": }
    -> file { "${root}/conf": ensure => directory, recurse => true, purge => true, force => true }
    file { "${root}/conf/sites/a": content => 'x' }
  finds: [error fails-when-applied conf/sites/a]
  fixed: conf/sites.*ensure => directory
  puppet: says Error.*sites/a

a parent that the purge ignores:
  site: |
    exec { "/bin/mkdir -p ${root}/conf/sites": creates => "${root}/conf/sites" }
    -> file { "${root}/conf": ensure => directory, recurse => true, purge => true, force => true, ignore => 'sites' }
    file { "${root}/conf/sites/a": content => 'x' }
  puppet: settles

orders that cannot be compared:
  modules: [concat, stdlib]
  site: |
    concat_file { "${root}/all": order => 'numeric' }
    concat_fragment { 'a': target => "${root}/all", content => 'a', order => '10' }
    concat_fragment { 'b': target => "${root}/all", content => 'b', order => '20-b' }
  finds: [error fails-when-applied '20-b']
  fixed: order => 'alpha'
  puppet: says comparison of Array with Array failed

mixed orders that are sorted as text:
  modules: [concat, stdlib]
  site: |
    concat_file { "${root}/all": order => 'alpha' }
    concat_fragment { 'a': target => "${root}/all", content => 'a', order => '10' }
    concat_fragment { 'b': target => "${root}/all", content => 'b', order => '20-b' }
  puppet: settles

a program that may not be run:
  site: |
    file { "${root}/setup": content => "#!/bin/sh\n", mode => '0644' }
    exec { "${root}/setup --all": }
  finds: [error fails-when-applied not executable]
  fixed: mode => '0755'
  puppet: says is not executable

a program that a command makes executable:
  site: |
    file { "${root}/setup": content => "#!/bin/sh\n", mode => '0644' }
    exec { "/bin/chmod +x ${root}/setup": }
    exec { "${root}/setup --all": }
  puppet: accepts

a link to nothing:
  site: |
    file { "${root}/current": ensure => link }
  finds: [warning fails-when-applied no target]
  puppet: says Cannot create a symlink without a target

a line in a file that is removed:
  modules: [stdlib]
  site: |
    file { "${root}/a": ensure => absent }
    file_line { 'a': path => "${root}/a", line => 'x' }
  finds: ['error fails-when-applied File_line\[a\]']
  puppet: says No such file

a provider of another system:
  noop: true
  site: |
    service { 'example': ensure => running, provider => launchd }
  finds: [error fails-when-applied launchd]
  puppet: says Provider launchd is not functional

two users with one number:
  site: |
    user { 'ann': ensure => present, uid => 2001 }
    user { 'bob': ensure => present, uid => '2001' }
    user { 'toor': ensure => present, uid => 2001, allowdupe => true }
  finds: ['warning fails-when-applied User\[bob\].*2001']

what Windows forbids:
  os: windows
  site: |
    file { 'C:/app/what?.txt': content => 'x' }
    file { 'C:/app/a': source => 'C:/b', source_permissions => use }
    exec { 'dir': provider => shell }
    user { 'app': ensure => present }
    group { 'App': ensure => present }
  finds:
    - error fails-when-applied what\?
    - error fails-when-applied source_permissions
    - error fails-when-applied Group\[App\]
    - error fails-when-applied shell
