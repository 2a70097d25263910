# Slips that bug reports are full of, each beside sound code that looks like it. The fields are as in failures.yaml.

names that are not escapes, and a query:
  site: |
    file { "${root}/a": source => 'puppet:///modules/app/a%20b' }
    file { "${root}/b": source => 'puppet:///modules/app/c d' }
    file { "${root}/c": source => 'puppet:///modules/app/one?v=1' }
  files: &app { modules/app/files/a%20b: x, modules/app/files/c d: x, modules/app/files/one: x }
  puppet: accepts

an escaped space, and one slash:
  site: |
    file { "${root}/a": source => 'puppet:///modules/app/c%20d' }
    file { "${root}/b": source => 'puppet:/modules/app/gone' }
  files: *app
  finds: [error missing-source c%20d, error missing-source gone]
  puppet: says Could not retrieve information from environment

addresses without modules/:
  site: |
    file { "${root}/a": source => 'puppet:///app/one' }
    file { "${root}/b": source => 'puppet:///module/app/one' }
    file { "${root}/c": source => 'puppet:///app/files/one' }
  files: *app
  finds: [&meant 'warning missing-source puppet:///modules/app/one', *meant, *meant]
  fixed: "'puppet:///modules/app/one'"
  puppet: says Could not retrieve information from environment

an address with two slashes:
  site: |
    file { "${root}/a": source => 'puppet://modules/app/one' }
  files: *app
  finds: [*meant]
  fixed: "'puppet:///modules/app/one'"

commands that need a shell:
  os: Debian
  site: |
    Exec { path => '/bin:/usr/bin' }
    exec { 'a': command => "cd ${root} && ls" }
    exec { 'b': command => 'A=b ls' }
    exec { 'c': command => 'ls', unless => 'if true; then true; fi' }
    exec { 'd': command => ' ls' }
    exec { 'e': command => 'source env && ls', creates => "${root}/done" }
  finds:
    - error fails-when-applied 'cd'
    - error fails-when-applied 'A=…'
    - error fails-when-applied unless starts with 'if'
    - error fails-when-applied white space
    - warning fails-when-applied 'source'
  fixed: provider => shell
  puppet: says (?m)command 'cd'.*command 'A=b'.*command 'if'.*command ''.*command 'source'

commands that have a shell, or a program named cd:
  os: RedHat
  site: |
    exec { 'a': command => 'source env && ls', provider => shell }
    exec { 'b': command => 'cd /tmp && ls', path => '/usr/bin', unless => '[ -e /a ]' }

a script with no mode:
  site: |
    file { "${root}/setup": content => "#!/bin/sh\n" }
    exec { "${root}/setup": }
  finds: [warning fails-when-applied not executable]
  fixed: mode => '0755'
  puppet: says is not executable

a script that a package may have brought:
  site: |
    file { '/etc/init.d/app': content => "#!/bin/sh\n" }
    exec { '/etc/init.d/app reload': }

a check that may not be run:
  site: |
    file { "${root}/check": content => "#!/bin/sh\n", mode => '0644' }
    exec { '/bin/true': unless => "${root}/check" }
  finds: [error fails-when-applied not executable]
  puppet: says is not executable

a parent that is not replaced:
  site: |
    exec { "/bin/mkdir ${root}/d": creates => "${root}/d" }
    -> file { "${root}/d": source => 'puppet:///modules/app/one', replace => false }
    file { "${root}/d/a": content => 'x' }
  files: *app
  puppet: accepts

a line in a file that a command makes anew:
  modules: [stdlib]
  site: |
    file { "${root}/a": ensure => absent }
    -> exec { "/bin/touch ${root}/a": }
    -> file_line { 'a': path => "${root}/a", line => 'x' }
  puppet: accepts

two lines as one:
  modules: [stdlib]
  site: |
    file { "${root}/a": ensure => file }
    file_line { 'a': path => "${root}/a", line => "one\ntwo" }
    file_line { 'b': path => "${root}/a", line => "three\nfour", match => '^three', replace => false }
  finds: ['warning never-settles File_line\[a\]']
  puppet: always File_line\[a\]

fragments that agree once they are in order:
  modules: [concat, stdlib, inifile]
  site: |
    concat_file { "${root}/a": }
    concat_fragment { 'value': target => "${root}/a", content => "22\n", order => 10 }
    concat_fragment { 'key': target => "${root}/a", content => 'port = ', order => 9 }
    concat_fragment { 'section': target => "${root}/a", content => "[main]\n", order => 1 }
    Concat_file["${root}/a"] -> file_line { 'a': path => "${root}/a", line => 'port = 22' }
    -> ini_setting { 'a': ensure => present, path => "${root}/a", section => main, setting => port, value => '22' }
    -> ini_setting { 'b': ensure => present, path => "${root}/a", section => main, setting => port, value => ' 22' }
  puppet: settles

a Sensitive value in a title that is the command, and in what is deferred:
  site: |
    $password = Sensitive('example')
    exec { "/bin/echo ${password} > ${root}/a": }
    file { "${root}/b": content => Deferred('sprintf', ["%s ${password}", 'x']) }
  finds: [warning wrong-content command, warning wrong-content content]
  puppet: writes (?m)Sensitive \[value redacted\].*Sensitive \[value redacted\]

configuration in a folder that is copied:
  site: |
    file { '/etc/exampledb': source => 'puppet:///modules/app/etc', recurse => true }
    file { '/etc/exampledb/conf.d/a.conf': content => 'x' }
    package { 'exampledb': }
  files: { modules/app/files/etc/conf.d/README: x }

a match that is no regular expression:
  modules: [stdlib]
  site: |
    file { "${root}/a": ensure => file }
    file_line { 'a': path => "${root}/a", line => '* soft nofile 9', match => '* soft' }
    file_line { 'b': path => "${root}/a", line => '* hard nofile 9', match => '^\* hard(?~x)' }
  finds: ['error fails-when-applied File_line\[a\]']
  puppet: says target of repeat operator

X after = in a mode:
  site: |
    file { "${root}/a": ensure => directory, mode => 'u=rwX,go=rX' }
  finds: [error fails-when-applied X only after]
  fixed: mode => 'u=rw\+X,go=r\+X'
  puppet: says X only works with

X after - in the mode of a file with content:
  site: |
    file { "${root}/a": content => 'a', mode => 'go-X' }
  finds: [error fails-when-applied X only after]
  puppet: says X only works with

modes that Puppet takes, or never reads:
  site: |
    file { "${root}/a": ensure => directory, mode => 'u=rw+X,go=r+X' }
    file { "${root}/b": ensure => absent, mode => 'u=rwX' }
    file { "${root}/c": ensure => link, target => "${root}/a", mode => 'u=rwX' }
    file { "${root}/d": content => "#!/bin/sh\n", mode => 'a=r,u+x' }
    exec { "${root}/d": }
  puppet: accepts

a script whose symbolic mode lets nobody run it:
  site: |
    file { "${root}/setup": content => "#!/bin/sh\n", mode => 'u=rw,go=r' }
    exec { "${root}/setup": }
  finds: [error fails-when-applied not executable]
  fixed: mode => 'u=rw,go=r,u\+x'
  puppet: says is not executable

an empty list of sources:
  site: |
    file { "${root}/a": ensure => file, source => [] }
  finds: [error missing-source list of sources is empty]
  puppet: says Could not retrieve information from environment
