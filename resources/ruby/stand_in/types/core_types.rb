module Puppet
  class Type
    # Puppet's own types are the compiler's business. Here they only hold values, for module types to look at.
    module CoreTypes
      FILE_PROPERTIES = %w[owner group mode].freeze

      # A resource of such a type, or a class or define.
      module Unchecked
        def initialize(values)
          @values = values.to_hash.transform_keys(&:to_sym)
          @title = values.is_a?(Resource) ? values.title : @values.delete(:title) || @values[:name] || @values[name_var]
          @ref = values.ref if values.is_a?(Resource)
        end

        def [](name)
          name = name.to_sym
          return to_hash[name] unless name == :name || name == name_var

          to_hash[name_var] || to_hash[:name] || title
        end
        alias value []
        alias should []

        def []=(name, value)
          to_hash[name.to_sym] = value
        end

        def to_hash = inside && @values
        alias original_parameters to_hash
        def parameters = to_hash.to_h { |name, _| [name, parameter(name)] }

        def parameter(name)
          value = to_hash[name.to_sym]
          Property.new(resource: self).tap { |property| property.assume(value) } unless value.nil?
        end
      end

      def self.define(name, attributes, keys)
        type = TYPES[name] = Type.send(:named_class, Type, name, '')
        type.include(Unchecked)
        attributes.each do |attribute|
          next type.newproperty(attribute) if name == :file && FILE_PROPERTIES.include?(attribute)

          type.newparam(attribute, namevar: keys.include?(attribute))
        end
      end
    end

    # A class, or an instance of a define.
    class Component < Type
      include CoreTypes::Unchecked
      self.name = :component
      TYPES[:component] = self

      def ref = inside && @ref
    end
  end
end
