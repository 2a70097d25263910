module Puppet
  # An attribute that the agent measures and changes. It holds a list of acceptable values.
  class Property < Parameter
    class << self
      attr_accessor :unmanaged
      attr_writer :array_matching, :idempotent

      def array_matching = @array_matching&.to_sym || :first
      def newvalue(name, options = {}) = value_collection.add(name, options)
      def value_name(value) = value_collection.match?(value)&.name
    end

    attr_reader :shouldorig

    def match_all? = self.class.array_matching == :all

    def should
      return unless @should

      match_all? ? @should.map { |value| unmunge(value) } : unmunge(@should.first)
    end

    def should=(given)
      @shouldorig = given.is_a?(Array) ? given : [given]
      @shouldorig.each { |value| validate(value) }
      @should = @shouldorig.map { |value| munge(value) }
    end

    def value = should

    def value=(given)
      self.should = given
    end

    def assume(value)
      @should = value.is_a?(Array) ? value : [value]
    end

    def unsafe_validate(value)
      super
      validate_features_per_value(value)
    end

    def validate_features_per_value(value)
      needed = self.class.value_collection.match?(value)&.required_features
      return if needed.nil? || needed.empty? || provider.nil? || provider.satisfies?(needed)

      raise ArgumentError, "The provider #{provider.class.name} lacks #{needed.join(', ')}, which '#{value}' needs."
    end

    def retrieve = raise(Catwalk::Unknowable, "The current #{name} of #{resource} is not known.")
    def insync?(_current) = retrieve
    def is_to_s(value) = value.inspect
    def should_to_s(value) = value.inspect
  end
end
