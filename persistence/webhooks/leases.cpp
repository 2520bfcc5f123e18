#include "persistence/webhooks/leases.hpp"

#include "domain/webhooks/limits.hpp"
#include "persistence/system/new_uuid.hpp"

namespace ordercast {

std::string join_workers(Database& database) {
  // A worker that is paused inside a transaction must not keep its endpoints locked.
  database.run("SELECT set_config('idle_in_transaction_session_timeout', $1::text || 's', false)",
               limits::lease_time.count());
  // A heartbeat or cursor that a crash of the server loses only makes for repeats.
  database.run_script("SET synchronous_commit = off");
  std::string worker = format_uuid(new_uuid());
  database.run(
      "INSERT INTO relay_workers (id, alive_until) VALUES ($1, now() + $2 * interval '1 s')",
      worker, limits::lease_time.count());
  return worker;
}

void leave_workers(Database& database, const std::string& worker) {
  database.run("DELETE FROM relay_workers WHERE id = $1", worker);
}

std::optional<Holdings> renew_leases(Database& database, const std::string& worker) {
  const Rows alive = database.run(R"sql(
    WITH buried AS (
      DELETE FROM relay_workers WHERE id IN (
        SELECT id FROM relay_workers
        WHERE id <> $1 AND (alive_until < now()
                            OR NOT EXISTS (SELECT FROM pg_stat_get_activity(backend_pid)))
        FOR UPDATE SKIP LOCKED)
      RETURNING 1)
    UPDATE relay_workers SET alive_until = now() + $2 * interval '1 s' WHERE id = $1
    RETURNING ceil((SELECT count(*) FROM webhook_endpoints)::numeric
                   / ((SELECT count(*) FROM relay_workers) - (SELECT count(*) FROM buried)))
  )sql",
                                  worker, limits::lease_time.count());
  if (alive.empty()) return std::nullopt;
  Holdings holdings{.fair_share = std::size_t(alive[0].integer(0))};
  if (holdings.fair_share == 0) return holdings;

  for (Row& row : database.run(R"sql(
    WITH held AS (
      SELECT id, lease_epoch, version FROM webhook_endpoints WHERE lease_holder = $1
    ), claimed AS (
      UPDATE webhook_endpoints SET lease_holder = $1, lease_epoch = lease_epoch + 1
      WHERE id = ANY(ARRAY(
        SELECT id FROM webhook_endpoints WHERE lease_holder IS NULL
        LIMIT greatest(0, $2 - (SELECT count(*) FROM held))
        FOR UPDATE SKIP LOCKED))
      RETURNING id, lease_epoch, version)
    SELECT * FROM held UNION ALL SELECT * FROM claimed
  )sql",
                               worker, holdings.fair_share)) {
    holdings.leases.push_back({row.take(0), row.integer(1), row.integer(2)});
  }
  return holdings;
}

void give_back(Database& database, const Lease& lease) {
  database.run(
      "UPDATE webhook_endpoints SET lease_holder = NULL WHERE id = $1 AND lease_epoch = $2",
      lease.endpoint_id, lease.epoch);
}

bool save_progress(Database& database, const Lease& lease, const Progress& progress) {
  bool holds_lease = false;
  database.transaction([&] {
    // The lock keeps a new holder, a replay or a deletion out until this transaction has ended.
    const Rows held = database.run(
        "SELECT circuit_is_open FROM webhook_endpoints WHERE id = $1 AND lease_epoch = $2 FOR "
        "UPDATE",
        lease.endpoint_id, lease.epoch);
    holds_lease = !held.empty();
    if (!holds_lease) return;
    if (progress.is_gone || !progress.failures.empty()) {
      database.run_script("SET LOCAL synchronous_commit = on");
    }
    if (progress.is_gone || progress.circuit_is_open != held[0].boolean(0)) {
      database.run(R"sql(
        UPDATE webhook_endpoints
        SET circuit_is_open = $2, status = CASE WHEN $3 THEN 'disabled' ELSE status END,
            version = version + 1
        WHERE id = $1
      )sql",
                   lease.endpoint_id, progress.circuit_is_open, progress.is_gone);
    }
    database.run("UPDATE outbox_readers SET position = $2 WHERE name = 'webhook:' || $1",
                 lease.endpoint_id, progress.cursor);
    save_failures(database, lease.endpoint_id, progress.failures);
  });
  return holds_lease;
}

}  // namespace ordercast
