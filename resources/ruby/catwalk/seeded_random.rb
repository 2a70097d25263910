# frozen_string_literal: true

module Catwalk
  # CRuby seeds every new generator by chance before it looks at the given seed, and the compile would count as one
  # that cannot be repeated. It skips that for a generator that already has a state.
  module SeededRandom
    SEEDED = Random.new(0)

    def initialize(*seed)
      initialize_copy(SEEDED) if !seed.empty? && instance_of?(Random)
      super
    end

    Random.prepend(self)
  end
end
