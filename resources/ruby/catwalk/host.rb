module Catwalk
  # The only way out of the sandbox: a message to the compiler, and its reply.
  # Nothing is evaluated by `JS.eval`. The host binds it to "take this message", and `to_s` to "give the reply".
  module Host
    LINE = JS.eval('')
    LIBRARY = '/catwalk/'
    READ_VARIABLES = %w[epp inline_epp getvar include contain require].freeze

    class << self
      def ask(*question)
        tell(*question)
        thrown, answer = receive
        return answer unless thrown

        raise Failure.from_host(thrown, answer)
      end

      # For questions whose answer stays the same throughout a compile.
      def recall(*question)
        (@answers ||= {}).fetch(question) { @answers[question] = ask(*question) }
      end

      def tell(*message) = JS.eval(Wire.dump(message))
      def receive = Marshal.load(LINE.to_s)

      # Calls a Puppet function. It is called from top scope, or from wherever Ruby was.
      def call(name, *args, top: false, &block)
        Loans.settle if READ_VARIABLES.include?(name.to_s)
        ask('call', top, name.to_s, args, block && Server.offer(block))
      end

      def legacy? = @legacy
      def before_puppet6? = @before_puppet6

      def act_as_puppet5
        @before_puppet6 = true
      end

      def act_as_puppet3
        act_as_puppet5
        @legacy = true
        require 'compat/ruby_1_8'
      end
    end
  end
end
