#include "persistence/back_office/ledger.hpp"

#include "persistence/database/combined_statement.hpp"
#include "persistence/forms/descriptions.hpp"
#include "persistence/forms/event_catalogue.hpp"
#include "persistence/forms/json_form.hpp"
#include "persistence/forms/stored_forms.hpp"
#include "persistence/queries/filtered_query.hpp"
#include "persistence/system/log.hpp"

namespace ordercast {
namespace {

template <class Fact>
concept MovesMoney = requires(const Fact& fact) { posting_for(fact); };

std::string account_name(Account account, Provider provider) {
  const std::string name = enum_name(account);
  return account == Account::provider ? name + ':' + enum_name(provider) : name;
}

void add_entry(Columns& entries, const StoredEvent& stored) {
  const auto add = [&]<class Fact>(const Fact& fact) {
    if constexpr (MovesMoney<Fact>) {
      const std::optional<Posting> posting = posting_for(fact);
      if (!posting || posting->amount.is_zero()) return;
      entries.add_row(stored.position, stored.id, stored.type, stored.time, fact.order_id,
                      fact.payment_id, fact.currency, account_name(posting->debit, fact.provider),
                      account_name(posting->credit, fact.provider), posting->amount.count());
    }
  };
  try {
    visit_leaf(add, decode_event(stored.type, stored.schema_version, stored.payload));
  } catch (const std::exception& error) {
    // The rest of the book goes on, and `audit` names what is missing from it.
    spdlog::error("event {} is damaged and was not booked: {}", stored.position, error.what());
  }
}

}  // namespace

const std::vector<std::string>& booked_event_types() {
  static const std::vector<std::string> all = [] {
    std::vector<std::string> types;
    for_each_event_type([&]<class Fact>(std::type_identity<Fact>) {
      if (MovesMoney<Fact>) types.emplace_back(event_type<Fact>.name);
    });
    return types;
  }();
  return all;
}

void book_events(Database& database, const SharedEvents& events) {
  Columns entries;
  for (const SharedEvent& event : events) add_entry(entries, *event);
  if (entries.arrays().empty()) return;
  std::vector<Parameter> columns;
  for (const SqlArray& column : entries.arrays()) columns.emplace_back(column.text());
  database.run_with(R"sql(
    WITH booked AS (
      INSERT INTO ledger_entries
      SELECT * FROM unnest($1::bigint[], $2::uuid[], $3::text[], $4::timestamptz[], $5::uuid[],
                           $6::uuid[], $7::text[], $8::text[], $9::text[], $10::bigint[])
      ON CONFLICT DO NOTHING RETURNING *
    )
    INSERT INTO ledger_balances AS balance
    SELECT currency, account, sum(debit), sum(credit)
    FROM booked, LATERAL (VALUES (debit_account, amount, 0), (credit_account, 0, amount))
      AS side (account, debit, credit)
    GROUP BY 1, 2 ORDER BY 1, 2
    ON CONFLICT (currency, account) DO UPDATE
    SET debit = balance.debit + excluded.debit, credit = balance.credit + excluded.credit
  )sql",
                    std::move(columns));
}

std::vector<LedgerEntry> list_ledger_entries(Database& database, const LedgerFilter& filter,
                                             std::size_t limit) {
  FilteredQuery query(R"sql(
    SELECT position, event_id, event_type, (extract(epoch FROM occurred_at) * 1000000)::bigint,
           order_id, payment_id, currency, debit_account, credit_account, amount
    FROM ledger_entries
  )sql");
  query.where("order_id = ?", filter.order_id);
  query.where("currency = ?", filter.currency);
  // A cursor is past `from` already, and the index should start at the cursor.
  if (!filter.after) query.where("occurred_at >= ?", filter.from);
  query.where("occurred_at < ?", filter.to);
  query.where(
      "(occurred_at, position) > ((SELECT occurred_at FROM ledger_entries WHERE position = ?), ?)",
      filter.after, filter.after);
  std::vector<LedgerEntry> entries;
  for (Row& row : query.run(database, "occurred_at, position", limit)) {
    entries.push_back({row.integer(0), row.take(1), row.take(2),
                       Time(Time::duration(row.integer(3))), row.take(4), row.take(5), row.take(6),
                       row.take(7), row.take(8), row.integer(9)});
  }
  return entries;
}

std::vector<LedgerBalance> ledger_balances(Database& database) {
  std::vector<LedgerBalance> balances;
  for (Row& row :
       database.run("SELECT currency, account, debit, credit FROM ledger_balances ORDER BY 1, 2")) {
    balances.push_back({row.take(0), row.take(1), row.take(2), row.take(3)});
  }
  return balances;
}

}  // namespace ordercast
