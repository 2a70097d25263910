# One virtual host.
#
# @param certificate The name of a certificate and its key under /etc/ssl. Turns TLS on.
define nginx::site (
  String            $server_name,
  String            $root,
  Integer[1, 65535] $port        = 80,
  Optional[String]  $certificate = undef,
) {
  file { "/etc/nginx/sites-enabled/${title}.conf":
    ensure  => file,
    mode    => '0644',
    content => epp('nginx/site.conf.epp', {
      'server_name' => $server_name,
      'root'        => $root,
      'port'        => $port,
      'certificate' => $certificate,
    }),
    notify  => Service['nginx'],
  }
}
