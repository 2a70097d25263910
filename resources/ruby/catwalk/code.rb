module Catwalk
  # Runs the codebase's Ruby files. Byte code is kept by the compiler's key for each source.
  module Code
    @compiled = {}
    @loaded = {}

    class << self
      # Runs nothing. Gives the keys that are now known.
      def precompile(units)
        keys = units.filter_map do |key, path, source|
          key if compile(key, path, source)
        rescue SyntaxError
          nil
        end
        GC.start
        keys
      end

      # `source` is nil where the compiler knows that we have it.
      def compile(key, path, source)
        @compiled[key] ||= RubyVM::InstructionSequence.compile(source, path, path, 1)
      end

      def run(path)
        key, source = Host.ask('source', path)
        compile(key, path, source).eval
      end

      def run_once(path)
        return false if @loaded[path]

        @loaded[path] = true
        begin
          run(path)
        rescue Exception
          @loaded.delete(path)
          raise
        end
        true
      end

      # The file of this name in a module's lib folder.
      def find(name) = Host.recall('library', "#{name}.rb")
    end
  end
end
