module Puppet
  # A resource type. Its instances are resources as the agent sees them: with defaults, munged and validated.
  class Type
    include Util
    include Util::Errors
    include Logging
    include Relations
    extend Util
    extend Definition
    extend Providers

    # Says which attribute a type refused.
    class AttributeError < ResourceError
      attr_accessor :attribute
    end

    TYPES = {}

    class << self
      def newtype(name, options = {}, &body)
        type = TYPES[name.to_sym] = Type.send(:named_class, options[:parent] || Type, name, '')
        type.self_refresh = options[:self_refresh]
        type.class_eval(&body) if body
        type.ensurable if type.ensurable? && !type.validproperty?(:ensure)
        type.meet_providers
        type
      end

      def inherited(subclass)
        super
        @inherited_from = true
      end

      def inherited_from? = @inherited_from
      def type(name) = TYPES[name] || TYPES.fetch(name) { find_type(name) }

      def const_missing(constant) = (type(constant) if equal?(Type)) || super

      private

      def find_type(given)
        name = given.to_s.downcase.to_sym
        load_type(name) unless TYPES.key?(name) || name.match?(/:/)
        TYPES[given] = TYPES[name]
      end

      def load_type(name)
        found = Catwalk::Host.recall('resource-type', name.name)
        found.is_a?(Array) ? CoreTypes.define(name, *found) : found && Catwalk::Code.run_once(found)
      end
    end

    attr_accessor :catalog, :file, :line
    attr_writer :title
    # Unset while this is one of the catalog's empty shells.
    attr_writer :filled

    def initialize(resource)
      given = (resource.is_a?(Hash) ? resource.transform_keys(&:to_sym) : resource.to_hash).compact
      @catalog = given.delete(:catalog)
      @title = resource.is_a?(Hash) ? given.delete(:title) || given[:name] || given[name_var] : resource.title
      @catalog ||= resource.catalog unless resource.is_a?(Hash)
      @plain_attributes = self.class.plain_attributes
      @parameters = {}
      @original_parameters = with_title_attributes(given)
      take(@original_parameters)
      validate if respond_to?(:validate)
    end

    # Types that search the catalog call this thousands of times, so it goes straight to a plain attribute.
    def [](name)
      inside unless @filled
      (@plain_attributes[name] ? @parameters[name] : parameter(attribute_name(name)))&.value
    end

    def []=(name, value)
      inside unless @filled
      name = attribute_name(name) unless @plain_attributes[name]
      raise Error, "Got nil value for #{name}" if value.nil?

      assign(newattr(name), value)
    end

    def newattr(name)
      name = name.name if name.is_a?(Class)
      attribute = self.class.attrclass(name) || Metaparameter
      return if attribute.required_features && provider && !provider.satisfies?(attribute.required_features)

      @parameters[name] ||= attribute.new(resource: self)
    end

    def set_default(name)
      attribute = self.class.attrclass(name)
      return if !attribute&.method_defined?(:default) || @parameters.key?(name)

      parameter = newattr(name) or return
      value = parameter.default
      value ? assign(parameter, value) : delete(name)
    rescue Catwalk::Unknowable
      delete(name)
    end

    def provider
      chosen = inside && @parameters[:provider]
      @provider ||= (chosen ? self.class.provider(chosen.value) : self.class.defaultprovider)&.new(self)
    end

    def provider=(choice)
      @provider = choice.is_a?(Provider) ? choice : self.class.provider(choice).new(self)
    end

    # The default provider is looked for only when someone asks.
    def parameter(name)
      name = name.to_sym
      inside
      self[name] = provider.class.name if name == :provider && !@parameters.key?(name) && provider
      @parameters[name]
    end

    def type = self.class.name
    def name = self[:name]
    def ref = "#{type.to_s.capitalize}[#{title}]"
    alias to_s ref
    alias inspect ref
    alias path ref
    def name_var = self.class.name_var
    def uniqueness_key = self.class.key_attributes.sort.map { |key| self[key] }
    def title = (@filled || inside) && @title
    def original_parameters = inside && @original_parameters
    def ==(other) = inside && equal?(other)
    def parameters = inside && @parameters.dup
    def property(name) = parameter(name).then { |found| found if found.is_a?(Property) }
    def properties = parameters.values_at(*self.class.validproperties).compact
    def value(name) = parameter(name)&.value
    def should(name) = property(name)&.should
    def delete(name) = @parameters.delete(name.to_sym)
    def to_hash = parameters.transform_values(&:value)
    def eachparameter(&) = parameters.each_value(&)
    def managed? = properties.any? { |property| property.should && !property.class.unmanaged }
    def deleting? = should(:ensure) == :absent
    def present?(values) = values[:ensure] != :absent
    def tags = inside && (catalog&.tags_of(self) || []) | (@tags || [])
    def tag(*names) = (@tags ||= []).concat(names.flatten.map(&:to_s))
    def tagged?(*names) = names.any? { |name| tags.include?(name.to_s) }
    def depthfirst? = false
    def virtual? = false
    def exported? = false
    def noop? = false
    alias noop noop?
    def finish = self.class.with_post_compile.each { |name| @parameters[name]&.post_compile }

    # The compiler checks these itself.
    class Metaparameter < Parameter
      def unsafe_munge(value) = value
    end

    private

    def inside
      @catalog&.look_into(self) unless @filled
      true
    end

    def attribute_name(name)
      name = name.to_sym
      fail "no parameter named '#{name}'" unless self.class.validattr?(name)

      (name == :name && name_var) || name
    end

    def with_title_attributes(given)
      given[name_var] ||= given.delete(:name) if given.key?(:name) && name_var && name_var != :name
      implied = self.class.parse_title(title.to_s) or fail "No set of title patterns matched the title \"#{title}\"."
      implied.compact.merge(given)
    end

    # The name and provider come first, then what was given, then defaults: each may depend on the ones before.
    def take(given)
      ordered, defaulted = self.class.plan_for(given.keys)
      ordered.each { |name| self[name] = given[name] }
      defaulted.each { |name| set_default(name) }
    end

    def assign(parameter, value)
      return unless parameter

      value.is_a?(Catwalk::Deferred) ? parameter.assume(value) : parameter.value = value
    rescue Catwalk::Unknowable
      parameter.assume(value)
    rescue StandardError => e
      error = AttributeError.new("Parameter #{parameter.name} failed on #{ref}: #{e.message}")
      error.attribute = parameter.name
      error.set_backtrace(e.backtrace)
      raise error
    end
  end
end
