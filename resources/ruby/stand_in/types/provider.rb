module Puppet
  # Providers are loaded for what they declare: features, confines and defaults. They never act.
  class Provider
    include Util
    include Util::Errors
    include Logging

    class << self
      include Util
      include Util::Docs
      include Logging
      attr_accessor :name, :resource_type
      attr_writer :source

      def source = @source || name
      def initvars = nil
      def instances = raise(Catwalk::Unknowable, "What the agent's machine holds is not known.")

      def declared_features = @declared_features ||= superclass <= Provider ? superclass.declared_features.dup : []
      def has_features(*names) = declared_features.concat(names.flatten.map(&:to_sym))
      alias has_feature has_features

      # A feature counts if it is declared, or if the provider has all the methods that the type lists for it.
      def feature?(name)
        return true if declared_features.include?(name.to_sym)

        methods = resource_type.feature_methods[name.to_sym]
        !methods.nil? && methods.all? { |method| method_defined?(method) || respond_to?(method) }
      end

      def features = resource_type.features.select { |name| feature?(name) }
      def satisfies?(*names) = names.flatten.all? { |name| feature?(name) }
      def supports_parameter?(attribute) = satisfies?(resource_type.attrclass(attribute.respond_to?(:name) ? attribute.name : attribute).required_features || [])

      def commands(paths) = paths.each { |name, path| has_command(name, path) }
      alias optional_commands commands
      def command(name) = (@commands ||= {})[name.to_sym] || (superclass.command(name) if superclass < Provider)

      def has_command(name, path)
        (@commands ||= {})[name.to_sym] = path
        define_singleton_method(name) { |*args| execute([path, *args]) }
        define_method(name) { |*args| execute([path, *args]) } unless method_defined?(name)
      end

      def mk_resource_methods
        (resource_type.validproperties + resource_type.parameters - [:name]).each do |attribute|
          define_method(attribute) { @property_hash.fetch(attribute, :absent) }
          define_method(:"#{attribute}=") { |value| @property_hash[attribute] = value }
        end
      end
    end

    attr_accessor :resource

    def initialize(resource = nil)
      @property_hash = resource.is_a?(Hash) ? resource : {}
      @resource = resource unless resource.is_a?(Hash)
    end

    def name = @property_hash[:name] || resource.name
    def get(attribute) = @property_hash.fetch(attribute.to_sym, :absent)
    def set(values) = @property_hash.update(values.transform_keys(&:to_sym))
    def command(name) = self.class.command(name)
    def feature?(name) = self.class.feature?(name)
    def features = self.class.features
    def satisfies?(*names) = self.class.satisfies?(*names)
    def to_s = "#{resource}(provider=#{self.class.name})"
    alias inspect to_s

    def method_missing(method, *)
      feature = method.name.chomp('?').to_sym
      method.end_with?('?') && self.class.resource_type.features.include?(feature) ? feature?(feature) : super
    end

    def respond_to_missing?(*) = false

    # The base of providers that keep records in a text file.
    class ParsedFile < Provider
      class << self
        attr_accessor :default_target, :target, :filetype, :raise_prefetch_errors

        def text_line(*) = nil
        def record_line(*) = nil
      end
    end
  end
end
