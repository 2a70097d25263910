class app (String $root, String $migration, String $owner, Sensitive $password) {
  include app::service

  exec { 'migrate':
    command => $migration,
  }
  -> Class['app::service']

  file { "${root}/data": ensure => directory, owner => $owner }
  file { "${root}/old.conf": ensure => absent, source => 'puppet:///modules/app/old.conf' }
  exec { 'log in':
    command   => "/bin/sh -c 'echo ${password.unwrap} is refused; exit 3'",
    logoutput => on_failure,
  }
  exec { 'check [disk]: /var':
    command => "/bin/sh -c 'echo no space left; echo giving up; exit 1'",
  }

  file { "${root}/app.conf": source => 'puppet:///modules/app/app.conf' }
  ~> exec { 'reload': command => '/bin/true', refreshonly => true }
  exec { 'warm up': command => "/bin/sh -c 'sleep 2; touch ${root}/warm'", creates => "${root}/warm" }

  exec { 'unguarded': command => '/bin/true' }
  file { "${root}/stamp": content => "Made at ${Timestamp()}\n" }
  ~> exec { 'restart': command => '/bin/true', refreshonly => true }
  file { "${root}/conf.d": ensure => directory, recurse => true, purge => true }
  -> exec { 'mark': command => "/usr/bin/touch ${root}/conf.d/done", creates => "${root}/conf.d/done" }
}
