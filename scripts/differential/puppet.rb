# Compiles small programs with whichever Puppet is on Ruby's load path. Nothing is applied.
# Reads {code, node, facts} as one JSON line a program, and prints the catalog or the error likewise.
require 'json'
require 'puppet'
require 'puppet/pops'
require 'tmpdir'

# Loading Puppet's functions anew takes most of the time, so programs that define none share their loaders.
def environment_for(code)
  fresh = Puppet::Node::Environment.create(:production, [])
  return fresh if code.match?(/\b(?:function|define|type) +[A-Za-z]/)

  (@shared ||= fresh).tap { |environment| environment.instance_variable_set(:@known_resource_types, nil) }
end

def compile(job)
  Puppet[:code] = job['code']
  environment = environment_for(job['code'])
  facts = Puppet::Node::Facts.new(job['node'], job['facts'])
  node = Puppet::Node.new(job['node'], environment: environment, facts: facts)
  node.merge(job['facts'])
  context = { current_environment: environment, environments: Puppet::Environments::Static.new(environment), rich_data: true }
  Puppet.override(context) { Puppet::Parser::Compiler.compile(node).filter(&:virtual?).to_json }
rescue StandardError, ScriptError, SystemStackError => e
  JSON.generate(error: e.message.dup.force_encoding('UTF-8').scrub)
end

answers = $stdout.dup
$stdout.reopen(File::NULL)
Dir.mktmpdir do |scratch|
  Puppet.initialize_settings(%w[confdir codedir vardir logdir rundir].flat_map { |name| ["--#{name}", scratch] })
  Puppet::Util::Log.newdestination(:console)
  answers.puts JSON.generate(Puppet.version)
  $stdin.each_line { |line| answers.puts compile(JSON.parse(line)) }
end
