module Puppet
  # Types that are declared as data, with `register_type`.
  module ResourceApi
    class SimpleProvider; end

    class << self
      def register_type(definition)
        Type.newtype(definition[:name].to_sym) do
          desc definition[:desc] || definition[:docs]
          definition[:attributes].each { |name, options| ResourceApi.add_attribute(self, name, options) }
          ResourceApi.add_title_patterns(self, definition[:title_patterns])
          ResourceApi.add_relationships(self, definition)
          validate { ResourceApi.check_completeness(self, definition[:attributes]) }
          define_singleton_method(:meet_providers) { nil }
        end
      end

      def register_transport(_schema) = nil

      def add_attribute(type, name, options)
        behaviour = (options[:behaviour] || options[:behavior])&.to_sym
        declare = %i[namevar parameter].include?(behaviour) ? :newparam : :newproperty
        type.public_send(declare, name) do
          desc options[:desc]
          isnamevar if behaviour == :namevar
          defaultto { options[:default] } if options.key?(:default)
          define_method(:value) { @value }
          define_method(:should) { @value }
          define_method(:assume) { |value| @value = value }
          define_method(:value=) do |value|
            raise ResourceError, "#{name} is read-only" if behaviour == :read_only

            @value = ResourceApi.checked(name, options[:type], value)
          end
        end
      end

      # The compiler takes the wrapper off a sensitive value, so either form of it may be what the type wants.
      def checked(name, type_text, value)
        type = Pops::Types::TypeParser.parse(type_text)
        forms = [value, Pops::Types::PSensitiveType::Sensitive.new(value)]
        return value if forms.any? { |form| type.instance?(form) }

        raise ResourceError, "#{name} #{Catwalk::Host.ask('mismatch', type, value)}"
      end

      def check_completeness(resource, attributes)
        return if resource.value(:ensure).to_s == 'absent'

        missing = attributes.select do |name, options|
          next false if name == :ensure || options.key?(:default) || !resource.value(name).nil?

          (options[:behaviour] || options[:behavior]) != :read_only && !options[:type].start_with?('Optional')
        end
        raise ResourceError, "These mandatory attributes were not provided: #{missing.keys.join(', ')}" if missing.any?
      end

      def add_title_patterns(type, given)
        patterns = given&.map { |each| [each[:pattern], each[:pattern].names.map { |name| [name.to_sym] }] }
        type.define_singleton_method(:title_patterns) { patterns || [[/(.*)/m, [[key_attributes.first]]]] }
      end

      # A name that starts with `$` stands for the value of that attribute.
      def add_relationships(type, definition)
        %i[autorequire autobefore autosubscribe autonotify].each do |kind|
          definition[kind]&.each do |other, names|
            type.public_send(kind, other.to_s.downcase.to_sym) do
              Array(names).flat_map { |name| name.to_s.start_with?('$') ? self[name[1..]] : name }
            end
          end
        end
      end
    end
  end
end
