module Catwalk
  # Runs the codebase's Ruby files. Byte code is kept by the compiler's key for each source.
  module Code
    # Ruby 1.8 allowed a colon in place of `then`.
    OLD_COLON = /(\b(?:when|if|elsif)\s[^\n;]*?(?:\w|['"\/)\]]))\s*:(?=\s)/

    @compiled = {}
    @loaded = {}

    class << self
      # Runs nothing.
      def precompile(units)
        units.each do |key, path, source|
          @compiled[key] ||= compile(source, path)
        rescue SyntaxError
          next
        end
        GC.start
      end

      def run(path) = byte_code(Host.ask('loading', path), path, false).eval
      def template(digest, path) = byte_code("#{path} #{digest}", path, true).eval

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

      private

      def byte_code(key, path, template) = @compiled[key] ||= compile(Host.ask('source', key, path, template), path)

      def compile(source, path)
        RubyVM::InstructionSequence.compile(source, path, path, 1)
      rescue SyntaxError
        modern = source.gsub(OLD_COLON, '\1 then')
        raise if !Host.legacy? || modern == source

        RubyVM::InstructionSequence.compile(modern, path, path, 1)
      end
    end
  end
end
