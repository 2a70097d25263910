node 'web.example.com' {
  include app
}

node 'cycle.example.com' {
  notify { 'egg': require => Notify['hen'] }
  notify { 'hen': require => Notify['egg'] }
}

node 'dangling.example.com' {
  notify { 'needy': require => Notify['absent'] }
}

node 'twice.example.com' {
  notify { 'twice': message => 'one' }
  notify { 'twice': message => 'two' }
}

node 'refused.example.com' {
  file { '/srv/example/refused': mode => 'rwx' }
}
