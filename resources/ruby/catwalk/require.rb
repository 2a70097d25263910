module Catwalk
  # `require` and its kin. They find files in modules, and load those through `Code`.
  module Require
    ORIGINAL = Kernel.instance_method(:require)
    STAND_IN = 'compat/'
    PUPPETS_OWN = %r{\A(puppet|puppet_x\z|facter|hiera|semantic_puppet|hocon)(/|\z)}
    PRELOADED = $LOADED_FEATURES.to_set do |path|
      path.sub(%r{\A#{Host::LIBRARY}[^/]+/}o, '').sub(/\.(rb|so)\z/, '')
    end.merge(%w[puppet puppet/parser/functions puppet/util])
    LIBRARY_FOLDERS = $LOAD_PATH.dup.freeze

    class << self
      def feature(name)
        name = File.path(name).delete_suffix('.rb')
        return false if PRELOADED.include?(name)

        path = in_codebase(name) unless @in_library
        return Code.run_once(path) if path
        return false if name.match?(PUPPETS_OWN)

        standard(name)
      end

      def standard(name)
        outermost = !@in_library
        @in_library = true
        ORIGINAL.bind_call(self, name).tap { Offline.guard(name) }
      ensure
        @in_library = false if outermost
      end

      def in_codebase(name)
        return if name.start_with?(Host::LIBRARY, STAND_IN)
        return existing(name, '/') if name.start_with?('/')

        added = ($LOAD_PATH - LIBRARY_FOLDERS).filter_map { |folder| existing(name, folder) }
        added.first || Code.find(name)
      end

      private

      def existing(name, folder)
        path = File.expand_path("#{name}.rb", folder)
        path if Host.recall('kind', path) == 'file'
      end
    end
  end
end

module Kernel
  module_function

  def require(name) = Catwalk::Require.feature(name)

  def require_relative(name)
    Catwalk::Require.feature(File.expand_path(name, File.dirname(caller_locations(1, 1).first.path)))
  end

  def load(name, _wrap = false)
    path = Catwalk::Require.in_codebase(File.path(name).delete_suffix('.rb'))
    raise LoadError, name.to_s unless path

    Catwalk::Code.run(path)
    true
  end
end
