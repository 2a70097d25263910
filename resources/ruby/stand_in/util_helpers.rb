# Puppet's thin layers over Ruby's own library.
module Puppet
  module Util
    module Json
      class ParseError < StandardError; end

      def self.load(text, options = {})
        JSON.parse(text.respond_to?(:read) ? text.read : text, symbolize_names: options[:symbolize_keys] || false)
      rescue JSON::ParserError => e
        raise ParseError, e.message
      end

      def self.dump(value, options = {}) = options[:pretty] ? JSON.pretty_generate(value) : JSON.generate(value)
    end

    module Yaml
      class YamlLoadError < Puppet::Error; end

      def self.safe_load(text, classes = [], filename = nil)
        YAML.safe_load(text, permitted_classes: classes, aliases: true, filename: filename) || false
      rescue Psych::Exception => e
        raise YamlLoadError, e.message
      end

      def self.safe_load_file(path, classes = []) = safe_load(File.read(path), classes, path)
    end

    module Checksums
      module_function

      def known_checksum_types = %i[sha256 sha256lite md5 md5lite sha1 sha1lite sha512 sha384 sha224 mtime ctime none]
      def checksum?(text) = text.match?(/\A\{\w{3,10}\}\S+/)
      def md5(text) = Digest::MD5.hexdigest(text)
      def sha1(text) = Digest::SHA1.hexdigest(text)
      def sha256(text) = Digest::SHA256.hexdigest(text)
    end

    module SymbolicFileMode
      OCTAL = /^0?[0-7]{1,4}$/
      CLAUSE = /[ugoa]*[-=+][-=+rstwxXugo]*/

      def normalize_symbolic_mode(mode)
        return mode.to_s(8) if mode.is_a?(Numeric)

        OCTAL.match?(mode) ? format('%o', mode.to_i(8)) : mode
      end

      def valid_symbolic_mode?(mode) = /#{OCTAL}|^#{CLAUSE}(,#{CLAUSE})*$/o.match?(normalize_symbolic_mode(mode))
      def display_mode(mode) = OCTAL.match?(mode) ? mode.rjust(4, '0') : mode

      def symbolic_mode_to_int(mode, *)
        mode.match?(/^[0-7]+$/) ? mode.to_i(8) : Catwalk::Gaps.report('turning a symbolic mode into a number')
      end
    end

    module Warnings
      module_function

      def debug_once(_message) = nil
      def notice_once(_message) = nil
      def warnonce(message) = Puppet.warning(message)
      def clear_warnings = nil
    end

    # These mostly come into play while a catalog is applied. Types and providers name them as they load.
    HOLLOW_HELPERS = %i[Diff POSIX SELinux Backups FileParsing SUIDManager IniConfig].map do |name|
      const_set(name, ::Module.new)
    end

    class FileType
      def self.newfiletype(*) = nil
      def self.filetype(_name) = self
      def initialize(*) = raise(Catwalk::Unknowable, "The agent's files are not known.")
    end
  end

  module FileSystem
    class << self
      %i[exist? file? directory? symlink? readable? basename expand_path binread size open].each do |name|
        define_method(name) { |*args, &block| File.public_send(name, *args, &block) }
      end

      def read(path, *) = File.read(path)
      alias read_preserve_line_endings read
      def pathname(path) = Pathname.new(path)
      def dir_exist?(path) = File.directory?(File.dirname(path))
      def children(path) = pathname(path).children
    end
  end

  module Coercion
    def self.boolean(value)
      return true if %w[true yes].include?(value.to_s.downcase)
      return false if %w[false no].include?(value.to_s.downcase)

      raise Puppet::Error, "expected a boolean value, not #{value.inspect}"
    end
  end
end

# The JSON library that Puppet had up to version 7.
module PSON
  ParserError = JSON::ParserError

  class << self
    def parse(text, *) = JSON.parse(text)
    alias load parse
    def generate(value, *) = JSON.generate(value)
    alias dump generate
    def pretty_generate(value, *) = JSON.pretty_generate(value)
  end
end

class Object
  def to_pson(*) = to_json
end
