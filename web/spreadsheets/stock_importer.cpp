#include "web/spreadsheets/stock_importer.hpp"

#include <algorithm>
#include <future>

#include <fmt/core.h>

#include "actors/outbox/submit_all.hpp"
#include "persistence/forms/json_tree.hpp"
#include "persistence/journal/idempotency_keys.hpp"
#include "web/api/commands.hpp"
#include "web/spreadsheets/import_plan.hpp"

namespace ordercast {
namespace {

bool is_dry_run(const HttpRequest& http) {
  const Json parameters = parameters_of(http.query);
  const Fields query(parameters, {"dry_run"});
  const std::string text = query.optional<std::string>("dry_run").value_or("false");
  if (text != "true" && text != "false") query.refuse("dry_run", "must be true or false");
  return text == "true";
}

Answer summary_of(const StockFile& file, const ImportPlan& plan, bool dry_run) {
  return {dry_run ? 200 : 201, json_object([&](JsonWriter& json) {
            json.field("dry_run", dry_run)
                .field("rows", file.rows.size())
                .field("changed", plan.counts.size())
                .field("unchanged", file.rows.size() - plan.counts.size())
                .field("new_skus", plan.new_skus)
                .field("new_locations", plan.new_locations)
                .field("ignored_columns", file.ignored_columns);
          })};
}

Answer render_count(const Outcome& outcome) {
  return setback_in(outcome).value_or(Answer{200});
}

}  // namespace

void StockImporter::admit(HttpRequest http, const Respond& respond) {
  if (std::size_t(ticket_.use_count()) > limits::stock_imports_at_once) throw overloaded();
  blocking_then(
      thread_,
      [this, ticket = ticket_](const HttpRequest& same, Database& database, const Respond& later) {
        import(same, database, later);
      },
      limits::request_time)(std::move(http), respond);
}

void StockImporter::import(const HttpRequest& http, Database& database, const Respond& respond) {
  const bool dry_run = is_dry_run(http);
  Request closing{.command = CountStock{Sku("stock file"), default_location},
                  .claim = claim_for(http, KeyRule::optional, http.body),
                  .foregone = Answer()};
  // A key that is known gets its stored answer, or its refusal, from the core.
  if (dry_run || !closing.claim || find_idempotency_keys(database, {closing.claim->key}).empty()) {
    const StockFile file = read_stock_file(http.body);
    const ImportPlan plan = plan_import(database, file.rows);
    closing.foregone = summary_of(file, plan, dry_run);
    if (dry_run) return respond({closing.foregone->status, closing.foregone->body});
    apply(plan.counts);
  }
  // Awaited, so that a repeat which is queued behind this import finds the key.
  const auto stored = std::make_shared<std::promise<HttpResponse>>();
  closing.reply =
      reply_to([stored](HttpResponse response) { stored->set_value(std::move(response)); });
  core_.submit(std::move(closing));
  respond(stored->get_future().get());
}

void StockImporter::apply(std::span<const CountStock> counts) {
  applied_ = 0;
  to_apply_ = counts.size();
  try {
    while (applied_ < counts.size()) {
      std::vector<Request> requests;
      const std::size_t size = std::min(counts.size() - applied_, limits::counts_in_flight);
      for (const CountStock& count : counts.subspan(applied_, size)) {
        requests.push_back({.command = count, .render = render_count});
      }
      for (const Answer& answer : submit_all(core_, std::move(requests))) {
        if (answer.status != 200)
          throw std::runtime_error(parse_json(answer.body).value("detail", ""));
      }
      applied_ += size;
    }
    to_apply_ = 0;
  } catch (const std::exception& error) {
    to_apply_ = 0;
    throw Problem(503, "import_interrupted",
                  fmt::format("Send the file again. It stopped after {} of {} changes: {}",
                              applied_.load(), counts.size(), error.what()));
  }
}

Routes StockImporter::routes() {
  const auto progress = [this](const HttpRequest&, const Respond& respond) {
    const std::size_t changes = to_apply_;
    respond({200, json_object([&](JsonWriter& json) {
               json.field("changes", changes).field("applied", std::min(applied_.load(), changes));
             })});
  };
  return {
      {"POST", "/v1/stock/imports", Scope::orders, std::bind_front(&StockImporter::admit, this),
       limits::stock_file_bytes},
      {"GET", "/v1/stock/imports/progress", Scope::read, progress},
  };
}

}  // namespace ordercast
