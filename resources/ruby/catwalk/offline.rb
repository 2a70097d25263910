module Catwalk
  # Commands, names and the network. None is ever reached: the compiler gives the user's stub,
  # or a placeholder with which it marks the result incomplete.
  module Offline
    PLACEHOLDER_ADDRESS = '192.0.2.1'

    # Output that also tells how its command ended.
    class Output < String
      def exitstatus = 0
      def success? = true
    end

    class << self
      # While true, the code that runs is the agent's, and its questions are about another machine.
      attr_accessor :on_agent

      def answer(kind, key, message, placeholder)
        found = Host.ask('unknown', kind, key, message, placeholder)
        on_agent ? raise(Unknowable, message) : found
      end

      # For code that only finds out whether a provider suits a machine. What it asks leaves no mark on the result.
      def overlooking
        outer = [Host.ask('overlook', true), on_agent]
        self.on_agent = true
        yield
      ensure
        Host.ask('overlook', outer.first)
        self.on_agent = outer.last
      end

      def output_of(*command)
        line = command.flatten.grep_v(Hash).join(' ').gsub(%r{/tmp/\S+}, '/tmp/FILE')
        Output.new(answer('command', "`#{line}`", "The output of `#{line}` is not known.", "<output of #{line}>").to_s)
      end

      def address_of(name) = addresses_of(name).first

      def addresses_of(name)
        return [name] if name.match?(/\A[\d.]+\z|:/)

        Array(answer('dns', "address(#{name})", "The address of #{name} is not known.", PLACEHOLDER_ADDRESS))
      end

      def name_of(address)
        answer('dns', "name(#{address})", "The name of #{address} is not known.", "<name of #{address}>")
      end

      def records_of(name, type)
        kind = type.name.split('::').last
        found = answer('dns', "#{kind}(#{name})", "The #{kind} records of #{name} are not known.", [])
        Array(found).map { |record| record.is_a?(Array) ? type.new(*record) : type.new(record) }
      end

      def content_of(url)
        answer('network', url.to_s, "The content of #{url} is not known.", "<content of #{url}>").to_s
      end

      def server_name = answer('dns', 'gethostname', "The server's own name is not known.", 'puppet')

      # Libraries that are loaded on demand get their answers from here too.
      def guard(feature)
        require "compat/offline_#{feature.tr('/-', '_')}" if %w[net/http open-uri open3].include?(feature)
      end
    end
  end
end

module Kernel
  module_function

  def `(command) = Catwalk::Offline.output_of(command)
  def system(*command) = Catwalk::Offline.output_of(command) && true
  def spawn(*) = raise(Catwalk::Unsupported, 'Ruby code cannot start a process in Catwalk.')
  def exec(*) = spawn
  def fork(*) = spawn
end

def IO.popen(command, *)
  output = StringIO.new(Catwalk::Offline.output_of(command))
  block_given? ? yield(output) : output
end

class << Socket
  def gethostname = Catwalk::Offline.server_name
  def gethostbyname(name) = [name, [], Socket::AF_INET, IPAddr.new(Catwalk::Offline.address_of(name)).hton]

  def getaddrinfo(name, port = 0, *)
    Catwalk::Offline.addresses_of(name).map do |address|
      family = address.include?(':') ? 'AF_INET6' : 'AF_INET'
      [family, port.to_i, address, address, const_get(family), Socket::SOCK_STREAM, 6]
    end
  end
end

def BasicSocket.new(*) = raise(Catwalk::Unsupported, 'Ruby code cannot open a socket in Catwalk.')

autoload :Open3, 'open3'
