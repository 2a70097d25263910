# Classes as Ruby code finds, makes and enters them.
module Puppet
  class Resource
    module Catalog
      class DuplicateResourceError < Puppet::Error; end
    end

    # The definition of a class. One that Ruby code makes is empty.
    class Type
      attr_reader :type, :name, :module_name

      def self.find(name, scope)
        found, module_name = Catwalk::Host.ask('class', scope, name.to_s)
        found && new(:hostclass, found, module_name:)
      end

      def initialize(type, name, options = {})
        is_plain = type.to_sym == :hostclass && options.except(:module_name).empty?
        Catwalk::Gaps.report("a #{type} with code or parameters that is made in Ruby") unless is_plain
        @type = :hostclass
        @name = name.to_s.downcase
        @module_name = options[:module_name]
      end

      def evaluate_code(_resource) = Catwalk::Host.call('include', "::#{name}", top: true)
    end

    class TypeCollection
      # Before Puppet 4, the namespaces to search came first.
      def find_hostclass(*args) = Type.find(args.grep(String).last, true)
      alias hostclass find_hostclass

      def add_hostclass(definition) = definition.tap { Catwalk::Host.ask('add-class', definition.name) }
      alias add add_hostclass
    end
  end

  class Node::Environment
    def known_resource_types = Puppet::Resource::TypeCollection.new
  end

  module Parser
    class Catalog
      def add_resource(resource)
        Catwalk::Gaps.report("adding #{resource} to the catalog from Ruby") unless resource.class?
        refuse_duplicate(resource.type, resource.title)
        Catwalk::Host.call('include', "::#{resource.title.downcase}", top: true)
      end

      def refuse_duplicate(type, title)
        first = resource(type, title) or return
        raise Puppet::Resource::Catalog::DuplicateResourceError, "Duplicate declaration: #{first} is already declared."
      end
    end

    class Compiler
      def known_resource_types = environment.known_resource_types
      def class_scope(definition) = topscope.class_scope(definition)
    end

    class Scope
      def known_resource_types = environment.known_resource_types
      def find_hostclass(name, _options = {}) = Puppet::Resource::Type.find(name, @top)
      def is_topscope? = resource.ref == Scope.top.resource.ref
      def is_classscope? = resource.class?
      def is_nodescope? = resource.type == 'Node'

      def class_scope(definition)
        name = definition.respond_to?(:name) ? definition.name : definition.to_s
        ClassScope.new(name) if Catwalk::Host.ask('class-scope?', name)
      end
    end

    # Code that declares resources in another class does so each time that it is called, and rescues the duplicates.
    # The compiler would only note those and go on, so they are raised here.
    class ClassScope < Scope
      def call_function(name, args, &)
        name.to_s == 'create_resources' ? function_create_resources(args) : super
      end

      def function_create_resources(args)
        type, resources, *defaults = args
        resources.each do |title, attributes|
          catalog.refuse_duplicate(type.sub(/\A@+/, ''), title) if title.is_a?(String)
          Catwalk::Host.call('create_resources', type, { title => attributes }, *defaults, top: @top)
        end
        nil
      end
    end
  end
end
