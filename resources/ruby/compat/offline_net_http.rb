class Net::HTTP
  def request(request, _body = nil)
    url = "#{use_ssl? ? 'https' : 'http'}://#{address}:#{port}#{request.path}"
    body = Catwalk::Offline.content_of(url)
    response = Net::HTTPOK.new('1.1', '200', 'OK')
    response.define_singleton_method(:read_body) { |*| body }
    yield response if block_given?
    response
  end

  private

  def connect; end
end
