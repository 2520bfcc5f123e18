#include "app/stock/stock_command.hpp"

#include <fstream>
#include <future>
#include <iostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/clients/service_client.hpp"
#include "domain/limits.hpp"

namespace ordercast {
namespace {

using Json = nlohmann::json;

struct StockSettings {
  ApiAddress service;
  std::string file;
  bool dry_run = false;
};

// Reads one byte past the limit at most.
std::string contents_of(const std::string& path) {
  std::ifstream file(path == "-" ? "/dev/stdin" : path, std::ios::binary);
  std::string text(limits::stock_file_bytes + 1, '\0');
  text.resize(file.read(text.data(), std::ssize(text)).gcount());
  if (!file.is_open() || file.bad()) throw std::runtime_error("cannot read " + path);
  if (text.size() > limits::stock_file_bytes) {
    throw std::runtime_error(
        fmt::format("{} is over {} bytes; split it", path, limits::stock_file_bytes));
  }
  return text;
}

// With every row at fault, where the service names several.
Json summary_in(const ClientResponse& response, const ApiAddress& service) {
  Json body = Json::parse(response.body, nullptr, false);
  if (body.contains("errors")) {
    std::string message = "nothing was applied";
    for (const Json& error : body["errors"]) message += "\n  " + error.value("detail", "");
    throw std::runtime_error(message);
  }
  require_success(service, response);
  return body;
}

void print_progress(HttpClient& client, const ApiAddress& service) {
  const Json progress = Json::parse(
      client.call(service.request("GET", "/v1/stock/imports/progress")).body, nullptr, false);
  if (!progress.is_object() || progress.value("changes", 0) == 0) return;
  fmt::print(stderr, "applied {} of {} changes\n", progress.value("applied", 0),
             progress.value("changes", 0));
}

int import_stock(const StockSettings& settings) {
  ClientRequest request = settings.service.request(
      "POST", fmt::format("/v1/stock/imports?dry_run={}", settings.dry_run),
      contents_of(settings.file));
  std::ranges::find(request.headers, "Content-Type", &NamedValues::value_type::first)->second =
      "text/csv";
  request.timeout = 2 * limits::request_time;
  HttpClient client;
  auto response = std::async(std::launch::async, [&] { return client.call(std::move(request)); });
  while (response.wait_for(std::chrono::milliseconds(500)) != std::future_status::ready) {
    print_progress(client, settings.service);
  }
  const Json summary = summary_in(response.get(), settings.service);
  fmt::print("{}{} rows: {} changed, {} unchanged, {} new SKUs, {} new locations\n",
             settings.dry_run ? "Dry run of " : "", summary.value("rows", 0),
             summary.value("changed", 0), summary.value("unchanged", 0),
             summary.value("new_skus", 0), summary.value("new_locations", 0));
  const std::vector<std::string> ignored = summary.at("ignored_columns");
  if (!ignored.empty()) fmt::print(stderr, "Ignored columns: {}\n", fmt::join(ignored, ", "));
  return 0;
}

int export_stock(const StockSettings& settings) {
  ClientRequest request = settings.service.request("GET", "/v1/stock.csv");
  request.reply_bytes = std::numeric_limits<std::size_t>::max();
  request.on_piece = [](std::string_view piece) { std::cout << piece; };
  require_success(settings.service, HttpClient().call(std::move(request)));
  if (!std::cout.flush()) throw std::runtime_error("cannot write the whole file");
  return 0;
}

}  // namespace

void add_stock_command(Subcommand root) {
  const auto settings = std::make_shared<StockSettings>();
  Subcommand stock = root.add_subcommand("stock", "Import or export stock levels as CSV");
  const auto add = [&](const char* name, const char* description, auto action) {
    Subcommand command = stock.add_subcommand(name, description);
    add_service_options(command, settings->service);
    command.run([settings, action] { return action(*settings); });
    return command;
  };
  add("import", "Set stock levels from a file of sku,on_hand[,location]", import_stock)
      .flag("dry-run", settings->dry_run, "Check the file and say what would change")
      .argument("FILE", settings->file, "The CSV file, or - for standard input");
  add("export", "Print every stock level", export_stock);
}

}  // namespace ordercast
