# A PostgreSQL server.
class postgres (
  String  $version         = '15',
  Integer $max_connections = 100,
) {
  package { "postgresql-${version}":
    ensure => installed,
  }
  -> file { "/etc/postgresql/${version}/main/conf.d/tuning.conf":
    ensure  => file,
    content => template('postgres/tuning.conf.erb'),
  }
  ~> service { 'postgresql':
    ensure => running,
    enable => true,
  }
}
