module Puppet
  # The 4.x function API. Ruby only notes the signatures; the compiler picks one and checks the types.
  module Functions
    class Dispatch
      attr_reader :method_name

      def initialize(method_name, reports_mismatch)
        @method_name = method_name
        @reports_mismatch = reports_mismatch
        @parameters = []
        @injected = []
      end

      def param(type, name) = add('required', type, name)
      alias required_param param
      def optional_param(type, name) = add('optional', type, name)
      def repeated_param(type, name) = add('repeated', type, name)
      alias optional_repeated_param repeated_param
      def required_repeated_param(type, name) = add('required-repeated', type, name)

      def block_param(*type_and_name) = block(true, type_and_name)
      alias required_block_param block_param
      def optional_block_param(*type_and_name) = block(false, type_and_name)

      def return_type(type)
        @returns = type.to_s
      end

      def scope_param = @injected << [@parameters.size, :scope]
      def cache_param = @injected << [@parameters.size, :cache]
      def script_compiler_param = raise(Catwalk::Unsupported, 'Catwalk does not run functions that are for plans.')

      # The arguments with what `scope_param` and `cache_param` ask for put in their places.
      def weave(args, available)
        @injected.reverse_each { |position, what| args.insert([position, args.size].min, available[what]) }
        args
      end

      def describe = [@parameters, @block, @returns, @reports_mismatch]

      private

      def add(kind, type, name) = @parameters << [kind, type.to_s, name.to_s]

      def block(required, type_and_name)
        type = type_and_name.size == 2 ? type_and_name.first.to_s : 'Callable'
        @block = [required, type]
      end
    end

    # A function that overrides `call` may change its arguments first, as stdlib's validate_* functions do.
    module Dispatcher
      def self.dispatch(function, scope, args, &block)
        shown = args.map { |arg| arg.is_a?(Parser::Scope) ? 'the scope' : arg }
        invoke(function, Catwalk::Host.ask('choose-dispatch', shown), scope, args, &block)
      end

      def self.invoke(function, choice, scope, args, &)
        dispatch = function.class.dispatches.fetch(choice)
        function.send(dispatch.method_name, *dispatch.weave(args, scope: scope, cache: function.class.cache), &)
      end
    end

    class LocalTypes < Array
      alias type push
    end

    class Function
      class << self
        attr_reader :name

        def dispatches = @dispatches ||= []
        def aliases = @aliases ||= LocalTypes.new
        def local_types(&) = aliases.instance_eval(&)
        def dispatch(method_name, &) = add_dispatch(method_name, false, &)
        def argument_mismatch(method_name, &) = add_dispatch(method_name, true, &)
        def instance = @instance ||= new(Parser::Scope.top, nil)
        def cache = @cache ||= {}
        def dispatcher = Dispatcher
        def overrides_call? = instance_method(:call).owner != Function

        # With no dispatch, the method named after the function takes anything that its parameters allow.
        def dispatch_by_default
          method_name = name.split('::').last
          raise ArgumentError, "The function #{name} has no dispatch and no method '#{method_name}'." unless method_defined?(method_name)

          parameters = instance_method(method_name).parameters
          dispatch(method_name) do
            parameters.each do |kind, parameter|
              declare = { req: :param, opt: :optional_param, rest: :repeated_param }[kind]
              public_send(declare, 'Any', parameter) if declare
            end
            optional_block_param
          end
        end

        private

        def add_dispatch(method_name, reports_mismatch, &body)
          dispatches << Dispatch.new(method_name, reports_mismatch).tap { |each| each.instance_eval(&body) if body }
        end
      end

      attr_reader :loader

      def initialize(_closure_scope, loader)
        @loader = loader
      end

      def closure_scope = Parser::Scope.top
      def call_function(name, *args, &) = closure_scope.call_function(name, args, &)
      def call(scope, *args, &) = Dispatcher.dispatch(self, scope, args, &)
      def inspect = "the function #{self.class.name}"
    end

    class InternalFunction < Function
      def call_function_with_scope(scope, name, *args, &) = scope.call_function(name, args, &)
    end

    @loaded = {}

    class << self
      def create_function(name, base = Function, &body)
        Class.new(base).tap do |function|
          function.instance_variable_set(:@name, name.to_s)
          function.class_eval(&body)
          function.dispatch_by_default if function.dispatches.empty?
          Catwalk::Patches.watch(function)
        end
      end

      def load(name, path)
        @loaded[path] ||= Catwalk::Code.run(path).tap do |function|
          unless function.is_a?(Class) && function < Function
            raise ArgumentError, "The file for #{name} does not end with Puppet::Functions.create_function."
          end
          raise ArgumentError, "The file for #{name} defines #{function.name} instead." unless function.name.casecmp?(name)
        end
      end
    end

    Catwalk::Server.on('describe-function') do |name, path|
      function = load(name, path)
      [function.dispatches.map(&:describe), function.aliases, function.overrides_call?]
    end

    Catwalk::Server.on('call-function') do |name, path, choice, loans, lambda|
      result = Catwalk::Loans.during do
        args = loans.map { |loan| Catwalk::Loans.take(*loan) }
        function = load(name, path).instance
        block = Catwalk::Lambda.held(*lambda) if lambda
        scope = Parser::Scope.calling
        choice ? Dispatcher.invoke(function, choice, scope, args, &block) : function.call(scope, *args, &block)
      end
      Catwalk::Kept.reply(result, Catwalk::Loans.held(loans.map(&:first)))
    end
  end
end
