lookup_options:
  app::password: { convert_to: Sensitive }
app::root: /srv/example
app::migration: /srv/example/bin/migrate
app::owner: deployer
app::password: Xq7-made-up-Zk42
