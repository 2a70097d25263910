module Puppet
  module Pops
    # Data types live in the compiler. These classes let Ruby code tell them apart and put questions to them.
    module Types
      class PAnyType
        def self.held(handle, kind, text, *names)
          Types.const_get(kind == 'Alias' ? :PTypeAliasType : :"P#{kind}Type").new(handle, text, *names)
        end

        def self.const_missing(constant)
          constant == :DEFAULT ? TypeParser.singleton.parse(name[/P(\w+)Type\z/, 1]) : super
        end

        def initialize(handle, text)
          super(handle)
          @to_s = text
        end

        def name = to_s[/\A[\w:]+/]
        alias simple_name name
        def instance?(value) = Catwalk::Host.ask('instance?', self, value)
        alias === instance?
        def assignable?(other) = Catwalk::Host.ask('assignable?', self, other)
        def >=(other) = assignable?(other)
        def <=(other) = other.assignable?(self)
        def create(*args) = Catwalk::Host.call('new', self, *args)
      end

      %w[
        Undef Default Scalar ScalarData SemVerRange CatalogEntry Deferred Unit Boolean Numeric Timestamp Timespan
        String Enum Pattern Regexp SemVer URI Collection Tuple Struct Variant Optional NotUndef Type Iterable
        Iterator Callable Init Runtime TypeReference TypeAlias Object TypeSet
      ].each { |kind| const_set(:"P#{kind}Type", Class.new(PAnyType)) }

      class PIntegerType < PNumericType; end
      class PFloatType < PNumericType; end
      class PArrayType < PCollectionType; end
      class PHashType < PCollectionType; end

      class PResourceType < PCatalogEntryType
        attr_reader :type_name, :title

        def initialize(handle, text, type_name, title)
          super(handle, text)
          @type_name = type_name
          @title = title
        end

        def type_and_title = [type_name, title || '']
      end

      class PClassType < PCatalogEntryType
        attr_reader :class_name

        def initialize(handle, text, class_name)
          super(handle, text)
          @class_name = class_name
        end

        def type_and_title = ['Class', class_name]
      end
    end
  end
end
