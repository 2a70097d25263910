# Debian has no Grafana, so it comes from a source of its own.
class repos::grafana {
  file { '/etc/apt/sources.list.d/grafana.list':
    ensure  => file,
    content => "deb https://mirror.example.com/grafana stable main\n",
    notify  => Exec['apt-update'],
  }
}
