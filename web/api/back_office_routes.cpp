#include "persistence/back_office/attention.hpp"
#include "persistence/back_office/erasure.hpp"
#include "persistence/back_office/ledger.hpp"
#include "web/api/advice.hpp"
#include "web/api/api.hpp"
#include "web/http/page.hpp"
#include "web/spreadsheets/csv.hpp"

namespace ordercast {
namespace {

HttpResponse get_balances(const HttpRequest&, Database& database) {
  return list_response(ledger_balances(database), [](const LedgerBalance& balance) {
    return json_object([&](JsonWriter& json) {
      json.field("account", balance.account)
          .field("currency", balance.currency)
          .field("debit", RawJson(balance.debit))
          .field("credit", RawJson(balance.credit));
    });
  });
}

LedgerFilter ledger_filter_in(const Fields& query) {
  return {query.optional<OrderId>("order_id"), query.optional<Currency>("currency"),
          query.optional<Time>("from"), query.optional<Time>("to"), number_cursor_in(query)};
}

Json entry_view(const LedgerEntry& entry) {
  return {{"id", entry.position},
          {"time", format_time(entry.time)},
          {"event_id", entry.event_id},
          {"event_type", entry.event_type},
          {"order_id", entry.order_id},
          {"payment_id", entry.payment_id},
          {"currency", entry.currency},
          {"amount", entry.amount},
          {"debit_account", entry.debit_account},
          {"credit_account", entry.credit_account}};
}

HttpResponse get_entries(const HttpRequest& http, Database& database) {
  const Json parameters = parameters_of(http.query);
  const Fields query(parameters, {"order_id", "currency", "from", "to", "cursor", "limit"});
  const std::size_t limit = page_limit(query);
  return page_response(list_ledger_entries(database, ledger_filter_in(query), limit + 1), limit,
                       entry_view,
                       [](const LedgerEntry& last) { return std::to_string(last.position); });
}

// Two rows an entry, one for each account, as accounting programs import a journal.
HttpResponse export_entries(const HttpRequest& http, Database& database) {
  const Json parameters = parameters_of(http.query);
  LedgerFilter filter =
      ledger_filter_in(Fields(parameters, {"order_id", "currency", "from", "to"}));
  CsvWriter file(
      "entry,time,currency,account,debit,credit,order_id,payment_id,event_type,event_id");
  for (std::size_t found = limits::page_items; found == limits::page_items;) {
    const std::vector<LedgerEntry> page = list_ledger_entries(database, filter, limits::page_items);
    for (const LedgerEntry& entry : page) {
      const auto side = [&](const std::string& account, std::int64_t debit, std::int64_t credit) {
        file.row(entry.position, format_time(entry.time), entry.currency, account, debit, credit,
                 entry.order_id, entry.payment_id, entry.event_type, entry.event_id);
      };
      side(entry.debit_account, entry.amount, 0);
      side(entry.credit_account, 0, entry.amount);
      filter.after = entry.position;
    }
    found = page.size();
  }
  return std::move(file).download("ledger.csv");
}

Json attention_view(const AttentionItem& item) {
  return {{"kind", item.kind},
          {"subject_type", item.subject_type},
          {"subject_id", item.subject_id},
          {"order_id", to_form(item.order_id)},
          {"cause", to_form(item.cause)},
          {"advice", advice_on(item.kind)}};
}

HttpResponse get_attention(const HttpRequest& http, Database& database) {
  const Json parameters = parameters_of(http.query);
  const Fields query(parameters, {"cursor", "limit"});
  const std::size_t limit = page_limit(query);
  const std::string after = hex_cursor_in<Note>(query).value_or(Note("")).text();
  try {
    return page_response(list_attention_items(database, after, limit + 1), limit, attention_view,
                         [](const AttentionItem& last) { return to_hex(last.cursor); });
  } catch (const DatabaseError& error) {
    // Class 22: the key in the cursor is not one.
    if (after.empty() || !error.sqlstate.starts_with("22")) throw;
    query.refuse("cursor", "must be a next_cursor of this list");
  }
}

HttpResponse post_erasure(const HttpRequest& http, Database& database) {
  const Json body = parse_body(http.body);
  const Fields none(body, {});
  const Json parameters = parameters_of(http.path);
  const auto customer = Fields(parameters, {"customer_id"}).required<CustomerId>("customer_id");
  const Erasure erased = erase_customer(database, customer);
  return {201, json_object([&](JsonWriter& json) {
            json.field("customer_id", customer)
                .field("orders", erased.orders)
                .field("messages", erased.messages);
          })};
}

}  // namespace

Routes back_office_routes(const Api& api) {
  return {
      {"GET", "/v1/ledger/balances", Scope::read, blocking(api.pool, get_balances)},
      {"GET", "/v1/ledger/entries", Scope::read, blocking(api.pool, get_entries)},
      {"GET", "/v1/ledger/entries.csv", Scope::read, blocking(api.pool, export_entries)},
      {"GET", "/v1/attention", Scope::read, blocking(api.pool, get_attention)},
      {"POST", "/v1/customers/{customer_id}/erasures", Scope::admin,
       blocking(api.pool, post_erasure)},
  };
}

}  // namespace ordercast
