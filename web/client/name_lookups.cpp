#include "web/client/name_lookups.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

namespace ordercast {

NameLookups::Found NameLookups::ask_the_system(const std::string& name) {
  try {
    boost::asio::io_context context;
    Found found;
    for (const auto& entry : boost::asio::ip::tcp::resolver(context).resolve(name, "")) {
      found.addresses.push_back(entry.endpoint().address().to_string());
    }
    return found;
  } catch (const boost::system::system_error& error) {
    return {.error = error.code().message()};
  }
}

void NameLookups::look_up(const std::string& name, Done done) {
  if (!under_way_.contains(name)) {
    std::jthread thread(
        [this, name] { loop_.post([this, name, found = ask_(name)] { finish(name, found); }); });
    under_way_[name].thread = std::move(thread);
  }
  under_way_[name].waiting.push_back(std::move(done));
}

void NameLookups::finish(const std::string& name, const Found& found) {
  const auto lookup = under_way_.extract(name);
  for (const Done& done : lookup.mapped().waiting) done(found);
}

}  // namespace ordercast
