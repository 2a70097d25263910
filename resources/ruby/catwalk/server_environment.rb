module Catwalk
  # The server's environment variables are not known, apart from those that the code has set itself.
  module ServerEnvironment
    USUAL = { 'PATH' => '/usr/sbin:/usr/bin:/sbin:/bin' }.freeze
    WRITE = ENV.method(:[]=)

    # stdlib reads this in every deprecated function, only to decide whether to log. No catalog depends on it.
    ALWAYS_UNSET = 'STDLIB_LOG_DEPRECATIONS'
    @settled = Set[ALWAYS_UNSET]

    class << self
      def settle(name)
        Patches.note if name == ALWAYS_UNSET
        @settled << name
      end

      def look_up(name)
        return if @settled.include?(name)

        message = "The environment variable #{name} is not known."
        value = Host.ask('unknown', 'environment', "ENV[#{name}]", message, USUAL[name])
        WRITE.call(name, value&.to_s)
      end

      def look_at_all
        found = Host.ask('unknown', 'environment', 'ENV', 'The environment variables are not known.', {})
        found.each { |name, value| WRITE.call(name, value.to_s) unless @settled.include?(name) }
      end

      # Ruby's own library looks at such variables as TMPDIR, which say nothing about a catalog.
      def for_codebase? = !caller_locations(2, 1).first.path.start_with?(Host::LIBRARY, '<internal:')
    end

    %i[[] fetch key? has_key? include? member? assoc values_at slice].each do |method|
      define_method(method) do |*args, &block|
        names = %i[values_at slice].include?(method) ? args : args.first(1)
        names.each { |name| ServerEnvironment.look_up(name) } if ServerEnvironment.for_codebase?
        super(*args, &block)
      end
    end

    %i[each each_pair each_key each_value keys values to_a to_h to_hash select filter reject size length empty? inspect].each do |method|
      define_method(method) do |*args, &block|
        ServerEnvironment.look_at_all if ServerEnvironment.for_codebase?
        super(*args, &block)
      end
    end

    %i[[]= store delete].each do |method|
      define_method(method) { |name, *args, &block| super(name, *args, &block).tap { ServerEnvironment.settle(name) } }
    end

    %i[update merge!].each do |method|
      define_method(method) { |*hashes, &block| super(*hashes, &block).tap { hashes.flat_map(&:keys).each { ServerEnvironment.settle(_1) } } }
    end

    ENV.replace(USUAL)
    ENV.singleton_class.prepend(self)
  end
end
