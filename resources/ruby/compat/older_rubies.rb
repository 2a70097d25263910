# What modules written for the Ruby of their day still call, and Ruby 3.3 no longer has.
Fixnum = Integer
Bignum = Integer

def File.exists?(path) = exist?(path)
def FileTest.exists?(path) = exist?(path)
def Dir.exists?(path) = exist?(path)

class Object
  def =~(_other) = nil
  def taint = self
  def untaint = self
  def tainted? = false
end

require 'uri'

module URI
  class << self
    def escape(*args) = DEFAULT_PARSER.escape(*args)
    def unescape(*args) = DEFAULT_PARSER.unescape(*args)
    alias encode escape
    alias decode unescape
  end
end
