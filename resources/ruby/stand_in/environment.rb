module Puppet
  class Module
    attr_reader :name, :path

    def self.find(name, _environment = nil)
      path = Catwalk::Host.recall('module', name.to_s)
      path && new(name.to_s, path)
    end

    def initialize(name, path)
      @name = name
      @path = path
    end

    def metadata_file = "#{path}/metadata.json"
    def has_metadata? = File.exist?(metadata_file)
    def metadata = has_metadata? ? JSON.parse(File.read(metadata_file)) : {}
    def version = metadata['version']
    def forge_name = metadata['name']&.tr('-', '/')
    def plugin_directory = "#{path}/lib"
    def file(name) = existing("#{path}/files/#{name}")
    def template(name) = existing("#{path}/templates/#{name}")

    private

    def existing(file) = (file if File.exist?(file))
  end

  class Node
    class Environment
      def self.current = @current ||= new
      def self.get(*) = current
      def self.get!(*) = current

      def name = Puppet[:environment].to_sym
      def to_s = name.to_s
      def module(name) = Puppet::Module.find(name)
      def modules = Catwalk::Host.recall('modules').map { |name| self.module(name) }
      def modulepath = Catwalk::Host.recall('modulepath')
      alias full_modulepath modulepath
      def [](setting) = Puppet[setting]
    end

    Facts = Struct.new(:name, :values)

    def name = Catwalk::Host.ask('certname')
    def environment = Environment.current
    def facts = Facts.new(name, parameters)
    def parameters = Catwalk::Host.recall('facts')
    def trusted_data = Parser::Scope.top['trusted']
  end

  module Parser
    module Files
      class << self
        def find_template(name, _environment = nil) = find(name, :template)
        def find_file(name, _environment = nil) = find(name, :file)

        private

        def find(name, kind)
          return (name if File.exist?(name)) if name.start_with?('/')

          module_name, rest = name.split('/', 2)
          Puppet::Module.find(module_name)&.public_send(kind, rest) if rest
        end
      end
    end
  end
end
