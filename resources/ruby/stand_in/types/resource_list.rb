module Catwalk
  # What `catalog.resources` gives on the agent. Types search the whole catalog once for each of their resources,
  # nearly always for one other type. So a search first tries its block on each type, and looks no further into
  # those that it turns down. For any other use this is the plain array.
  class ResourceList < BasicObject
    # Stands for any resource of one type. A block that wants to know more than the type is cut short.
    class Probe < BasicObject
      def initialize(type)
        @type = type
      end

      def type = @type
      def class = @type == :component ? ::Puppet::Type::Component : ::Puppet::Type.type(@type)

      def is_a?(kind)
        ((@unrelated ||= {}.compare_by_identity)[kind] ||= unrelated?(kind)) ? false : method_missing
      end
      alias kind_of? is_a?
      alias instance_of? is_a?

      undef_method :==, :!=, :equal?
      def method_missing(*) = ::Kernel.throw(:looked_closer, true)

      private

      def unrelated?(kind) = kind.is_a?(::Class) && kind < ::Puppet::Type && kind.name != @type && !kind.inherited_from?
    end

    def initialize(catalog)
      @catalog = catalog
    end

    def select(&test) = test && !@array ? candidates(test).select(&test) : to_ary.select(&test)
    alias filter select
    alias find_all select
    def find(*fallback, &test) = (test && !@array ? candidates(test) : to_ary).find(*fallback, &test)
    alias detect find

    def to_ary = @array ||= @catalog.of_types(@catalog.types)
    def method_missing(...) = to_ary.public_send(...)
    def respond_to_missing?(name, _private = false) = [].respond_to?(name)

    private

    def candidates(test) = @catalog.of_types(types_wanted_by(test, @catalog.probes))

    # In WebAssembly a `catch` or a block costs far more than a probe does, hence the plain loops.
    def types_wanted_by(test, probes)
      wanted = []
      index = -1
      until index >= probes.size - 1
        found = ::Kernel.catch(:looked_closer) do
          nil while (index += 1) < probes.size && !test.call(probes[index][0])
          index < probes.size
        end
        wanted.concat(probes[index][1]) if found
      end
      wanted
    end
  end
end

# `case` asks the class, not the object.
def (Puppet::Type).===(other) = Catwalk::ResourceList::Probe === other ? other.is_a?(self) : super
