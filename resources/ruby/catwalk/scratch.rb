module Catwalk
  # /tmp is a folder in memory, which the host keeps for this interpreter alone. Its files have no mode and no owner.
  module Scratch
    ROOT = '/tmp'

    def self.pretend_to_change(paths)
      outside = paths.map { |path| File.expand_path(path) }.find { |path| !path.start_with?("#{ROOT}/") }
      raise Unsupported, "Ruby code cannot change #{outside} in Catwalk." if outside

      paths.each { |path| File.stat(path) }.size
    end
  end
end

def Dir.tmpdir = Catwalk::Scratch::ROOT.dup

class File
  def self.chmod(_mode, *paths) = Catwalk::Scratch.pretend_to_change(paths)
  def self.chown(_owner, _group, *paths) = Catwalk::Scratch.pretend_to_change(paths)
  def chmod(_mode) = 0
  def chown(_owner, _group) = 0
  def flock(_operation) = 0
end
