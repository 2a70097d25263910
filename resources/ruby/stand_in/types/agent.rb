module Catwalk
  # What an agent makes of module types' resources before it applies any of them.
  class Agent
    def self.for(serial)
      @current = new(serial) unless @current&.serial == serial
      @current
    end

    def self.subject = @current&.catalog&.subject

    attr_reader :serial, :catalog

    def initialize(serial)
      @serial = serial
      @catalog = AgentCatalog.new
    end

    def inspect_resource(*entry)
      Offline.on_agent = true
      outcome = attempt { view(@catalog.begin_inspection(*entry)) }
      outcome.is_a?(Exception) ? refusal(outcome) : outcome
    ensure
      Offline.on_agent = false
    end

    private

    def attempt
      yield
    rescue StandardError, ScriptError, Unsupported, Unknowable => e
      e
    end

    def refusal(error)
      [fault(error), nil, [], [], []]
    end

    def fault(error) = [*Failure.describe(error), (error.attribute if error.is_a?(Puppet::Type::AttributeError))]

    def view(resource)
      resource.finish
      known = [resource.uniqueness_key, @catalog.aliases, relationships(resource)]
      made = attempt { generated(resource) }
      return [nil, *known, made] unless made.is_a?(Exception)

      # The agent logs a failure to generate and goes on, and what purging finds is no part of the catalog.
      [(fault(made) if made.is_a?(Unsupported) || made.is_a?(LoadError)), *known, []]
    end

    def relationships(resource)
      redefined = resource.class.redefined_relations
      return declared(resource) if redefined.empty?

      declared(resource).reject { |kind, *| redefined.include?(kind) } + redefined.flat_map { |kind| computed(resource, kind) }
    end

    # An edge may point either way, whichever method gave it. That method decides only whether it refreshes.
    def computed(resource, kind)
      backward, forward = %w[subscribe notify].include?(kind) ? %w[subscribe notify] : %w[require before]
      resource.public_send("auto#{kind}", @catalog).map do |edge|
        next [backward, edge.source.type, edge.source.title.to_s] if edge.source && edge.target.equal?(resource)
        next [forward, edge.target.type, edge.target.title.to_s] if edge.target && edge.source.equal?(resource)

        Gaps.report('a relationship between other resources')
      end
    end

    def declared(resource)
      resource.class.automatic_in_order.flat_map do |kind, type, block|
        others = resource.automatic_targets(block)
        next [] unless others.any? && Puppet::Type.type(type)

        others.map { |other| other.is_a?(Puppet::Type) ? [kind, other.type, other.title.to_s] : [kind, type, other.to_s] }
      end
    end

    def generated(resource)
      return [] unless resource.respond_to?(:generate)

      made = [resource.generate].flatten.grep(Puppet::Type)
      made.map { |each| [each.type, each.title.to_s, each.to_hash.compact, resource.depthfirst?] }
    end

    Server.on('inspect') do |serial, *entry|
      self.for(serial).inspect_resource(*entry)
    end

    Server.on('describe-type') do |name, path|
      Code.run_once(path)
      type = Puppet::Type::TYPES[name.to_sym] or next
      attributes = (type.validproperties | type.parameters).map do |attribute|
        rules = type.attrclass(attribute)
        [attribute.name, rules.doc.to_s, rules.value_collection.values.map(&:name)]
      end
      own_patterns = type.method(:title_patterns).owner != Puppet::Type::Definition || type.key_attributes.size > 1
      [type.doc.to_s, attributes, type.key_attributes.map(&:name), type.isomorphic?, own_patterns, type.method_defined?(:refresh)]
    end

    Server.on('parse-title') do |name, path, title|
      Code.run_once(path)
      Puppet::Type.type(name).parse_title(title)
    end
  end
end
