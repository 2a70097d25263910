---
lookup_options:
  profile::base::packages:
    merge: unique

profile::base::packages:
  - curl
  - rsync

chrony::servers:
  - time1.example.com
  - time2.example.com

repos::mirror: http://mirror.example.com/debian

profile::shop::server_name: shop.example.com
profile::shop::port: 443
