class app::service {
  exec { 'start': command => '/bin/true' }
  -> notify { 'started': }
}
