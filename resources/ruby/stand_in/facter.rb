# In a type, Facter describes the node. In a function or template it describes the server, which is not known.
module Facter
  Fact = Struct.new(:name, :value)

  class << self
    def value(name) = Catwalk::Host.ask('facter', name.to_s)
    def fact(name) = value(name)&.then { |found| Fact.new(name, found) }
    alias [] fact
    def to_hash = Catwalk::Host.ask('facter', nil)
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
