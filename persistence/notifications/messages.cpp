#include "persistence/notifications/messages.hpp"

#include <map>

#include "persistence/database/combined_statement.hpp"
#include "persistence/forms/event_catalogue.hpp"
#include "persistence/forms/json_form.hpp"

namespace ordercast {

void store_messages(Database& database, const std::vector<RenderedMessage>& messages) {
  Columns columns;
  for (const auto& [order_id, notification_id, message] : messages) {
    columns.add_row(order_id, notification_id, message.subject, message.text);
  }
  CombinedStatement statement;
  // The lock makes an erasure either come first, and be seen, or wait and find these rows.
  statement.add_rows(R"sql(
    INSERT INTO notification_messages (order_id, notification_id, subject, body)
    SELECT message.*
    FROM unnest(?::uuid[], ?::uuid[], ?::text[], ?::text[]) AS message (order_id, id, subject, body)
    JOIN order_details USING (order_id) FOR KEY SHARE OF order_details
    ON CONFLICT DO NOTHING
  )sql",
                     columns);
  statement.run(database, "SELECT 1");
}

SharedEvents with_messages(Database& database, SharedEvents events) {
  SqlArray orders;
  std::map<std::string, SharedEvent*> by_id;
  for (SharedEvent& event : events) {
    if (event->type != event_type<NotificationRequested>.name) continue;
    orders.add(event->ordering_key);
    by_id[std::string(event->aggregate_id)] = &event;
  }
  if (by_id.empty()) return events;
  for (const Row& row : database.run(R"sql(
    SELECT notification_id, contact, subject, body
    FROM notification_messages JOIN order_details USING (order_id)
    WHERE order_id = ANY($1::uuid[]) AND contact IS NOT NULL
  )sql",
                                     orders)) {
    const auto found = by_id.find(row.text(0));
    if (found == by_id.end()) continue;
    StoredEvent completed = **found->second;
    Json data = try_parse_json(completed.payload);
    // A damaged event is left as it is, for whoever sends it to report.
    if (!data.is_object()) continue;
    data.update(
        {{"contact", parse_json(row.text(1))}, {"subject", row.text(2)}, {"text", row.text(3)}});
    const std::string payload = data.dump();
    completed.payload = payload;
    *found->second = keep_event(completed);
  }
  return events;
}

}  // namespace ordercast
