---
profile::base::packages:
  - sysstat

postgres::max_connections: 200
