module Catwalk
  # Runs a Puppetfile and notes its declarations, each with its line.
  class Puppetfile
    attr_reader :calls

    def initialize
      @calls = []
    end

    %w[mod forge moduledir exclusion metadata modulefile].each do |name|
      define_method(name) { |*args| @calls << [name, args, caller_locations(1, 1).first.lineno] }
    end

    # A misspelt `mod` is as good as a syntax error. Librarian-puppet has more statements, with blocks.
    def method_missing(name, *args)
      return super if args.empty? || block_given?

      place = caller_locations(1, 1).first
      raise SyntaxError, "#{place.path}:#{place.lineno}: there is no statement '#{name}'."
    end

    Server.on('puppetfile') do |path, source|
      new.tap { |file| file.instance_eval(source, path, 1) }.calls
    end
  end
end
