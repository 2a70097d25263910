module Puppet
  # A reference to a resource, or a resource that Ruby code is putting together.
  class Resource
    include Enumerable
    attr_reader :type, :title
    attr_accessor :catalog, :file, :line

    TYPE_NAMES = Hash.new do |names, written|
      name = written.delete_prefix('::')
      names[written] = (name.casecmp?('component') ? 'Class' : capitalize(name)).freeze
    end

    def self.type_and_title(type, title)
      if title.nil? || type.is_a?(Pops::Types::PCatalogEntryType)
        parts = type.is_a?(Pops::Types::PCatalogEntryType) ? type.type_and_title : split(type.to_s)
        type, title = parts[0], title || parts[1]
      end
      type = TYPE_NAMES[(type.is_a?(Class) ? type.name : type).to_s]
      [type, type == 'Class' ? class_title(title.to_s) : title]
    end

    # Among a resource's parameters, a reference is one of these rather than a data type.
    def self.as_parameter(value)
      case value
      when String then value
      when Array then value.map { |item| as_parameter(item) }
      when Hash then value.transform_values { |item| as_parameter(item) }
      when Pops::Types::PCatalogEntryType then Puppet::Resource.new(*value.type_and_title)
      else value
      end
    end

    def self.capitalize(name) = name.split('::').map(&:capitalize).join('::')
    def self.class_title(name) = name.empty? || name == 'main' ? 'main' : capitalize(name.delete_prefix('::'))

    def self.split(reference)
      reference.match(/\A([^\[\]]+)\[(.+)\]\z/m)&.captures ||
        raise(ArgumentError, "No title provided and #{reference.inspect} is not a valid resource reference")
    end

    def initialize(type, title = nil, attributes = nil)
      @type, @title = Resource.type_and_title(type, title)
      @parameters = attributes&.[](:parameters)&.transform_keys(&:to_sym) || {}
    end

    def ref = "#{type}[#{title}]"
    alias to_s ref
    alias inspect ref
    def name = "#{type}/#{title}"
    def to_json(*args) = ref.to_json(*args)
    def ==(other) = other.is_a?(Resource) && ref == other.ref
    alias eql? ==
    def hash = ref.hash
    def class? = type == 'Class'
    def resource_type = Puppet::Type.type(type)
    def builtin_type? = !resource_type.nil?
    def resolve = catalog&.resource(ref)

    def [](name) = parameters[name.to_sym]
    def each(&) = parameters.each(&)
    def keys = parameters.keys
    def include?(name) = parameters.key?(name.to_sym)
    alias has_key? include?
    def to_hash = parameters.dup

    def []=(name, value)
      parameters[name.to_sym] = value
    end

    private

    attr_reader :parameters
  end

  module Parser
    # A resource in the catalog that is being compiled.
    class Resource < Puppet::Resource
      Param = Struct.new(:name, :value)

      def self.find(type, title)
        found = Catwalk::Host.ask('find-resource', *type_and_title(type, title))
        found && new(*found)
      end

      # Only a module's code gives `attributes`. The compiler's own spelling needs no tidying.
      def initialize(type, title, attributes = nil)
        Catwalk::Gaps.report('a resource with parameters that is made in Ruby') if attributes&.key?(:parameters)
        @type, @title = attributes ? Resource.type_and_title(type, title) : [type, title]
      end

      def name = self[:name] || title
      def to_hash = Resource.as_parameter(details['parameters']).transform_keys(&:to_sym)
      def parameters = to_hash.to_h { |name, value| [name, Param.new(name, value)] }
      def each(&) = to_hash.each(&)
      def tags = details['tags']
      def tagged?(*names) = names.any? { |name| tags.include?(name.to_s.downcase) }
      def tag(*names) = Catwalk::Host.ask('tag', type, title, names.flatten.map(&:to_s))

      %w[virtual exported file line].each { |name| define_method(name) { details[name] } }
      alias virtual? virtual
      alias exported? exported

      def [](name)
        name.to_sym == :title ? title : Resource.as_parameter(Catwalk::Host.ask('parameter', type, title, name.to_s))
      end

      def []=(name, _value)
        raise Catwalk::Unsupported, "Ruby code cannot set '#{name}' on #{ref} in Catwalk."
      end

      private

      def details = Catwalk::Host.ask('resource', type, title)
    end
  end
end
