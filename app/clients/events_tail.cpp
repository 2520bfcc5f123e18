#include <thread>

#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/clients/service_client.hpp"
#include "app/commands/commands.hpp"

namespace ordercast {
namespace {

struct TailSettings {
  ApiAddress service;
  std::vector<std::string> types{"*"};
  std::string cursor = "now";
  bool prints_json = false;
};

// Prints the events of a stream as its pieces come, and knows where to resume it.
class StreamPrinter {
 public:
  explicit StreamPrinter(const TailSettings& settings)
      : settings_(settings), cursor_(settings.cursor) {}

  ClientRequest next_request() {
    const auto encoded = [](const std::string& text) {
      return boost::urls::encode(text, boost::urls::unreserved_chars);
    };
    unfinished_line_.clear();
    ClientRequest request = settings_.service.request(
        "GET", fmt::format("/v1/events/stream?cursor={}&type={}", encoded(cursor_),
                           encoded(fmt::format("{}", fmt::join(settings_.types, ",")))));
    request.on_piece = [this](std::string_view piece) { take(piece); };
    return request;
  }

 private:
  void take(std::string_view piece) {
    for (auto end = piece.find('\n'); end != std::string_view::npos; end = piece.find('\n')) {
      take_line(std::exchange(unfinished_line_, {}).append(piece.substr(0, end)));
      piece.remove_prefix(end + 1);
    }
    unfinished_line_ += piece;
  }

  void take_line(std::string_view line) {
    constexpr std::string_view opening = ": after ";
    constexpr std::string_view data = "data: ";
    if (line.starts_with(opening)) {
      cursor_ = line.substr(opening.size());
      fmt::print(stderr, "Following the events after {}\n", std::stoll(cursor_));
    } else if (line.starts_with(data)) {
      const auto event = nlohmann::json::parse(line.substr(data.size()));
      print_event(event, settings_.prints_json);
      cursor_ = event.at("sequence");
    }
  }

  const TailSettings& settings_;
  std::string cursor_;
  std::string unfinished_line_;
};

[[noreturn]] void tail(const TailSettings& settings) {
  HttpClient client;
  StreamPrinter printer(settings);
  for (bool has_connected = false;; has_connected = true) {
    const ClientResponse response = client.call(printer.next_request());
    const bool may_pass = response.status == 0 || response.status == 503;
    if (!has_connected || !may_pass) require_success(settings.service, response);
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
  }
}

}  // namespace

void add_events_command(Subcommand root) {
  const auto settings = std::make_shared<TailSettings>();
  Subcommand command = root.add_subcommand("events", "Read integration events")
                           .add_subcommand("tail", "Print events as they happen, across restarts");
  add_service_options(command, settings->service);
  command.option("type", settings->types, "Such as order.*,stock.adjusted")
      .option("cursor", settings->cursor, "The sequence to start after; 0 for the beginning")
      .flag("json", settings->prints_json, "Print each event whole")
      .run([settings]() -> int { tail(*settings); });
}

}  // namespace ordercast
