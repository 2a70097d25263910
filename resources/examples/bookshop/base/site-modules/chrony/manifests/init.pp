# Keeps the clock right.
#
# @param servers The time servers to ask.
class chrony (
  Array[String, 1] $servers,
) {
  package { 'chrony':
    ensure => installed,
  }
  -> file { '/etc/chrony/chrony.conf':
    ensure  => file,
    content => epp('chrony/chrony.conf.epp', { 'servers' => $servers }),
  }
  ~> service { 'chrony':
    ensure => running,
    enable => true,
  }
}
