# The ready-made attributes that a type may name as a `parent`.
module Puppet
  class Parameter
    class Boolean < Parameter
      def self.inherited(attribute)
        super
        attribute.newvalues(:true, :false, :yes, :no)
      end

      def unsafe_munge(value) = Coercion.boolean(value)
    end

    class Path < Parameter
      def self.accept_arrays(accept = true)
        @arrays = accept
      end

      def self.arrays? = @arrays

      def unsafe_validate(paths)
        fail "#{name} takes one path, not several" if paths.is_a?(Array) && paths.size > 1 && !self.class.arrays?
        Array(paths).each { |path| fail "#{name} must be a fully qualified path" unless absolute_path?(path) }
      end
      alias validate_path unsafe_validate

      def unsafe_munge(paths) = paths
    end

    class PackageOptions < Parameter; end
  end

  class Property
    class Boolean < Property
      def unsafe_munge(value) = Coercion.boolean(value)
    end

    class Ensure < Property
      def self.defaultvalues
        newvalues(:present, :absent)
        defaultto { :present if resource.managed? }
      end
    end

    class List < Property
      def delimiter = ','
      def should = @should&.sort&.join(delimiter)
    end

    class OrderedList < List
      def should = @should&.join(delimiter)
    end

    class KeyValue < Property
      class << self
        attr_accessor :log_only_changed_or_new_keys
      end

      def should = @should&.first
    end
  end
end
