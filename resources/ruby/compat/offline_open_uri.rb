def OpenURI.open_uri(url, *)
  content = StringIO.new(Catwalk::Offline.content_of(url))
  block_given? ? yield(content) : content
end
