module Puppet
  class Error < RuntimeError
    attr_accessor :original

    def initialize(message = nil, original = nil)
      super(message)
      @original = original
    end
  end

  module ExternalFileError
    attr_accessor :file, :line, :pos

    def initialize(message = nil, file = nil, line = nil, pos = nil, original = nil)
      original, file = file, nil if file.is_a?(Exception)
      super(message, original)
      @file = file
      @line = line
      @pos = pos
    end
  end

  class ParseError < Error
    include ExternalFileError
  end

  class ResourceError < Error
    include ExternalFileError
  end

  class DevError < Error
    include ExternalFileError
  end

  class ParseErrorWithIssue < ParseError; end
  class PreformattedError < ParseErrorWithIssue; end
  class ExecutionFailure < Error; end
  class MissingCommand < Error; end

  module DataBinding
    class LookupError < Puppet::Error; end
  end
end

# Puppet's translation helpers.
module Kernel
  private

  def _(text) = text
  def n_(one, many, count) = count == 1 ? one : many
end
