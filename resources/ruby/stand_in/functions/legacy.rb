module Puppet
  module Parser
    # The 3.x function API: each function is a method of the scope, and takes its arguments as one array.
    module Functions
      Autoloader = Class.new do
        def load(name, *) = Functions.function(name)
        def loaded?(name) = Functions.loaded?(name)
        def loadall(*) = nil
      end

      # Since Puppet 4, these are the only built-in functions that still have a `function_` method.
      STILL_LEGACY = %w[
        contain create_resources digest fail file fqdn_rand generate include inline_template md5 realize require scanf
        sha1 sha256 shellquote sprintf tag tagged template versioncmp debug info notice warning err alert emerg crit
      ].freeze

      @known = {}

      class << self
        def newfunction(name, options = {}, &body)
          info = { name: "function_#{name}", arity: options[:arity] || -1, type: options[:type] || :statement }
          Scope.define_method("real_function_#{name}", &body)
          Scope.define_method(info[:name]) do |args = nil, *|
            Functions.check_arguments(name, args, info[:arity])
            result = send("real_function_#{name}", args)
            Catwalk::Host.legacy? ? result : (Functions.without_undef(result) if info[:type] == :rvalue)
          end
          @known[name.to_s] = info
        end

        # Loads a function, and gives the name of its method, or false.
        def function(name, _environment = nil)
          name = name.to_s
          unless known?(name)
            path = Catwalk::Code.find("puppet/parser/functions/#{name}")
            path ? Catwalk::Code.run_once(path) : adopt(name)
          end
          known?(name) && @known[name][:name]
        end

        def known?(name) = @known.key?(name.to_s)
        def loaded?(name) = known?(name) || Catwalk::Host.ask('loaded-directly?', name.to_s)
        def rvalue?(name, _environment = nil) = function(name) && @known[name.to_s][:type] == :rvalue
        def arity(name, _environment = nil) = function(name) ? @known[name.to_s][:arity] : -1
        def autoloader = Autoloader.new

        def load_file(name, path)
          Catwalk::Code.run_once(path) unless known?(name)
          @known[name] or raise ArgumentError, "The file for #{name} does not define it with newfunction."
        end

        def check_arguments(name, args, arity)
          raise ArgumentError, "function_#{name} takes its arguments as one array." unless args.is_a?(Array)
          return if arity < 0 ? args.size >= -arity - 1 : args.size == arity

          wanted = arity < 0 ? "minimum #{-arity - 1}" : arity
          raise ArgumentError, "#{name}(): Wrong number of arguments given (#{args.size} for #{wanted})"
        end

        def without_undef(value)
          case value
          when Array then value.map { |item| without_undef(item) }
          when Hash then value.to_a.to_h { |key, item| [without_undef(key), without_undef(item)] }
          else value == :undef ? nil : value
          end
        end

        def as_arguments(args) = args.map { |arg| arg.nil? ? +'' : simplify(arg) }

        # The API is older than most data types. It gets references as resources, and the rest as text.
        def simplify(value)
          case value
          when String then value
          when Array then value.map { |item| simplify(item) }
          when Hash then value.to_a.to_h { |key, item| [simplify(key), simplify(item)] }
          when Pops::Types::PCatalogEntryType then Puppet::Resource.new(*value.type_and_title)
          when Regexp then value.inspect
          when SemanticPuppet::Version, SemanticPuppet::VersionRange, Pops::Time::TimeData then value.to_s
          when Pops::Types::PBinaryType::Binary then value.to_s
          when Enumerator then raise Puppet::Error, 'A 3.x function cannot take an Iterator.'
          when nil then :undef if Catwalk::Host.before_puppet6?
          else value
          end
        end

        private

        # Gives one of the compiler's own functions a method.
        def adopt(name)
          return unless Catwalk::Host.legacy? ? Catwalk::Host.ask('function?', name) : STILL_LEGACY.include?(name)

          Scope.define_method("function_#{name}") do |args = nil, *|
            Functions.check_arguments(name, args, -1)
            name == 'versioncmp' ? Util::Package.versioncmp(*args) : Catwalk::Host.call(name, *args, top: @top)
          end
          @known[name] = { name: "function_#{name}", arity: -1, type: :rvalue }
        end
      end

      Catwalk::Server.on('describe-legacy-function') { |name, path| load_file(name, path)[:type] == :rvalue }

      Catwalk::Server.on('call-legacy-function') do |name, path, loans|
        args = loans.map { |number, parts| Catwalk::Loans.take(number, parts) }
        result = Scope.calling.send(load_file(name, path)[:name], as_arguments(args))
        # This API copies arrays and hashes both ways, and shares only strings.
        result.is_a?(String) ? Catwalk::Kept.reply(result) : [result, [], []]
      end
    end
  end
end
