# The storefront, behind nginx.
class profile::shop (
  String  $server_name,
  Integer $port,
) {
  include nginx

  group { 'shop':
    ensure => present,
  }

  user { 'shop':
    ensure => present,
    gid    => 'shop',
    home   => '/srv/shop',
  }

  file { ['/srv/shop', '/srv/shop/public']:
    ensure => directory,
    owner  => 'shop',
    group  => 'shop',
  }

  package { 'telnet':
    ensure => installed,
  }

  nginx::site { 'shop':
    server_name => $server_name,
    port        => $port,
    root        => '/srv/shop/public',
    require     => File['/srv/shop/public'],
  }
}
