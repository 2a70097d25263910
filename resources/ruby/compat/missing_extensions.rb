# Ruby for WebAssembly has no sockets, threads or RubyGems. These let the libraries that mention them load.
class SocketError < StandardError; end
class BasicSocket < IO; end
class IPSocket < BasicSocket
  def self.getaddress(name) = Catwalk::Offline.address_of(name)
end
class TCPSocket < IPSocket; end
class UDPSocket < IPSocket; end

class Socket < BasicSocket
  module Constants
    AF_UNSPEC = 0
    AF_INET = 2
    AF_INET6 = 10
    SOCK_STREAM = 1
    SOCK_DGRAM = 2
  end
  include Constants
end

module Gem
  def self.win_platform? = false
end

$LOADED_FEATURES.push('socket.rb', 'io/wait.so', 'io/nonblock.so', 'rubygems.rb')

require 'timeout'

# The compile as a whole has a time limit.
def Timeout.timeout(seconds, *) = yield(seconds)

module Kernel
  module_function def sleep(seconds = 0) = seconds.round
end
