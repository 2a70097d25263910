module Catwalk
  # A value that Marshal has no portable form for: a tag and its fields.
  class Tagged
    def initialize(*parts)
      @parts = parts
    end

    def _dump(_depth) = Marshal.dump(@parts)
    def self._load(bytes) = Wire.revive(*Marshal.load(bytes))
  end

  # Values to and from the compiler. Its counterpart is src-main/ruby/wire/codec.ts.
  module Wire
    MAX_DEPTH = 150
    AS_THEY_ARE = [String, NilClass, TrueClass, FalseClass, Integer, Float].to_h { [_1, true] }.compare_by_identity
    @frozen = {}
    @handles = {}.compare_by_identity

    class << self
      # An array or hash that stands in two places has one copy, and so is one object in the compiler too.
      def dump(message)
        outer = @copies
        @copies = {}.compare_by_identity
        Marshal.dump(plain_array(message, 1))
      ensure
        @copies = outer
      end

      def held?(hash) = @handles.key?(hash)

      def revive(tag, *fields)
        case tag
        when 'type' then Puppet::Pops::Types::PAnyType.held(*fields)
        when 'frozen' then frozen(*fields)
        when 'default' then :default
        when 'regexp' then Regexp.new(*fields)
        when 'sensitive' then Puppet::Pops::Types::PSensitiveType::Sensitive.new(*fields)
        when 'binary' then Puppet::Pops::Types::PBinaryType::Binary.new(*fields)
        when 'deferred' then Deferred.new(*fields)
        when 'timestamp' then Puppet::Pops::Time::Timestamp.new(*fields)
        when 'timespan' then Puppet::Pops::Time::Timespan.new(*fields)
        when 'semver' then SemanticPuppet::Version.new(*fields)
        when 'semver-range' then SemanticPuppet::VersionRange.new(*fields)
        when 'uri' then URI.parse(*fields)
        when 'iterator' then fields.first.each
        when 'object' then Puppet::DataTypes.instantiate(*fields)
        end
      end

      private

      def frozen(handle, bytes = nil)
        @frozen[handle] ||= Marshal.load(bytes, freeze: true).first.tap { |hash| @handles[hash] = handle }
      end

      # A copy made only of what the compiler reads. Singleton methods, subclasses and default blocks are lost.
      def plain(value, depth)
        case value
        when Array then @copies[value] ||= plain_array(value, deeper(depth))
        when Symbol then value == :default ? Tagged.new('default') : (value.name unless value == :undef)
        when Hash then @copies[value] ||= plain_hash(value, depth)
        when String then String.new(value)
        when nil, true, false, Integer, Float then value
        else rich(value, depth)
        end
      end

      # A block would take a large piece of the machine's stack for each level.
      def plain_array(items, depth)
        copy = [*items]
        index = copy.size
        while (index -= 1) >= 0
          item = copy[index]
          copy[index] = plain(item, depth) unless AS_THEY_ARE[item.class]
        end
        copy
      end

      def plain_hash(hash, depth)
        handle = @handles[hash]
        return Tagged.new('held', handle) if handle

        plain_array(hash.keys, deeper(depth)).zip(plain_array(hash.values, deeper(depth))).to_h
      end

      def rich(value, depth)
        case value
        when Portable then tagged(value.to_wire, depth)
        when Regexp then Tagged.new('regexp', value.options & 7 == 0 ? value.source : value.to_s)
        when URI::Generic then Tagged.new('uri', value.to_s)
        when Time then rich(Puppet::Pops::Time::Timestamp.from_time(value), depth)
        when Puppet::Resource then Tagged.new('reference', value.type, value.title)
        when Enumerator then plain(value.to_a, depth)
        when Numeric then value.to_f
        else plain(Puppet::DataTypes.export(value) || value.to_s, deeper(depth))
        end
      end

      def tagged(parts, depth) = Tagged.new(*plain(parts, depth))

      def deeper(depth)
        raise Puppet::Error, 'A value from Ruby contains itself, or is nested too deeply.' if depth >= MAX_DEPTH

        depth + 1
      end
    end
  end

  # An object that gives its own tag and fields, in `to_wire`.
  module Portable
    def to_json(*args) = to_s.to_json(*args)
  end

  # A value that lives in the compiler. Ruby has only its number.
  class Held
    include Portable

    def initialize(handle)
      @handle = handle
    end

    def to_wire = ['held', @handle]
    def to_s = @to_s ||= Host.ask('text', self)
    def inspect = to_s
    def ==(other) = other.is_a?(Held) && Host.ask('equal?', self, other)
    alias eql? ==
    def hash = to_s.hash
  end
end
