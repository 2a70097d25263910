module Catwalk
  # A template has every variable of its scope. One that provably reads only those it names is sent no others.
  # Any other gets them all, and is watched, so that origins still tell which it read.
  module TemplateReach
    Wrapper = Puppet::Parser::TemplateWrapper

    # Methods that neither read a variable of the template nor give it away, as they are before any module has run.
    BLIND = %w[
      scope file has_variable? classes all_tags tags Array Float Hash Integer String block_given? catch fail format
      lambda loop p print proc puts raise rand require sprintf srand throw warn debug info notice warning err
    ].to_h { |name| [name, Wrapper.instance_method(name)] }.freeze

    class << self
      # `calls` are the methods that the template calls on itself, or nil if it lets other code have itself.
      def closed?(calls) = calls&.all? { |name| BLIND.key?(name) ? BLIND[name] == Wrapper.instance_method(name) : bare?(name) }

      def open(wrapper)
        own = wrapper.instance_variables
        assign(wrapper, Host.ask('template-variables').reject { |name, _| own.include?(name.to_sym) })
      end

      def assign(wrapper, variables)
        variables.each { |name, loan| wrapper.instance_variable_set(name, Loans.take(*loan)) }
      end

      # Tells the compiler what ran with the template as `self`: files, evaluated text and attribute readers.
      def watching(wrapper, own_path, &)
        paths = Set.new
        scripts = Set.new
        names = Set.new
        wrapper.define_singleton_method(:instance_variable_get) { |name| super(name).tap { names << name[1..] } }
        trace = TracePoint.new(:call, :b_call, :c_call, :script_compiled) do |point|
          if point.event == :script_compiled then scripts << point.eval_script
          elsif wrapper.equal?(point.self) then point.event == :c_call ? names << point.method_id.name : paths << point.path
          end
        end
        trace.enable(&)
      ensure
        helpers = paths.reject { |path| path == own_path || path.start_with?(Host::LIBRARY) }
        Host.ask('template-read', names.to_a, helpers, scripts.to_a.compact)
      end

      private

      # In Puppet 3 a name that is no method is a variable, which is asked for when it is used.
      def bare?(name)
        Host.legacy? && !Wrapper.method_defined?(name) && !Wrapper.private_method_defined?(name) &&
          Puppet::Parser::Scope.calling.exist?(name)
      end
    end

    # A block carries its template with it, wherever it is passed.
    module OfBlock
      def binding
        super.tap do |found|
          next unless Wrapper === found.receiver

          TemplateReach.open(found.receiver)
          Host.ask('variables', false)
        end
      end
    end
    Proc.prepend(OfBlock)

    Server.on('render') do |(digest, path), file, variables, calls|
      wrapper = Wrapper.new(Puppet::Parser::Scope.calling, file)
      assign(wrapper, variables)
      template = Code.template(digest, path)
      next wrapper.instance_exec(&template) if closed?(calls)

      open(wrapper)
      watching(wrapper, path) { wrapper.instance_exec(&template) }
    end
  end
end
