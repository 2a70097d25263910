module Puppet
  module Pops
    module Types
      # Puppet offers most of these both on the class and on a shared instance.
      module Tool
        def singleton = new
        def method_missing(name, ...) = method_defined?(name) ? new.public_send(name, ...) : super
        def respond_to_missing?(name, _private = false) = method_defined?(name)
      end

      class TypeParser
        extend Tool

        def parse(text, _loader = nil) = Catwalk::Host.ask('parse-type', text)
      end

      class TypeCalculator
        extend Tool

        def infer(value) = Catwalk::Host.call('type', value, 'reduced')
        def infer_set(value) = Catwalk::Host.call('type', value, 'detailed')
        def instance?(type, value) = type.instance?(value)
        def assignable?(type, other) = type.assignable?(other)
        def string(type) = type.to_s
      end

      class TypeMismatchDescriber
        extend Tool

        def describe_mismatch(subject, expected, actual, *)
          "#{subject} expects #{expected}, got #{actual.name}".strip
        end
      end

      class TypeAssertionError < Puppet::Error; end

      module TypeAsserter
        def self.assert_instance_of(subject, type, value, nil_ok = false)
          return value if (nil_ok && value.nil?) || type.instance?(value)

          raise TypeAssertionError, "#{block_given? ? yield(subject) : subject} #{Catwalk::Host.ask('mismatch', type, value)}"
        end
      end

      module TypeFactory
        class << self
          %w[Any Boolean Data Float Integer Numeric RichData Scalar String Undef].each do |name|
            define_method(name.gsub(/\B(?=[A-Z])/, '_').downcase) { TypeParser.parse(name) }
          end

          def array_of(type) = TypeParser.parse("Array[#{type}]")
          def optional(type) = TypeParser.parse("Optional[#{type}]")
          def variant(*types) = TypeParser.parse("Variant[#{types.join(', ')}]")
          def resource(type, title) = Catwalk::Host.ask('same', Puppet::Resource.new(type, title))
          def host_class(name) = resource('class', name)
        end
      end

      class StringConverter
        extend Tool

        def convert(value, *formats) = Catwalk::Host.ask('new', 'String', [value, *formats])
      end

      module Iterable
        def self.on(value, *) = value.is_a?(Integer) ? value.times : value.is_a?(String) ? value.each_char : value.each
        def self.asserted_iterable(_caller, value, *) = on(value)
      end
    end

    module Serialization
      class ToDataConverter
        def self.convert(value, options = {}) = new(options).convert(value)

        def initialize(_options = {}); end

        def convert(value) = JSON.parse(Catwalk::Host.ask('json', value))
      end
    end
  end
end
