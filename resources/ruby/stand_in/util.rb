module Puppet
  module Util
    Logging = Puppet::Logging

    WINDOWS_PATH = %r{\A(?:[A-Z]:[\\/]|[\\/]{2}[^\\/]+[\\/][^\\/]+)}i

    module_function

    def absolute_path?(path, platform = nil)
      raise ArgumentError, "A path must be a String, not #{path.class}" unless path.is_a?(String)

      platform ||= Platform.windows? ? :windows : :posix
      platform == :windows ? path.match?(WINDOWS_PATH) : path.start_with?('/')
    end

    def deterministic_rand(seed, max) = deterministic_rand_int(seed, max).to_s
    def deterministic_rand_int(seed, max) = Random.new(seed).rand(max)

    def which(name)
      Catwalk::Offline.answer('command', "which #{name}", "Whether #{name} is installed is not known.", "/usr/bin/#{name}")
    end

    def execute(...) = Execution.execute(...)
    def get_env(name, *) = Catwalk::ServerEnvironment.look_up(name).then { ENV[name] }
    def set_env(name, value = nil, *) = ENV[name] = value
    def withenv(*) = yield
    def withumask(_mask) = yield
    def benchmark(*) = yield
    def symbolizehash(hash) = hash.transform_keys { |key| key.is_a?(String) ? key.to_sym : key }
    def uri_encode(text, *) = URI::DEFAULT_PARSER.escape(text)
    def uri_unescape(text) = URI::DEFAULT_PARSER.unescape(text)
    def uri_query_encode(text) = URI.encode_www_form_component(text).gsub('+', '%20')
    def uri_to_path(uri) = uri_unescape(uri.path)
    def path_to_uri(path) = URI::Generic.build(scheme: 'file', path: uri_encode(path))
    def create_erb(text) = ERB.new(text, trim_mode: '-')
    def uid(user) = Catwalk::Offline.answer('command', "id -u #{user}", "The id of #{user} is not known.", 0)
    def gid(group) = Catwalk::Offline.answer('command', "getent group #{group}", "The id of #{group} is not known.", 0)

    module Platform
      module_function

      # Servers do not run Windows. Agents may.
      def windows? = Catwalk::Offline.on_agent == true && Facter.value(:kernel) == 'windows'
      def solaris? = false
      def jruby? = false
      def fips_enabled? = false
    end

    module Execution
      ProcessOutput = Catwalk::Offline::Output

      module_function

      def execute(command, _options = {}) = Catwalk::Offline.output_of(command)
      def execpipe(command, *) = yield(StringIO.new(execute(command)))
    end

    module Package
      # Templates compare the same few versions over and over.
      ORDERS = Hash.new { |orders, args| orders[args.map(&:dup)] = Catwalk::Host.ask('versioncmp', args).to_i }

      module_function

      def versioncmp(*args) = ORDERS[args]
    end

    module Errors
      def fail(*args)
        kind = args.first.is_a?(Class) ? args.shift : Puppet::Error
        raise kind, args.grep_v(Exception).join(' ')
      end

      def devfail(message) = fail(Puppet::DevError, message)
    end

    module Docs
      attr_accessor :doc

      def desc(text)
        @doc = text
      end
    end
  end
end
