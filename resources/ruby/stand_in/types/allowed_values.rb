module Puppet
  class Parameter
    # The words and patterns that `newvalues` allows for an attribute.
    class AllowedValues
      Choice = Struct.new(:name, :aliases, :required_features) do
        def regex? = name.is_a?(Regexp)
        def match?(value) = regex? ? name.match?(value.to_s) : [name, *aliases].include?(value.to_s.to_sym)
      end

      def initialize
        @choices = {}
      end

      def add(name, options = {})
        name = name.to_s.to_sym unless name.is_a?(Regexp)
        @choices[name] = Choice.new(name, [], Array(options[:required_features]))
      end

      def add_alias(name, other)
        choice = match?(other) or raise DevError, "Cannot alias nonexistent value #{other}"
        choice.aliases << name.to_s.to_sym
      end

      def empty? = @choices.empty?
      def values = @choices.keys.grep(Symbol)
      def regexes = @choices.keys.grep(Regexp)

      # Words win over patterns.
      def match?(value)
        return if empty?

        @choices[value.to_s.to_sym] || (values + regexes).map(&@choices).find { |choice| choice.match?(value) }
      end

      def munge(value)
        choice = match?(value)
        choice.nil? || choice.regex? ? value : choice.name
      end

      def validate(value)
        return if empty? || match?(value)

        raise ArgumentError, "Invalid value #{value.inspect}. It takes #{(values + regexes.map(&:inspect)).join(', ')}."
      end
    end
  end
end
