module Puppet
  class Parameter
    # The words and patterns that `newvalues` allows for an attribute.
    class AllowedValues
      Choice = Struct.new(:name, :required_features) do
        def regex? = name.is_a?(Regexp)
      end

      def initialize
        @choices = {}
        @by_word = {}
        @patterns = []
      end

      def add(name, options = {})
        name = name.to_s.to_sym unless name.is_a?(Regexp)
        choice = @choices[name] = Choice.new(name, Array(options[:required_features]))
        choice.regex? ? @patterns << choice : @by_word[name.name] = choice
        choice
      end

      def add_alias(name, other)
        choice = match?(other) or raise DevError, "Cannot alias nonexistent value #{other}"
        @by_word[name.to_s] ||= choice
      end

      def newvalues(*names) = names.each { |name| add(name) }
      def empty? = @choices.empty?
      def values = @choices.keys.grep(Symbol)
      def regexes = @choices.keys.grep(Regexp)

      # Words win over patterns. In WebAssembly, leaving a block early costs more than all the rest of this.
      def match?(value)
        return if @choices.empty?

        text = value.to_s
        @by_word[text] || begin
          index = 0
          index += 1 until index == @patterns.size || @patterns[index].name.match?(text)
          @patterns[index]
        end
      end

      def munge(value)
        choice = match?(value)
        choice.nil? || choice.regex? ? value : choice.name
      end

      def validate(value)
        return if @choices.empty? || match?(value)

        raise ArgumentError, "Invalid value #{value.inspect}. It takes #{(values + regexes.map(&:inspect)).join(', ')}."
      end
    end

    ValueCollection = AllowedValues
  end
end
