module Hiera; end

module Catwalk
  # Where module code reaches for a part of Puppet that is not here, it must not pass for the module's own mistake.
  module Gaps
    def self.report(name) = raise(Unsupported, "Catwalk has no stand-in for #{name}.")

    module OfNamespace
      def const_missing(constant)
        return Puppet.version if constant == :PUPPETVERSION

        # Puppet would have loaded every provider along with its type, and with them whatever they define.
        [Agent.subject&.class, *Puppet::Type::TYPES.values.reverse].compact.each do |type|
          type.providers
          return const_get(constant, false) if const_defined?(constant, false)
        end
        Gaps.report("#{self}::#{constant}")
      end

      def method_missing(method, *) = Gaps.report("#{self}.#{method}")
      def respond_to_missing?(*) = false
    end

    module OfObject
      def method_missing(method, *) = Gaps.report("#{self.class}##{method}")
      def respond_to_missing?(*) = false
    end

    helpers = Puppet::Util.constants(false).map { |name| Puppet::Util.const_get(name) }.grep(Module)

    [
      Puppet, Puppet::Util, *helpers, Puppet::Coercion, Puppet::FileSystem, Puppet::Parser,
      Puppet::Parser::Functions, Puppet::Functions, Puppet::Pops, Puppet::Pops::Types, Puppet::Pops::Evaluator,
      Puppet::Pops::Serialization, Puppet::Pops::Types::TypeFactory, Puppet::Resource, Puppet::Resource::Catalog, Puppet::Module, Puppet::Node,
      Puppet::Type, Puppet::Parameter, Puppet::Provider, Puppet::ResourceApi, PuppetX, Facter, Hiera, Hocon, Hocon::ConfigFactory
    ].each { |namespace| namespace.extend(OfNamespace) }

    [
      Puppet::Resource::Type, Puppet::Resource::TypeCollection,
      Puppet::Resource, Puppet::Module, Puppet::Node, Puppet::Node::Environment, Puppet::Settings,
      Puppet::Parser::Catalog, Puppet::Parser::Compiler, Puppet::Parser::Loaders, Puppet::Pops::Types::PAnyType,
      Puppet::Pops::Types::TypeCalculator, Puppet::Pops::Time::TimeData, Puppet::Type, Puppet::Parameter, AgentCatalog,
      Puppet::Parameter::AllowedValues, Puppet::Relationship, Puppet::Util::SymbolicFileMode, *Puppet::Util::HOLLOW_HELPERS
    ].each { |kind| kind.include(OfObject) }
  end
end
