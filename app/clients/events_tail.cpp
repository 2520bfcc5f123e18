#include <thread>

#include <fmt/format.h>

#include "app/clients/printing.hpp"
#include "app/clients/service_client.hpp"
#include "app/commands.hpp"
#include "persistence/forms/json_tree.hpp"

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
    unfinished_line_.clear();
    ClientRequest request = settings_.service.request(
        "GET", fmt::format("/v1/events/stream?cursor={}&type={}", escaped(cursor_),
                           escaped(fmt::format("{}", fmt::join(settings_.types, ",")))));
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
      const auto event = parse_json(line.substr(data.size()));
      print_event(event, settings_.prints_json);
      cursor_ = event.at("sequence");
    }
  }

  const TailSettings& settings_;
  std::string cursor_;
  std::string unfinished_line_;
};

[[noreturn]] void tail(const TailSettings& settings) {
  ServiceClient client(settings.service);
  StreamPrinter printer(settings);
  for (bool has_connected = false;; has_connected = true) {
    const ClientResponse response = client.http().call(printer.next_request());
    const bool may_pass = response.status == 0 || response.status == 503;
    if (!has_connected || !may_pass) client.require_success(response);
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
  }
}

}  // namespace

void add_events_command(Subcommand root) {
  const auto settings = std::make_shared<TailSettings>();
  const std::vector<std::string> examples{"events tail --type 'order.*'",
                                          "events tail --cursor 0 --json"};
  Subcommand command =
      root.add_subcommand("events", "Read integration events", examples)
          .add_subcommand("tail", "Print events as they happen, across restarts", examples);
  add_service_options(command, settings->service);
  command.option("type PATTERN,...", settings->types, "Such as order.*,stock.adjusted")
      .option("cursor SEQUENCE", settings->cursor, "Start after this event; 0 is the beginning")
      .flag("json", settings->prints_json, "Print each event whole, as a line of JSON")
      .run([settings]() -> ExitCode { tail(*settings); });
}

}  // namespace ordercast
