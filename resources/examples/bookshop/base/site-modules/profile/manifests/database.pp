# The shop's database, dumped every night.
class profile::database {
  include postgres

  file { '/var/backups/shop':
    ensure  => directory,
    owner   => 'postgres',
    mode    => '0700',
    require => Class['postgres'],
  }

  file { '/etc/cron.d/dump-shop':
    ensure  => file,
    content => "30 2 * * * postgres pg_dump -Fc shop > /var/backups/shop/nightly.dump\n",
    require => File['/var/backups/shop'],
  }
}
