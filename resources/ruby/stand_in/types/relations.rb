module Puppet
  class Relationship
    attr_accessor :source, :target, :event, :callback

    def initialize(source, target, _options = {})
      @source = source
      @target = target
    end
  end

  class Type
    # A resource's automatic relationships. Only a type that redefines these methods needs them as edges.
    module Relations
      %w[require subscribe before notify].each do |kind|
        define_method(:"auto#{kind}") { |within = nil| autorelation(kind, within) }
      end

      # The names or resources that a block of `autorequire` or its kin gives.
      def automatic_targets(block)
        found = instance_eval(&block)
        (found.is_a?(Array) ? found : [found]).select(&:itself)
      rescue Catwalk::Unknowable
        []
      end

      def autorelation(kind, within = nil)
        self.class.automatic[kind.to_s].flat_map do |type, block|
          names = automatic_targets(block)
          others = names.filter_map { |name| name.is_a?(Type) ? name : (within || catalog).resource(type, name) }
          others.map { |other| kind.match?(/require|subscribe/) ? Relationship.new(other, self) : Relationship.new(self, other) }
        end
      end
    end
  end
end
