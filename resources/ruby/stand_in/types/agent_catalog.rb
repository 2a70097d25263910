module Catwalk
  # The catalog as a type's code sees it on the agent. A resource in it is an empty shell until someone looks
  # inside. The compiler is told of each look, as it then knows which other catalogs would give the same result.
  class AgentCatalog
    Entry = Struct.new(:position, :type, :title, :filled)

    # Types search the whole catalog, once for each of their resources, and nearly always for one type.
    # A block that turns a resource down without looking inside would turn down the rest of that type too.
    class Resources < Array
      def select(&test) = test ? candidates(test) : super
      alias filter select
      alias find_all select
      def find(*fallback, &test) = test && fallback.empty? ? candidates(test).first : super
      alias detect find

      private

      def candidates(test)
        catalog = first&.catalog
        return to_a.select(&test) unless catalog.is_a?(AgentCatalog) && size == catalog.size

        catalog.groups.flat_map { |group| catalog.search(group, test) }.sort_by { |found| catalog.position_of(found) }
      end
    end

    attr_reader :subject

    def initialize
      @resources = {}
      @entries = {}.compare_by_identity
      @looks = 0
    end

    # Gives the resource that a request is about, whose values came with it.
    def begin_inspection(position, type, title, values)
      @noted = {}
      @subject = at(position, type, title)
      fill(@subject, values)
      @subject
    end

    def resource(type, title = nil)
      type, title = Puppet::Resource.type_and_title(type, title)
      found = Host.ask('agent-find', type, title.to_s)
      found && at(*found)
    end

    def resources
      note(nil)
      Resources.new(all)
    end
    alias vertices resources

    def resource_keys = resources.map { |resource| resource.ref.chop.split('[', 2) }
    def resource_refs = resources.map(&:ref)
    def classes = Host.ask('classes')
    def name = Host.ask('certname')
    def environment = Puppet[:environment]
    def environment_instance = Puppet::Node::Environment.current
    def host_config? = true
    def alias(_resource, _name) = nil

    def size = all.size
    def groups = @groups ||= all.group_by { |resource| @entries[resource].type }.values
    def position_of(resource) = @entries[resource].position

    def search(group, test)
      looks = @looks
      found = test.call(group.first)
      return [] if !found && looks == @looks

      rest = group.drop(1).select(&test)
      found ? rest.unshift(group.first) : rest
    end

    # Called by a resource before it gives away anything but its type.
    def look_into(resource)
      @looks += 1
      entry = @entries[resource]
      return if entry.nil? || resource.equal?(@subject)

      note(entry.type)
      fill(resource, Host.ask('agent-resource', entry.position).first) unless entry.filled
    rescue StandardError
      nil # It is refused when its own turn comes.
    end

    def tags_of(resource)
      entry = @entries[resource] or return []
      note(entry.type)
      Host.ask('agent-resource', entry.position).last
    end

    private

    def note(type) = @noted[type] ||= Host.ask('agent-digest', type)

    def all
      @all ||= Host.ask('agent-resources').each_slice(2).with_index.map { |(type, title), index| at(index, type, title) }
    end

    def at(position, type_name, title)
      @resources[position] ||= begin
        type = Puppet::Type.type(type_name) unless type_name == 'Class'
        shell = (type || Puppet::Type::Component).allocate
        shell.catalog = self
        @entries[shell] = Entry.new(position, type_name, title, false)
        shell
      end
    end

    def fill(shell, values)
      entry = @entries[shell]
      entry.filled = true
      resource = Puppet::Resource.new(entry.type, entry.title)
      resource.catalog = self
      values.each_slice(2) { |name, value| resource[name] = Puppet::Resource.as_parameter(value) }
      shell.send(:initialize, resource)
    end
  end
end
