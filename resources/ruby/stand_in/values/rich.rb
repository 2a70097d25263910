module Puppet
  module Pops
    module Types
      class PAnyType < Catwalk::Held; end

      class PSensitiveType < PAnyType
        class Sensitive
          include Catwalk::Portable

          def initialize(value)
            @value = value
          end

          def unwrap = @value
          def to_s = 'Sensitive [value redacted]'
          def inspect = "#<#{self}>"
          def ==(other) = other.is_a?(Sensitive) && unwrap == other.unwrap
          alias eql? ==
          def hash = @value.hash
          def to_wire = ['sensitive', @value]
        end
      end

      class PBinaryType < PAnyType
        class Binary
          include Catwalk::Portable
          attr_reader :binary_buffer

          def self.from_binary_string(bytes) = new(bytes)
          def self.from_string(text) = new(text)
          def self.from_base64(text) = new(Base64.decode64(text))
          def self.from_base64_strict(text) = new(Base64.strict_decode64(text))

          def initialize(bytes)
            @binary_buffer = bytes.b
          end

          def to_s = Base64.strict_encode64(binary_buffer)
          def length = binary_buffer.length
          def ==(other) = other.is_a?(Binary) && binary_buffer == other.binary_buffer
          def to_wire = ['binary', to_s]
        end
      end
    end
  end
end

module Catwalk
  Deferred = Struct.new(:name, :arguments) do
    include Portable

    def to_wire = ['deferred', name, arguments]
    def to_s = Host.ask('text', self)
    alias_method :inspect, :to_s
  end
end

module SemanticPuppet
  class Version < Catwalk::Held
    include Comparable

    class ValidationFailure < ArgumentError; end

    def self.parse(text)
      Catwalk::Host.ask('new', 'SemVer', [text])
    rescue Puppet::ParseError => e
      raise ValidationFailure, e.message
    end

    def self.valid?(text)
      parse(text) && true
    rescue ValidationFailure
      false
    end

    %i[major minor patch].each_with_index { |part, index| define_method(part) { to_s.split('.')[index].to_i } }
    def prerelease = to_s[/\A[\d.]+-([^+]+)/, 1]
    def build = to_s[/\+(.+)/, 1]
    def <=>(other) = (Catwalk::Host.ask('compare', self, other) if other.is_a?(Version))
  end

  class VersionRange < Catwalk::Held
    def self.parse(text) = Catwalk::Host.ask('new', 'SemVerRange', [text])

    def include?(version) = Catwalk::Host.ask('in?', version, self)
    alias cover? include?
    alias === include?
  end
end
