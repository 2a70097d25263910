# Package sources must be in place before anything is installed.
stage { 'setup':
  before => Stage['main'],
}

Exec {
  path => ['/usr/bin', '/usr/sbin', '/bin'],
}

node /^web\d+\.example\.com$/ {
  include role::web
}

node 'db01.example.com' {
  include role::database
}

node 'grafana01.example.com' {
  include role::dashboards
}
