module Puppet
  class Type
    METAPARAMETERS = %i[noop schedule audit loglevel alias tag require subscribe before notify stage].freeze

    # What the body of a `newtype` block can say, and the questions that can be put to the type afterwards.
    module Definition
      WHOLE_TITLE = /(.*)/m

      include Util::Docs
      include Logging
      attr_accessor :name, :self_refresh, :isomorphic

      def newparam(name, options = {}, &body)
        parameter = parameter_classes[name.to_sym] = named_class(options[:parent] || Parameter, name, 'Parameter')
        options[:attributes]&.each { |option, value| parameter.public_send("#{option}=", value) }
        parameter.class_eval(&body) if body
        parameter.required_features = options[:required_features] if options[:required_features]
        parameter.isnamevar if options[:namevar]
        define_method(:"#{name}?") { [true, :true].include?(self[name]) || nil } if options[:boolean]
        parameter
      end

      def newproperty(name, options = {}, &body)
        raise DevError, "The type #{self.name} already has a property named #{name}" if validproperty?(name)

        property = property_classes[name.to_sym] = named_class(options[:parent] || Property, name, '')
        options.each { |option, value| property.public_send("#{option}=", value) if property.respond_to?("#{option}=") }
        property.class_eval(&body) if body
        property
      end

      def ensurable(&body) = newproperty(:ensure, parent: Property::Ensure, &(body || proc { defaultvalues }))
      def ensurable? = %i[exists? create destroy].all? { |method| public_method_defined?(method) }

      def feature(name, _doc, options = {})
        feature_methods[name.to_sym] = options[:methods]
      end

      def validate(&) = define_method(:validate, &)

      %w[require subscribe before notify].each do |kind|
        define_method(:"auto#{kind}") { |type, &names| automatic[kind][type] = names }
      end

      %i[apply_to_device apply_to_host apply_to_all].each { |method| define_method(method) { nil } }

      # Each kind of relationship, with a block for each type that gives the other resources' names.
      def automatic = @automatic ||= { 'require' => {}, 'before' => {}, 'subscribe' => {}, 'notify' => {} }
      def automatic_in_order = @automatic_in_order ||= automatic.flat_map { |kind, blocks| blocks.map { |pair| [kind, *pair] } }
      def redefined_relations = @redefined_relations ||= automatic.keys.reject { |kind| instance_method("auto#{kind}").owner == Relations }
      def feature_methods = @feature_methods ||= {}
      def features = feature_methods.keys

      def parameters = parameter_classes.keys
      def properties = property_classes.values_at(*validproperties)
      def validproperties = (property_classes.keys & [:ensure]) | property_classes.keys
      def metaparams = METAPARAMETERS
      def allattrs = @allattrs ||= key_attributes | (parameters & [:provider]) | validproperties | parameters | metaparams
      def with_defaults = @with_defaults ||= allattrs.select { |name| attrclass(name)&.method_defined?(:default) }
      def with_post_compile = @with_post_compile ||= allattrs.select { |name| attrclass(name)&.method_defined?(:post_compile) }
      def plain_attributes = @plain_attributes ||= (allattrs - %i[name provider]).to_h { |name| [name, true] }
      def paramclass(name) = parameter_classes[name]
      def propertybyname(name) = property_classes[name]
      def attrclass(name) = property_classes[name] || parameter_classes[name]
      def validproperty?(name) = property_classes[name.to_sym] || false
      def validparameter?(name) = parameter_classes.key?(name) || metaparam?(name)
      def metaparam?(name) = METAPARAMETERS.include?(name.to_sym)
      def validattr?(name) = name.to_sym == :name || !attrtype(name.to_sym).nil?
      alias valid_parameter? validattr?
      def isomorphic? = @isomorphic != false

      # The given attributes in the order in which they are set, and those that are left to their defaults.
      def plan_for(given) = (@plans ||= {})[given.join(' ')] ||= [(allattrs & given) | given, with_defaults - given]

      def attrtype(name)
        return :property if property_classes.key?(name)

        parameter_classes.key?(name) ? :param : (:meta if metaparam?(name))
      end

      def key_attribute_parameters = parameter_classes.values.select { |each| each.isnamevar? || each.name == :name }
      def key_attributes = @key_attributes ||= key_attribute_parameters.map(&:name)
      def name_var = key_attributes.size == 1 && key_attributes.first

      def title_patterns
        raise DevError, "The type #{name} has several namevars, so it needs title_patterns" if key_attributes.size > 1

        key_attributes.map { |key| [WHOLE_TITLE, [[key]]] }
      end

      # The attributes that a title implies, or nil if no pattern matches it.
      def parse_title(title)
        patterns = title_patterns
        return { name: title } if patterns.nil? || patterns.empty?
        return { name_var => title.dup } if patterns[0][0].equal?(WHOLE_TITLE) && patterns[0][1] == [[name_var]]

        patterns.each do |pattern, fields|
          captures = pattern.match(title)&.captures or next
          return fields.zip(captures).to_h { |(field, convert), text| [field, convert ? convert.call(text) : text] }
        end
        nil
      end

      def instances = raise(Catwalk::Unknowable, "What the agent's machine holds is not known.")

      private

      def parameter_classes = @parameter_classes ||= {}
      def property_classes = @property_classes ||= {}

      # Modules refer to these classes by such names as Puppet::Type::Cron::ProviderCrontab.
      def named_class(parent, name, prefix)
        @allattrs = @plain_attributes = @with_defaults = @with_post_compile = @plans = @key_attributes = nil
        constant = "#{prefix}#{name.to_s.capitalize}"
        Class.new(parent).tap do |created|
          const_set(constant, created) if constant.match?(/\A[A-Z]\w*\z/)
          created.name = name.to_sym
        end
      end
    end
  end
end
