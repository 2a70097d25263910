module Catwalk
  # The catalog as a type's code sees it on the agent. A resource in it is an empty shell until someone looks inside.
  class AgentCatalog
    Entry = Struct.new(:position, :type, :title, :aliases, :is_built, :refusal)

    attr_reader :subject

    def initialize
      @resources = {}
      @entries = {}.compare_by_identity
      @just_built = []
    end

    # Gives the resource that a request is about, whose values came with it. Another may have had it built already.
    def begin_inspection(position, type, title, values, had_doubts)
      @just_built.each { |each| each.is_built = false } if had_doubts
      @just_built.clear
      entry = @entries[@subject = at(position, type, title)]
      fill(@subject, values) unless entry.is_built
      raise entry.refusal if entry.refusal

      @subject
    end

    def aliases = @entries[@subject].aliases

    def resource(type, title = nil)
      type, title = Puppet::Resource.type_and_title(type, title)
      found = Host.ask('agent-find', type, title.to_s)
      at(*found) if found && added?(found.first)
    end

    def resources = ResourceList.new(self)
    alias vertices resources

    def resource_keys = resources.map { |resource| resource.ref.chop.split('[', 2) }
    def resource_refs = resources.map(&:ref)
    def classes = Host.ask('classes')
    def name = Host.ask('certname')
    def environment = Puppet[:environment]
    def environment_instance = Puppet::Node::Environment.current
    def host_config? = true
    def alias(resource, name) = @entries[resource]&.aliases&.push(name)

    def types = @types ||= native.keys

    # Each probe with the types that it stands for. Classes and defines all look alike.
    def probes
      @probes ||= types.group_by { |type| native[type] ? type.downcase.to_sym : :component }
                       .map { |name, group| [ResourceList::Probe.new(name), group] }
    end

    # In the catalog's order.
    def of_types(names)
      (@of_types ||= {})[key = names.join(' ')] ||= Host.ask('agent-resources', names).map { |entry| at(*entry) }
      @building ? @of_types[key].select { |resource| added?(@entries[resource].position) } : @of_types[key].dup
    end

    # Called by a resource before it gives away anything but its type.
    def look_into(resource)
      entry = @entries[resource] or return
      fill(resource, Host.ask('agent-resource', entry.position).first)
    rescue StandardError
      nil # It is refused when its own turn comes.
    end

    def tags_of(resource)
      entry = @entries[resource] or return []
      Host.ask('agent-resource', entry.position).last
    end

    private

    def native = @native ||= Host.ask('agent-types')

    # The agent builds resources in order, and adds each afterwards. So `validate` and `munge` see only earlier ones.
    def added?(position) = @building.nil? || @building.position.negative? || position < @building.position

    # A generated resource has no position.
    def at(position, type_name, title)
      @resources.delete(position) if position.negative?
      @resources[position] ||= begin
        type = Puppet::Type.type(type_name) unless type_name == 'Class'
        shell = (type || Puppet::Type::Component).allocate
        shell.catalog = self
        @entries[shell] = Entry.new(position, type_name, title, [])
        shell
      end
    end

    def fill(shell, values)
      outer = @building
      @building = entry = @entries[shell]
      shell.filled = entry.is_built = true
      @just_built << entry
      entry.refusal = nil
      resource = Puppet::Resource.new(entry.type, entry.title)
      resource.catalog = self
      index = -2
      resource[values[index]] = Puppet::Resource.as_parameter(values[index + 1]) while (index += 2) < values.size
      shell.send(:initialize, resource)
    rescue Exception => e
      raise entry.refusal = e
    ensure
      @building = outer
    end
  end
end
