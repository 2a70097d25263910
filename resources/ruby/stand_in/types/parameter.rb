module Puppet
  # An attribute of a resource type. The class holds its rules, and an instance one resource's value.
  class Parameter
    include Util
    include Util::Errors
    include Logging

    class << self
      include Util::Docs
      attr_accessor :name, :metaparam
      attr_reader :required_features

      def value_collection = @value_collection ||= AllowedValues.new
      def initvars = nil
      def newvalues(*names) = value_collection.newvalues(*names)
      def aliasvalue(name, other) = value_collection.add_alias(name, other)

      def validate(&) = define_method(:unsafe_validate, &)
      def munge(&) = define_method(:unsafe_munge, &)
      def unmunge(&) = define_method(:unmunge, &)
      def nodefault = (undef_method(:default) if method_defined?(:default))
      def sensitive(value = nil, &test) = define_method(:is_sensitive, &(test || proc { value }))

      def defaultto(value = nil, &compute)
        raise DevError, 'defaultto needs a value or a block' if value.nil? && compute.nil?

        define_method(:default, &(compute || proc { value }))
      end

      def isnamevar
        @namevar = true
      end

      def isrequired
        @required = true
      end

      def isnamevar? = @namevar
      def required? = @required || @namevar

      def required_features=(features)
        @required_features = Array(features).flatten.map { |feature| feature.to_s.downcase.to_sym }
      end

      def format_value_for_display(value) = value.inspect
    end

    attr_accessor :resource, :parent, :sensitive

    def initialize(resource: nil, value: nil, should: nil)
      @resource = resource
      self.value = value || should if value || should
    end

    def name = self.class.name
    def to_s = name.to_s
    def inspect = "the attribute #{name}"
    def provider = resource.provider
    def isnamevar? = self.class.isnamevar?
    def metaparam? = self.class.metaparam
    def required_features = self.class.required_features
    def noop = false

    def value = @value.nil? ? nil : unmunge(@value)

    def value=(given)
      validate(given)
      @value = munge(given)
    end

    # For a value that only the agent will know, which no rule can be held against.
    def assume(value)
      @value = value
    end

    def validate(value) = unsafe_validate(value)
    def munge(value) = unsafe_munge(value)
    def unmunge(value) = value
    def unsafe_validate(value) = self.class.value_collection.validate(value)
    def unsafe_munge(value) = self.class.value_collection.munge(value)
  end
end
