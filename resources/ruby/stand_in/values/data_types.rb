module Catwalk
  # An instance of an Object type. Its attributes are here; its methods run in the compiler.
  class HeldObject < Held
    def initialize(handle, attributes)
      super(handle)
      @attributes = attributes
    end

    def _pcore_init_hash = @attributes

    def method_missing(name, *args, &block)
      return @attributes[name.name] if args.empty? && @attributes.key?(name.name)

      Host.ask('call-method', self, name.name, args, block && Server.offer(block))
    end

    def respond_to_missing?(name, _private = false) = @attributes.key?(name.name)
  end

  # What Hiera gives a backend. Its cache stays in Ruby, as a backend may keep any object there.
  class LookupContext < HeldObject
    def cache(key, value) = entries[key] = value
    def cache_all(hash) = entries.update(hash) && nil
    def cache_has_key(key) = entries.key?(key)
    def cached_value(key) = entries[key]
    def cached_entries(&) = entries.each_pair(&)

    def cached_file_data(path)
      own_cache(:files).fetch(path) { own_cache(:files)[path] = block_given? ? yield(File.read(path)) : File.read(path) }
    end

    private

    CACHES = Hash.new { |caches, key| caches[key] = {} }

    def entries = own_cache(:entries)
    def own_cache(purpose) = CACHES[[@location ||= Host.ask('cache-number', self), purpose]]
  end

  # An object for the compiler to make.
  NewObject = Struct.new(:type_name, :attributes) do
    include Portable

    def to_wire = ['new', type_name, attributes]
  end
end

module Puppet
  # Object types that a module defines in lib/puppet/datatypes.
  module DataTypes
    class Definition
      attr_reader :name, :text, :ruby_class

      def initialize(name)
        @name = name.to_s
      end

      def interface(text)
        @text = text
      end

      def implementation_class(ruby_class)
        @ruby_class = ruby_class
      end

      def implementation(&body)
        @methods = ::Module.new(&body)
      end

      def load_file(name) = require(name)

      def instantiate(handle, attributes)
        return ruby_class.new(*attributes.values) if ruby_class

        Catwalk::HeldObject.new(handle, attributes).tap do |object|
          attributes.each { |name, value| object.instance_variable_set("@#{name}", value) }
          object.extend(@methods) if @methods
        end
      end
    end

    @definitions = {}

    class << self
      def create_type(name, &)
        @definitions[name.to_s.downcase] = Definition.new(name).tap { |definition| definition.instance_eval(&) }
      end

      def definition(name) = @definitions[name&.downcase]

      def instantiate(handle, type_name, attributes)
        return Catwalk::LookupContext.new(handle, attributes) if type_name == 'Puppet::LookupContext'

        definition(type_name)&.instantiate(handle, attributes) || Catwalk::HeldObject.new(handle, attributes)
      end

      # The compiler's form of an instance of an implementation class. Nil for any other object.
      def export(object)
        name, = @definitions.find { |_, definition| definition.ruby_class && object.is_a?(definition.ruby_class) }
        return unless name

        attributes = Catwalk::Host.ask('attribute-names', name).to_h { |each| [each, object.public_send(each)] }
        Catwalk::NewObject.new(name, attributes)
      end
    end

    Catwalk::Server.on('describe-data-type') do |name, path|
      Catwalk::Code.run_once(path)
      raise ArgumentError, "The file does not give the data type #{name} an interface." unless definition(name)&.text

      [definition(name).name, definition(name).text]
    end
  end
end
