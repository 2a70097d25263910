# On a server Facter describes the server. The node's facts are the nearest thing we have, and the agent's own.
module Facter
  Fact = Struct.new(:name, :value)

  class << self
    def value(name) = Catwalk::Host.recall('fact', name.to_s)
    def fact(name) = value(name)&.then { |found| Fact.new(name, found) }
    alias [] fact
    def to_hash = Catwalk::Host.recall('fact', nil)
    def version = value(:facterversion)

    %i[add define_fact loadfacts clear flush reset debug warn].each { |name| define_method(name) { |*| nil } }
  end

  module Core
    module Execution
      class ExecutionFailure < StandardError; end

      class << self
        def execute(command, *) = Catwalk::Offline.output_of(command)
        alias exec execute
        def which(name) = Puppet::Util.which(name)
      end
    end
  end

  module Util
    Resolution = Core::Execution
  end
end
