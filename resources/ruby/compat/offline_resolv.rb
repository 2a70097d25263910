class Resolv
  module Offline
    def getaddress(name) = Catwalk::Offline.address_of(name.to_s)
    def getaddresses(name) = Catwalk::Offline.addresses_of(name.to_s)
    def each_address(name, &) = getaddresses(name).each(&)
    def getname(address) = Catwalk::Offline.name_of(address)
    def getnames(address) = [getname(address)]
  end
  prepend Offline

  class DNS
    prepend Offline

    def getresources(name, type) = Catwalk::Offline.records_of(name, type)
    def each_resource(name, type, &) = getresources(name, type).each(&)
  end
end
