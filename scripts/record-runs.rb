# Applies test/runs/code with real Puppet in a temporary folder, and keeps its logs and reports in test/runs/recorded.
#
#   ruby scripts/record-runs.rb
#
# Only the names of the temporary folders are changed in what Puppet wrote.
require 'zlib'
require_relative 'real-puppet'

RUNS = File.expand_path('../test/runs', __dir__)
ROOT = '/srv/example'.freeze

Dir.mktmpdir do |folder|
  root = "#{folder}/root"
  code = "#{folder}/environments/production"
  FileUtils.mkdir_p([root, File.dirname(code), "#{RUNS}/recorded"])
  FileUtils.cp_r("#{RUNS}/code", code)
  Dir["#{code}/**/*.{pp,yaml}"].each { |file| File.write(file, File.read(file).gsub(ROOT, root)) }

  keep = lambda do |name, text|
    text = text.gsub(root, ROOT).gsub("#{folder}/environments", '/etc/puppetlabs/code/environments').gsub(folder, '/tmp')
    File.binwrite("#{RUNS}/recorded/#{name}", name.end_with?('.gz') ? Zlib.gzip(text) : text)
  end
  apply = lambda do |node, *words|
    puppet(folder, 'apply', "#{code}/manifests", "--environmentpath=#{folder}/environments",
           "--certname=#{node}.example.com", "--lastrunreport=#{folder}/report.yaml", *words)
  end
  report = ->(name) { keep.call("#{name}.yaml.gz", File.read("#{folder}/report.yaml")) }

  keep.call('noop.log', apply.call('web', '--color=false', '--noop'))
  places = "console,#{folder}/file.log,#{folder}/lines.jsonl"
  keep.call('first.log', apply.call('web', '--color=false', '--verbose', '--evaltrace', "--logdest=#{places}"))
  report.call('first')
  %w[file.log lines.jsonl].each { |name| keep.call("first-#{name}", File.read("#{folder}/#{name}")) }
  %w[second third].each do |name|
    keep.call("#{name}-coloured.log", apply.call('web', '--color=ansi', '--show_diff'))
    report.call(name)
  end
  %w[cycle dangling twice refused].each do |node|
    keep.call("#{node}.log", apply.call(node, '--color=false'))
    report.call(node) if node == 'cycle'
  end
end
