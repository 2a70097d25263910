module Catwalk
  # Takes the compiler's requests. Each part of the stand-in registers those that it answers.
  module Server
    @handlers = {}
    @blocks = []
    @depth = 0

    class << self
      def on(name, &handler)
        @handlers[name] = handler
      end

      def serve
        Garbage.collect_if_due if @depth.zero?
        # The collector cannot see the frames of an outer request, and would free what they hold.
        GC.disable if (@depth += 1) == 2
        name, *fields = Host.receive
        result = Loans.during { @handlers.fetch(name).call(*fields) }
        Patches.report
        Host.tell('return', result)
        nil
      rescue Exception => e
        Patches.report
        Failure.report(e)
        nil
      ensure
        GC.enable if (@depth -= 1) == 1
      end

      # Lets a Puppet function call a Ruby block: its number, and how many arguments it takes.
      def offer(block)
        kinds = block.parameters(lambda: true).map(&:first)
        required = kinds.count(:req)
        most = kinds.include?(:rest) ? nil : required + kinds.count(:opt)
        [@blocks.push(block).size - 1, required, most, kinds.size]
      end

      def block(number) = @blocks.fetch(number)
    end

    on('act-as-puppet-3') { Host.act_as_puppet3 }
    on('act-as-puppet-5') { Host.act_as_puppet5 }
    on('precompile') { |*units| Code.precompile(units) }
    on('call-block') { |number, args| block(number).call(*args) }
  end

  # A Puppet lambda, as the block of a Ruby function.
  class Lambda < Proc
    attr_reader :parameter_count

    def self.held(number, least, most, count)
      new { |*args| Host.ask('call-lambda', number, args) }.tap { |block| block.accept(least, most, count) }
    end

    def accept(least, most, count)
      @least = least
      @most = most
      @parameter_count = count
    end

    def arity = @least == @most ? @least : -@least - 1

    def parameters(**)
      Array.new(@parameter_count) do |index|
        next [:rest] if @most.nil? && index == @parameter_count - 1

        [index < @least ? :req : :opt]
      end
    end
  end
end
