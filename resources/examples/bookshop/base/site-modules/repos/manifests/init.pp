# Debian's package sources.
class repos (
  String $mirror,
) {
  file { '/etc/apt/sources.list':
    ensure  => file,
    content => "deb ${mirror} ${facts['os']['distro']['codename']} main\n",
    notify  => Exec['apt-update'],
  }

  exec { 'apt-update':
    command     => 'apt-get update',
    refreshonly => true,
  }
}
