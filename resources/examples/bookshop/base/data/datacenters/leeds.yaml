---
chrony::servers:
  - time.leeds.example.com

repos::mirror: http://mirror.leeds.example.com/debian
