module Catwalk
  # A draw from Ruby's shared generator depends on every draw before it, so the compiler must not reuse its result.
  module Chance
    def self.watch(owner, *names)
      owner.prepend(Module.new do
        names.each do |name|
          define_method(name) do |*args, **options|
            Host.ask('chance') unless options.key?(:random)
            super(*args, **options)
          end
          private name if owner == Object
        end
      end)
    end

    watch Object, :rand, :srand
    watch Kernel.singleton_class, :rand, :srand
    watch Random.singleton_class, :rand, :srand, :bytes, :random_number
    watch Array, :shuffle, :shuffle!, :sample
  end
end
