# The reading side of the gem that Puppet's packages include, on top of the compiler's own parser.
module Hocon
  class ConfigError < StandardError
    class ConfigParseError < ConfigError; end
  end

  Config = Struct.new(:unwrapped) do
    def resolve = self
    def root = self
  end

  module ConfigFactory
    def self.parse_string(text) = Config.new(Hocon.parse(text))
    def self.parse_file(path) = Config.new(Hocon.load(path))
  end

  def self.load(path) = parse(File.read(path))

  def self.parse(text)
    Catwalk::Host.ask('parse-hocon', text)
  rescue Puppet::ParseError => e
    raise ConfigError::ConfigParseError, e.message
  end
end
