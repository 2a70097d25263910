# Dashboards for the shop.
class profile::grafana (
  Integer $port = 3000,
) {
  include repos::grafana

  package { 'grafana':
    ensure => installed,
  }

  file { '/etc/grafana/grafana.ini':
    ensure  => file,
    content => "[server]\nhttp_port = ${port}\n",
    require => Package['grafana'],
    notify  => Service['grafana-server'],
  }

  service { 'grafana-server':
    ensure => running,
    enable => true,
  }
}
