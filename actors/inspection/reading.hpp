#pragma once

#include <vector>

#include <prometheus/client_metric.h>

#include "actors/inspection/vitals.hpp"
#include "actors/runtime/census.hpp"
#include "persistence/outbox/outbox.hpp"

namespace ordercast {

struct KindReading {
  const ActorKind* kind = nullptr;
  std::int64_t actors = 0;
  std::int64_t mailbox = 0;
  std::int64_t busy_ns = 0;
  std::int64_t restarts = 0;
  std::int64_t messages = 0;
  // By the number of the sender's kind.
  std::array<std::int64_t, limits::actor_kinds + 1> from{};
};

// By their numbers.
std::vector<KindReading> read_kinds(Census& census);

// Every counter at one moment.
struct Reading {
  Reading(Census& census, Vitals& vitals, std::vector<ReaderProgress> readers, bool is_writer);

  Time time;
  Moment moment;
  bool is_writer;
  double orders;
  double rejections;
  double deliveries;
  double failed_deliveries;
  prometheus::ClientMetric::Histogram order_seconds;
  prometheus::ClientMetric::Histogram commit_seconds;
  prometheus::ClientMetric::Histogram commit_events;
  std::vector<KindReading> kinds;
  std::vector<double> reactions;
  std::vector<ReaderProgress> readers;
};

// The rates between two readings.
struct Interval {
  std::shared_ptr<const Reading> start;
  std::shared_ptr<const Reading> end;

  ServiceSample service() const;
  // In the order of end->kinds.
  std::vector<KindSample> kinds() const;
  // Both kinds by their numbers; the sender's is 0 for outside.
  double message_rate(std::size_t sender, std::size_t receiver) const;
  double reaction_rate(std::size_t subscription) const;
  double reading_rate(const ReaderProgress& reader) const;

 private:
  double per_second(double growth) const;
  KindReading kind_at_start(std::size_t number) const;
};

}  // namespace ordercast
