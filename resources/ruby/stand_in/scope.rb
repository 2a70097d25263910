module Puppet
  module Parser
    # The catalog while it is being compiled.
    class Catalog
      def resource(type, title = nil) = Resource.find(type, title)
      def resources = Catwalk::Host.ask('resources').map { |type, title| Resource.new(type, title) }
      alias vertices resources
      def resource_keys = Catwalk::Host.ask('resources')
      def classes = Catwalk::Host.ask('classes')
      def tags = Catwalk::Host.ask('catalog-tags')
      def tagged?(*names) = names.any? { |name| tags.include?(name.to_s.downcase) }
      def name = Node.new.name
      def environment = Puppet[:environment]
    end

    # Puppet has many loaders. Modules use them only to ask whether something exists.
    class Loaders
      def private_environment_loader = self
      alias public_environment_loader private_environment_loader

      def load(kind, name)
        case kind
        when :function then name if Catwalk::Host.ask('function?', name.to_s)
        when :type then Pops::Types::TypeParser.parse(Resource.capitalize(name)).then { |type| type unless type.is_a?(Pops::Types::PTypeReferenceType) }
        else Catwalk::Gaps.report("loading a #{kind}")
        end
      end
    end

    class Compiler
      def loaders = Loaders.new
      def catalog = Catalog.new
      def node = Node.new
      def environment = Node::Environment.current
      def topscope = Scope.top
      def findresource(...) = catalog.resource(...)
      def resources = catalog.resources
      def classlist = catalog.classes
    end

    # A place in the running Puppet code. It is also `self` in a 3.x function.
    class Scope
      include Logging
      include Util::Errors

      Source = Struct.new(:type, :name, :module_name)

      # What Ruby code assigned, by name and then by the compiler's id for the variable. Templates pass
      # these objects to one another and change them, so they must get the object itself and not a copy.
      ASSIGNED = {}

      def self.top = @top ||= new(true)

      # Stands for the scope of whichever Puppet code is calling Ruby at the moment.
      def self.calling = new(false)

      # `top` is true for top scope, false for the caller's, or the name of a class.
      def initialize(top)
        @top = top
      end

      def lookupvar(name, _options = {})
        raise ParseError, "A variable's name must be a String, not #{name.inspect}" unless name.is_a?(String)

        borrow(name, assigned(name))
      end
      alias [] lookupvar

      def exist?(name) = !peek(name).empty?
      alias bound? exist?
      def include?(name) = !peek(name).first.nil?
      def to_hash(*) = Catwalk::Host.ask('variables', @top)
      def undef_as(replacement, value) = value.nil? || value == :undef ? replacement : value

      def setvar(name, value, _options = {})
        Catwalk::Host.ask('assign', @top, name.to_s, value)
        (ASSIGNED[name.to_s] ||= {})[variable_id(name.to_s)] = value
        borrow(name.to_s, value)
        value
      end
      alias []= setvar

      # One file may define several 3.x functions, and the compiler can find only the one that it is named after.
      def call_function(name, args, &)
        if Functions.known?(name) && !Catwalk::Host.ask('function?', name.to_s)
          return send("function_#{name}", Functions.as_arguments(args))
        end

        Catwalk::Host.call(name, *args, top: @top, &)
      end

      def compiler = Compiler.new
      def catalog = Catalog.new
      def environment = Node::Environment.current
      def host = Node.new.name
      def facts = Node.new.parameters
      def find_global_scope = Scope.top
      def findresource(...) = catalog.resource(...)
      def resource = Resource.new(*Catwalk::Host.ask('container', @top).first(2))
      def tags = resource.tags
      def to_s = "Scope(#{resource})"
      alias inspect to_s

      def source
        *, kind, name, module_name = Catwalk::Host.ask('container', @top)
        Source.new({ 'class' => :hostclass, 'define' => :definition }.fetch(kind, :node), name, module_name)
      end

      def parent_module_name = self['caller_module_name']
      def find_builtin_resource_type(name) = Type.type(name)
      def find_definition(name) = (name if call_function('defined', [name.to_s]) && !Type.type(name))
      def find_resource_type(name) = Type.type(name) || find_definition(name)

      def method_missing(method, *args, &)
        name = method.name.delete_prefix('function_')
        raise Catwalk::Unsupported, "Catwalk has no stand-in for Scope##{name}." if name == method.name
        unless Functions.function(name)
          advice = " Write call_function('#{name}', [...]) for any other kind." unless Catwalk::Host.legacy?
          raise NoMethodError, "#{method} finds no 3.x function named '#{name}'.#{advice}"
        end

        send(method, *args, &)
      end

      # Ruby asks this before it tries to_ary and the like.
      def respond_to_missing?(method, *)
        method.start_with?('function_') && Functions.loaded?(method.name.delete_prefix('function_'))
      end

      private

      # `own` is the object that Ruby code assigned to the variable.
      def borrow(name, own)
        number, parts, old_form = Catwalk::Host.ask('variable', @top, name)
        own ? Catwalk::Loans.take(number, [own]) : Catwalk::Loans.take(number, parts, old_form)
      end

      def assigned(name) = ASSIGNED[name]&.[](variable_id(name))
      def variable_id(name) = Catwalk::Host.ask('variable-id', @top, name)

      # Empty if the variable is unset. Puppet 3 has the symbol :undef for one that is set to undef.
      def peek(name)
        found = Catwalk::Host.ask('peek', @top, name.to_s)
        Catwalk::Host.legacy? ? Functions.simplify(found) : found
      end
    end
  end

  module Pops
    module PuppetStack
      def self.stacktrace = [top_of_stack]
      def self.top_of_stack = Catwalk::Host.ask('place')
    end

    module Evaluator
      module Runtime3ResourceSupport
        def self.find_resource_type(scope, name) = scope.find_resource_type(name)
        def self.find_resource_type_or_class(scope, name) = Type.type(name) || name
      end
    end
  end
end
