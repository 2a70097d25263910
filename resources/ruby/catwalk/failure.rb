module Catwalk
  # These are no StandardErrors, so that a module's own `rescue` does not hide them.

  # The code needs something that the stand-in lacks.
  class Unsupported < Exception; end

  # The compiler is leaving this call, as for `break()` in a lambda.
  class Unwind < Exception; end

  # Only the machine that the catalog is applied to could answer.
  class Unknowable < Exception; end

  # How errors cross the bridge.
  module Failure
    class << self
      def from_host(number, message)
        error = message ? Puppet::ParseError.new(message) : Unwind.new
        (@numbers ||= {}.compare_by_identity)[error] = number
        error
      end

      def report(error)
        number = @numbers&.[](error)
        number ? Host.tell('rethrow', number) : Host.tell('raise', *describe(error))
      end

      def describe(error)
        return ['syntax', *syntax_fault(error)] if error.is_a?(SyntaxError)

        # Code that cannot load a gem often says so in its own words. The real server has the gem.
        error = error.cause if error.cause.is_a?(LoadError)
        [reason(error), message(error).dup.force_encoding('UTF-8').scrub, frame(error)]
      end

      private

      def reason(error)
        case error
        when Unsupported, Unknowable, LoadError, Errno::EROFS, Errno::ENOSYS, Errno::ENOTSUP then 'unsupported'
        when NotImplementedError then error.message.include?('on this machine') ? 'unsupported' : 'raised'
        when NoMemoryError, SystemStackError then 'limit'
        else 'raised'
        end
      end

      def message(error)
        case error
        when NoMemoryError then 'The Ruby code needs more memory than it may have.'
        when SystemStackError then 'The Ruby code recurses too deeply.'
        when LoadError then "The Ruby library '#{error.path || error.message}' is not available in Catwalk."
        else error.message.to_s
        end
      end

      def frame(error)
        error.backtrace&.each do |text|
          path, line = text.match(/\A(.*?):(\d+)(?::in |\z)/)&.captures
          return [path, line.to_i] if path&.start_with?('/') && !path.start_with?(Host::LIBRARY)
        end
        nil
      end

      def syntax_fault(error)
        path, line, text = error.message.scrub.match(/^(.*?):(\d+): (.*)/)&.captures
        path ? [text, [path, line.to_i]] : [error.message.scrub, frame(error)]
      end
    end
  end
end
