---
# Leeds has a load balancer on port 80 of the same address.
profile::shop::port: 8080
