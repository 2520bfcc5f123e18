#include <future>
#include <iostream>

#include <fmt/format.h>

#include "app/cli/input_file.hpp"
#include "app/cli/progress.hpp"
#include "app/clients/printing.hpp"
#include "app/clients/service_client.hpp"
#include "app/commands.hpp"
#include "domain/limits.hpp"
#include "persistence/forms/json_tree.hpp"

namespace ordercast {
namespace {

struct StockSettings {
  ApiAddress service;
  std::string file;
  bool dry_run = false;
  bool prints_json = false;
};

std::string import_progress(ServiceClient& client) {
  const auto progress = try_parse_json(
      client.http().call(client.address().request("GET", "/v1/stock/imports/progress")).body);
  if (!progress.is_object() || progress.value("changes", 0) == 0) return "checking the file";
  return fmt::format("applied {} of {} changes", progress.value("applied", 0),
                     progress.value("changes", 0));
}

ClientResponse send_stock_file(ServiceClient& client, const StockSettings& settings) {
  ClientRequest request = client.address().request(
      "POST", fmt::format("/v1/stock/imports?dry_run={}", settings.dry_run),
      read_input_file(settings.file, limits::stock_file_bytes));
  std::ranges::find(request.headers, "Content-Type", &NamedValues::value_type::first)->second =
      "text/csv";
  request.timeout = 2 * limits::request_time;
  ProgressLines progress;
  auto response =
      std::async(std::launch::async, [&] { return client.http().call(std::move(request)); });
  while (response.wait_for(std::chrono::milliseconds(400)) != std::future_status::ready) {
    progress.note(import_progress(client));
  }
  return response.get();
}

void refuse_faulty_rows(const ClientResponse& response) {
  const auto body = try_parse_json(response.body);
  if (!body.contains("errors")) return;
  std::string message = "nothing was applied";
  for (const nlohmann::json& error : body["errors"]) message += "\n  " + error.value("detail", "");
  throw std::runtime_error(message);
}

void print_import_summary(const nlohmann::json& summary, bool was_dry_run) {
  fmt::print("{}{} rows: {} changed, {} unchanged, {} new SKUs, {} new locations\n",
             was_dry_run ? "Dry run of " : "", summary.value("rows", 0),
             summary.value("changed", 0), summary.value("unchanged", 0),
             summary.value("new_skus", 0), summary.value("new_locations", 0));
  const nlohmann::json& ignored = summary.at("ignored_columns");
  if (!ignored.empty()) fmt::print(stderr, "Ignored columns: {}\n", printable(ignored));
}

ExitCode import_stock(const StockSettings& settings) {
  ServiceClient client(settings.service);
  const ClientResponse response = send_stock_file(client, settings);
  refuse_faulty_rows(response);
  const nlohmann::json summary = client.body_of(response);
  settings.prints_json ? print_json(summary) : print_import_summary(summary, settings.dry_run);
  return ExitCode::done;
}

void print_stock_as_json(ServiceClient& client) {
  const std::string first_page = fmt::format("/v1/stock?limit={}", limits::page_items);
  for (std::string path = first_page;;) {
    const nlohmann::json page = client.get(path);
    for (const nlohmann::json& level : page.at("data")) print_json(level);
    if (page.at("next_cursor").is_null()) return;
    path = first_page + "&cursor=" + escaped(page["next_cursor"].get<std::string>());
  }
}

void print_stock_as_csv(ServiceClient& client) {
  ClientRequest request = client.address().request("GET", "/v1/stock.csv");
  request.reply_bytes = std::numeric_limits<std::size_t>::max();
  request.on_piece = [](std::string_view piece) { std::cout << piece; };
  client.require_success(client.http().call(std::move(request)));
}

ExitCode export_stock(const StockSettings& settings) {
  ServiceClient client(settings.service);
  settings.prints_json ? print_stock_as_json(client) : print_stock_as_csv(client);
  return ExitCode::done;
}

}  // namespace

void add_stock_commands(Subcommand root) {
  const auto settings = std::make_shared<StockSettings>();
  Subcommand stock = root.add_subcommand("stock", "Import or export stock levels",
                                         {"stock import counts.csv", "stock export > stock.csv"});
  Subcommand importing =
      stock.add_subcommand("import", "Set stock levels from a file of sku,on_hand[,location]",
                           {"stock import counts.csv --dry-run", "stock import counts.csv"});
  add_service_options(importing, settings->service);
  importing.argument("FILE", settings->file, "The CSV file, or - for standard input")
      .flag("dry-run", settings->dry_run, "Check the file and say what would change")
      .json_flag(settings->prints_json)
      .run([settings] { return import_stock(*settings); });

  Subcommand exporting = stock.add_subcommand("export", "Print every stock level as CSV",
                                              {"stock export > stock.csv", "stock export --json"});
  add_service_options(exporting, settings->service);
  exporting.flag("json", settings->prints_json, "Print a line of JSON for each SKU")
      .run([settings] { return export_stock(*settings); });
}

}  // namespace ordercast
