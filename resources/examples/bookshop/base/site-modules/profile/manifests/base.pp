# What every server gets.
class profile::base (
  Array[String] $packages = [],
) {
  class { 'repos':
    stage => 'setup',
  }

  include chrony

  package { $packages:
    ensure => installed,
  }

  file { '/etc/motd':
    ensure  => file,
    content => "${trusted['hostname']} in ${facts['datacenter']} is managed by Puppet.\n",
  }
}
