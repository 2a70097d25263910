class role::web {
  include profile::base
  include profile::shop
}
