module Catwalk
  # The catalog as a type's code sees it on the agent. Resources are known by their positions in the compiler's list.
  class AgentCatalog
    def initialize
      @resources = {}
      @positions = {}.compare_by_identity
    end

    def add(position, resource)
      @positions[resource] = position
      @resources[position] = resource
    end

    def resource(type, title = nil)
      type, title = Puppet::Resource.type_and_title(type, title)
      position, *names = Host.recall('agent-find', type, title.to_s)
      position && at(position, *names)
    end

    def resources
      (@all ||= Host.ask('agent-resources').each_with_index.map { |(type, title), position| at(position, type, title) }).dup
    end
    alias vertices resources

    def resource_keys = Host.recall('agent-resources')
    def resource_refs = resources.map(&:ref)
    def classes = Host.recall('classes')
    def name = Host.recall('certname')
    def environment = Puppet[:environment]
    def environment_instance = Puppet::Node::Environment.current
    def host_config? = true
    def alias(_resource, _name) = nil

    def values_of(resource) = details(resource).first.transform_keys(&:to_sym)
    def tags_of(resource) = (details(resource).last if @positions.key?(resource))

    private

    def details(resource) = Host.ask('agent-resource', @positions.fetch(resource))

    def at(position, type, title)
      @resources[position] || add(position, unchecked(type, title))
    end

    def unchecked(type_name, title)
      type = Puppet::Type.type(type_name) unless type_name == 'Class'
      resource = (type || Puppet::Type::Component).allocate
      resource.extend(Puppet::Type::CoreTypes::Unchecked) unless resource.is_a?(Puppet::Type::CoreTypes::Unchecked)
      resource.ref = "#{type_name}[#{title}]" unless type
      resource.title = title
      resource.catalog = self
      resource
    end
  end
end
