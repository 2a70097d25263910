module Catwalk
  # The compiler runs everyday Ruby by itself (src-main/ruby/direct/), on the assumption that the core classes and
  # the stand-in are as they were. This tells it when module code has patched them. A method with a new name changes
  # nothing that it relies on.
  module Patches
    types = Puppet::Pops::Types
    roots = [
      String, Symbol, Integer, Float, Numeric, TrueClass, FalseClass, NilClass, Array, Hash, Range, Regexp, MatchData,
      Proc, File, Puppet, Puppet::Settings, Puppet::Resource, Puppet::Util, Puppet::Util::Package, Puppet::Parser,
      Puppet::Parser::Functions, Puppet::Parser::Scope, Puppet::Parser::Resource, Puppet::Parser::Catalog,
      Puppet::Parser::TemplateWrapper, Puppet::Functions, Puppet::Functions::InternalFunction,
      Puppet::Functions::Dispatch, Puppet::Functions::Dispatcher, Puppet::Pops, Puppet::Pops::PuppetStack,
      Puppet::Pops::Evaluator, Puppet::Pops::Evaluator::Runtime3ResourceSupport, types, types::TypeCalculator,
      types::PSensitiveType::Sensitive, *types.constants.grep(/\AP\w+Type\z/).map { |name| types.const_get(name) }
    ]
    # Of these it knows little, so any change to one counts, and the names of their methods mean nothing elsewhere.
    libraries = [
      Digest, Digest::MD5, Digest::SHA1, Digest::SHA256, Digest::Base, Digest::Class, Digest::Instance, JSON, IPAddr,
      ERB::Util, types::TypeParser
    ]
    exceptions = [
      Exception, StandardError, ArgumentError, RuntimeError, TypeError, Puppet::Error, Puppet::ParseError,
      IPAddr::InvalidAddressError
    ]
    objects = [*roots, ENV, Puppet.settings, Puppet::Parser::Scope.top]
    modules = roots.flat_map(&:ancestors) | objects.flat_map { |each| each.singleton_class.ancestors }
    # Ruby calls these on any object that has them.
    implicit = %i[to_a to_ary to_hash to_int to_proc to_regexp to_str coerce call]
    names = modules.flat_map { |each| each.instance_methods(false) + each.private_instance_methods(false) }
    named = roots + libraries + exceptions
    constants = named.flat_map { |each| each.to_s.split('::') }.map(&:to_sym)

    NAMES = [*implicit, *names, *constants, :ENV].to_h { |name| [name, true] }
    # A module's own `Util` or `Parser` at the top level hides nothing inside `Puppet`.
    INNER = constants - names - named.map { |each| each.to_s[/\w+/].to_sym }
    # For each, whether a change to any name counts.
    WATCHED = (objects | modules).each_with_object({}.compare_by_identity) { |each, all| all[each] = false }
    libraries.each { |each| WATCHED[each] = WATCHED[each.singleton_class] = true }
    LEGACY_METHOD = /\A(?:real_)?function_/

    class << self
      def start = @noted = false
      def note = @noted = true

      # A function's class, once its file has made it.
      def watch(function) = WATCHED[function] = true

      def report
        return if !@noted || @reported

        @reported = true
        Host.ask('patched')
      end

      def changed(holder, name)
        return if @noted || (any = WATCHED[holder]).nil?
        return if Object.equal?(holder) && INNER.include?(name)

        note if any || NAMES[name] || (LEGACY_METHOD.match?(name) && !usual_function?(holder, name))
      end

      def mixed_in(holder, mixin)
        return if @noted || WATCHED[holder].nil?

        mixin.ancestors.each do |part|
          next if WATCHED.key?(part) && Module === holder && holder <= part

          WATCHED[part] ||= false
          names = part.instance_methods(false) + part.private_instance_methods(false) + part.constants(false)
          names.each { |name| changed(holder, name) }
        end
      end

      private

      # Whether it comes from the file in which anyone would look for it.
      def usual_function?(holder, method)
        return false unless Puppet::Parser::Scope.equal?(holder) && holder.method_defined?(method, false)

        path, = holder.instance_method(method).source_location
        file = "puppet/parser/functions/#{method.name.sub(LEGACY_METHOD, '')}"
        path && (path.start_with?(Host::LIBRARY) || (path.end_with?("#{file}.rb") && path == Code.find(file)))
      end
    end

    module OfModule
      private

      def method_added(name) = Patches.changed(self, name)
      alias method_removed method_added
      alias method_undefined method_added
      alias const_added method_added

      def append_features(base)
        Patches.mixed_in(base, self)
        super
      end

      def prepend_features(base)
        Patches.mixed_in(base, self)
        super
      end

      def extend_object(object)
        Puppet::Functions::Function === object ? Patches.note : Patches.mixed_in(object, self)
        super
      end
    end

    module ::Kernel
      private

      def singleton_method_added(name) = Puppet::Functions::Function === self ? Patches.note : Patches.changed(self, name)
      alias singleton_method_removed singleton_method_added
      alias singleton_method_undefined singleton_method_added
    end

    Module.prepend(OfModule)
    # The separators of `join`, `split` and `chomp`.
    %i[$, $; $/ $-F $-0].each { |name| trace_var(name) { note } }
  end
end
