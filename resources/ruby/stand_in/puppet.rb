module PuppetX; end

module Puppet
  # Warnings and errors become problems in the report. Lesser messages are dropped.
  module Logging
    %i[debug info notice].each { |level| define_method(level) { |*| nil } }

    %i[warning err alert emerg crit].each do |level|
      define_method(level) { |message| Catwalk::Host.ask('warn', Array(message).join(' ')) }
    end

    def deprecation_warning(message, _key = nil) = warning(message)
    def puppet_deprecation_warning(message, _options = {}) = warning(message)
    def warn_once(_kind, _key, message, *) = warning(message)
    def send_log(level, message) = public_send(level, message)
    def log_exception(error, message = error.message, *) = err(message)
  end

  class Settings
    def [](name) = changed.fetch(name.to_sym) { Catwalk::Host.recall('setting', name.to_s) }
    def value(name, *) = self[name]
    def include?(name) = !self[name].nil?

    def []=(name, value)
      Catwalk::Patches.note
      changed[name.to_sym] = value
    end

    private

    def changed = @changed ||= {}
  end

  # What `Puppet.features` gives: a feature is present if its libraries load and its block agrees.
  class Features
    def initialize
      @tests = { posix: -> { true }, root: -> { true } }
    end

    def add(name, options = {}, &test)
      @tests[name.to_sym] = -> { (test.nil? || test.call) && Array(options[:libs]).each { |lib| require lib } }
    end

    def method_missing(method, *)
      return super unless method.end_with?('?')

      name = method.name.chomp('?').to_sym
      path = Catwalk::Code.find("puppet/feature/#{name}") unless @tests.key?(name)
      Catwalk::Code.run_once(path) if path
      @tests[name]&.call ? true : false
    rescue StandardError, LoadError, Catwalk::Unknowable
      false
    end

    def respond_to_missing?(method, _private = false) = method.end_with?('?')
  end

  RunMode = Struct.new(:name) do
    def server? = true
    alias_method :master?, :server?
    def agent? = false
    def user? = false
  end

  extend Logging

  class << self
    def version = Catwalk::Host.recall('version')
    def settings = @settings ||= Settings.new
    def features = @features ||= Features.new
    def run_mode = RunMode.new(:server)
    def future_parser? = !Catwalk::Host.legacy?
    def [](name) = settings[name]

    def []=(name, value)
      settings[name] = value
    end

    def newtype(...) = Type.newtype(...)

    def lookup(key)
      case key
      when :current_environment then Node::Environment.current
      when :environments then Node::Environment
      when :global_scope then Parser::Scope.top
      when :rich_data then !Catwalk::Host.before_puppet6?
      else block_given? ? yield : raise(Catwalk::Unsupported, "Catwalk has no stand-in for Puppet.lookup(:#{key}).")
      end
    end

    def override(*) = yield
  end
end
