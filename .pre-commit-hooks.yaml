- id: catwalk-validate
  name: Validate Puppet code and data
  description: Checks that manifests, templates, YAML and Puppetfiles parse, and that what they name exists.
  # Runs the catwalk that is on the PATH, so that a hook does not build its own.
  language: system
  entry: catwalk validate
  files: '\.(pp|epp|erb|e?yaml)$|(^|/)Puppetfile$'
  # One process loads the modules once for all files.
  require_serial: true
