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

      def is_a?(kind)
        unrelated = kind.is_a?(::Class) && kind < ::Puppet::Type && kind.name != type && kind.subclasses.empty?
        unrelated ? false : method_missing
      end
      alias kind_of? is_a?
      alias instance_of? is_a?

      undef_method :==, :!=, :equal?
      def method_missing(*) = ::Kernel.throw(:looked_closer, true)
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

    def candidates(test)
      wanted = @catalog.types.select { |type| ::Kernel.catch(:looked_closer) { test.call(Probe.new(@catalog.name_of(type))) } }
      @catalog.of_types(wanted)
    end
  end
end

# `case` asks the class, not the object.
def (Puppet::Type).===(other) = Catwalk::ResourceList::Probe === other ? other.is_a?(self) : super
