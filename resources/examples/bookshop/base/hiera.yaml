---
version: 5
defaults:
  datadir: data
  data_hash: yaml_data
hierarchy:
  - name: One node
    path: 'nodes/%{trusted.certname}.yaml'
  - name: One data centre
    path: 'datacenters/%{facts.datacenter}.yaml'
  - name: Everything
    path: common.yaml
