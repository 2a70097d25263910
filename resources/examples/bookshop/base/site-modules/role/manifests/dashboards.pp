class role::dashboards {
  include profile::base
  include profile::grafana
}
