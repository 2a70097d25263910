class << Open3
  def capture2(*command, **) = Catwalk::Offline.output_of(command).then { |output| [output, output] }
  def capture3(*command, **) = capture2(*command).insert(1, '')
  alias capture2e capture2
end
