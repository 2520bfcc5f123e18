#include "persistence/back_office/attention.hpp"

#include <array>
#include <string_view>

namespace ordercast {
namespace {

// Each gives a key, the kind, the subject's type and id, the order and the cause, for up to $2 rows
// whose key is past $1. An empty $1 stands for the start.
constexpr std::array<std::string_view, 5> sources{
    R"sql(
      SELECT id, concern, 'payment', id, substring(state FROM '"order_id":"([0-9a-f-]+)"'), NULL
      FROM payments
      WHERE concern IS NOT NULL
        AND id > coalesce(nullif($1, ''), '00000000-0000-0000-0000-000000000000')::uuid
      ORDER BY 1 LIMIT $2
    )sql",
    R"sql(
      SELECT id, concern, 'inventory', id, NULL, NULL
      FROM inventory_items WHERE concern IS NOT NULL AND id > $1 ORDER BY 1 LIMIT $2
    )sql",
    R"sql(
      SELECT id, 'reaction_parked', 'parked_reaction', id,
             CASE aggregate_type WHEN 'order' THEN aggregate_id END,
             format('%s on %s %s: %s', handler, aggregate_type, aggregate_id, error)
      FROM parked_reactions
      WHERE id > coalesce(nullif($1, ''), '00000000-0000-0000-0000-000000000000')::uuid
      ORDER BY 1 LIMIT $2
    )sql",
    R"sql(
      SELECT endpoint_id::text || position, 'dead_letter', 'webhook_endpoint', endpoint_id,
             (SELECT ordering_key FROM outbox
              WHERE position = failure.position
                AND aggregate_type IN ('order', 'payment', 'notification')),
             error
      FROM webhook_failures AS failure
      WHERE next_attempt_at IS NULL AND (endpoint_id, position) > (
        coalesce(nullif(left($1, 36), ''), '00000000-0000-0000-0000-000000000000')::uuid,
        ('0' || substr($1, 37))::bigint)
      ORDER BY failure.endpoint_id, position LIMIT $2
    )sql",
    R"sql(
      SELECT id, 'inbound_event_refused', 'inbound_event', id, NULL,
             format('%s from %s about %s: %s', type, source_name, subject, reason)
      FROM inbound_events WHERE status = 'refused' AND id > ('0' || $1)::bigint ORDER BY 1 LIMIT $2
    )sql",
};

}  // namespace

// A cursor is a letter for the source, followed by its key.
std::vector<AttentionItem> list_attention_items(Database& database, const std::string& after,
                                                std::size_t limit) {
  std::vector<AttentionItem> items;
  for (std::size_t index = 0; index < sources.size() && items.size() < limit; ++index) {
    const std::string letter(1, char('a' + index));
    if (letter < after.substr(0, 1)) continue;
    const std::string key = after.starts_with(letter) ? after.substr(1) : "";
    for (Row& row : database.run(sources.at(index), key, limit - items.size())) {
      items.push_back({letter + row.text(0), row.take(1), row.take(2), row.take(3),
                       std::move(row.cells[4]), std::move(row.cells[5])});
    }
  }
  return items;
}

}  // namespace ordercast
