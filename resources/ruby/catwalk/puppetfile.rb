module Catwalk
  # Runs a Puppetfile and notes its declarations, each with its line.
  class Puppetfile
    attr_reader :calls

    def initialize
      @calls = []
    end

    %w[mod forge moduledir exclusion metadata].each do |name|
      define_method(name) { |*args| @calls << [name, args, caller_locations(1, 1).first.lineno] }
    end

    Server.on('puppetfile') do |path, source|
      new.tap { |file| file.instance_eval(source, path, 1) }.calls
    end
  end
end
