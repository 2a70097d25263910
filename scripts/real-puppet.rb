# Runs real Puppet many times in one process, with all of its own folders below a temporary one.
require 'fileutils'
require 'puppet'
require 'puppet/application/apply'
require 'puppet/util/command_line'
require 'tmpdir'

# Facts are slow to gather, and the cases need none.
Puppet::Node::Facts.indirection.define_singleton_method(:find) { |name, *| Puppet::Node::Facts.new(name, {}) }

# Gives what it printed. Forks, so that Puppet is loaded once and no run sees another's state.
def puppet(folder, *words)
  log = "#{folder}/log"
  FileUtils.mkdir_p("#{folder}/puppet")
  Process.wait(fork do
    $stdout.reopen(log, 'w')
    $stderr.reopen($stdout)
    $stdout.sync = true
    own = %w[confdir vardir codedir logdir rundir publicdir].map { |name| "--#{name}=#{folder}/puppet/#{name}" }
    Puppet::Util::CommandLine.new('puppet', [*words, *own]).execute
  end)
  File.read(log)
end
