module Puppet
  module Parser
    # `self` in an ERB template. The compiler turns the template into a block, which `TemplateReach` runs.
    class TemplateWrapper
      include Util
      include Logging

      def initialize(scope, file = nil)
        @__scope__ = scope
        @__file__ = file
      end

      def scope = @__scope__
      def file = @__file__
      def has_variable?(name) = scope.include?(name.to_s)
      def classes = scope.catalog.classes
      def all_tags = scope.catalog.tags
      def tags = Catwalk::Host.before_puppet6? ? scope.tags : raise(NotImplementedError, 'Use all_tags in place of tags.')
      def to_s = "template[#{file || 'inline'}]"
      alias inspect to_s

      # For functions that render a template themselves.
      def file=(name)
        @__file__ = Files.find_template(name) || raise(ParseError, "Could not find template '#{name}'")
      end

      def result(text = nil)
        own = instance_variables.to_h { |name| [name, instance_variable_get(name)] }
        scope.to_hash.each { |name, value| instance_variable_set("@#{name.gsub(/\W/, '_')}", value) }
        own.each { |name, value| instance_variable_set(name, value) }
        Util.create_erb(text || File.read(file)).tap { |erb| erb.filename = file }.result(binding)
      end

      def method_missing(name, *args)
        return super unless args.empty? && name.match?(/\A\w+\z/)

        complaint = Catwalk::Host.ask('bare-name', name.name, file, caller_locations(1, 1).first.lineno)
        complaint ? raise(NameError, complaint) : scope[name.name]
      end

      def respond_to_missing?(*) = false
    end
  end
end
