module Puppet
  class Provider
    # How an agent picks a provider. Facts are known. Commands, files and libraries are taken to be there.
    module Choice
      NOT_FACTS = %i[exists true false feature any for_binary].freeze

      def confine(conditions) = confines.concat(conditions.to_a.reject { |fact, _| NOT_FACTS.include?(fact) })
      def defaultfor(facts) = defaults << facts
      def notdefaultfor(facts) = exceptions << facts

      def suitable?(*) = facts_match?(confines)
      def default? = !matching_default.nil?

      # The default that names more facts wins, and then the provider with more ancestors.
      def specificity = (matching_default&.size || 0) * 100 + ancestors.grep(Class).size

      private

      def confines = @confines ||= []
      def defaults = @defaults ||= []
      def exceptions = @exceptions ||= []

      def matching_default
        defaults.find { |facts| facts_match?(facts) } unless exceptions.any? { |facts| facts_match?(facts) }
      end

      def facts_match?(conditions)
        conditions.all? do |fact, wanted|
          next Puppet.features.public_send("#{wanted}?") if fact == :feature

          actual = Facter.value(fact).to_s
          [wanted].flatten.any? { |each| each.is_a?(Regexp) ? each.match?(actual) : each.to_s.casecmp?(actual) }
        end
      end
    end
    extend Choice
  end

  class Type
    # A type's providers.
    module Providers
      attr_writer :defaultprovider

      def provide(name, options = {}, &body)
        providify
        parent = options[:parent] || Provider
        parent = provider(parent) || raise(DevError, "Could not find parent provider #{parent}") unless parent.is_a?(Class)
        provider = provider_hash[name.to_sym] = named_class(parent, name, 'Provider')
        provider.resource_type = self
        options.except(:parent).each { |option, value| provider.public_send("#{option}=", value) }
        provider.class_eval(&body) if body
        provider
      end

      def provider(name)
        file = provider_files.find { |path| ::File.basename(path, '.rb') == name.to_s }
        load_provider(file) if file
        provider_hash.fetch(name.to_sym) { provider_hash[name.to_sym] if providers.any? }
      end

      def providers
        provider_files.each { |path| load_provider(path) }
        provider_hash.keys
      end

      def suitableprovider = providers.map(&provider_hash).select(&:suitable?)

      def defaultprovider
        @defaultprovider ||= begin
          suitable = suitableprovider
          defaults = suitable.select(&:default?)
          (defaults.empty? ? suitable : defaults).max_by(&:specificity)
        end
      end

      def validprovider?(name) = provider_files.any? { |path| path.end_with?("/#{name}.rb") } || !provider(name).nil?

      # Any provider gives the type its `provider` parameter, and a few add attributes of their own.
      def meet_providers
        providify unless provider_files.empty?
        providers
      end

      def providify
        return if validparameter?(:provider)

        newparam(:provider) do
          desc 'The implementation that manages this resource on the agent.'
          munge { |name| Array(name).first.to_sym }
          validate do |name|
            type = resource.class
            raise ArgumentError, "Invalid #{type.name} provider '#{name}'" unless type.validprovider?(Array(name).first)
          end
        end
      end

      def provider_hash = @provider_hash ||= {}

      private

      def provider_files = Catwalk::Host.recall('providers', name.name)

      # A provider that needs the agent's machine even to load contributes what it had declared by then.
      def load_provider(path)
        Catwalk::Offline.overlooking { Catwalk::Code.run_once(path) } if (@tried ||= Set.new).add?(path)
      rescue StandardError, LoadError, Catwalk::Unsupported, Catwalk::Unknowable
        nil
      end
    end
  end
end
