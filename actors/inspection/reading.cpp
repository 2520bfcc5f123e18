#include "actors/inspection/reading.hpp"

#include <algorithm>
#include <cmath>

#include "domain/saga.hpp"
#include "persistence/system/clock.hpp"
#include "persistence/system/new_uuid.hpp"

namespace ordercast {
namespace {

using Buckets = prometheus::ClientMetric::Histogram;

// As Prometheus estimates it: linearly within the bucket that it falls in.
std::optional<double> quantile_ms(const Buckets& start, const Buckets& end, double quantile) {
  const double rank = quantile * double(end.sample_count - start.sample_count);
  if (rank == 0) return std::nullopt;
  double count_below = 0;
  double bound_below = 0;
  for (std::size_t i = 0; i < end.bucket.size() && !std::isinf(end.bucket[i].upper_bound); ++i) {
    const auto count = double(end.bucket[i].cumulative_count - start.bucket[i].cumulative_count);
    const double bound = end.bucket[i].upper_bound * 1000;
    if (count >= rank)
      return std::lerp(bound_below, bound, (rank - count_below) / (count - count_below));
    count_below = count;
    bound_below = bound;
  }
  return bound_below;
}

std::optional<double> mean(const Buckets& start, const Buckets& end, double scale) {
  if (end.sample_count == start.sample_count) return std::nullopt;
  return scale * (end.sample_sum - start.sample_sum) /
         double(end.sample_count - start.sample_count);
}

}  // namespace

std::vector<KindReading> read_kinds(Census& census) {
  std::vector<KindReading> readings;
  for (const ActorKind* kind : census.kinds()) {
    const ActorKind::Counts& counts = kind->counts;
    KindReading& reading =
        readings.emplace_back(kind, counts.actors, std::max<std::int64_t>(counts.mailbox, 0),
                              counts.busy_ns, counts.restarts);
    for (std::size_t sender = 0; sender < counts.from.size(); ++sender) {
      reading.messages += reading.from.at(sender) = counts.from.at(sender);
    }
  }
  return readings;
}

Reading::Reading(Census& census, Vitals& vitals, std::vector<ReaderProgress> readers,
                 bool is_writer)
    : time(system_time()),
      moment(Moment::clock::now()),
      is_writer(is_writer),
      orders(vitals.committed_events(fact_index<OrderConfirmed>).Value()),
      rejections(vitals.committed_events(fact_index<OrderRejected>).Value()),
      deliveries(vitals.deliveries.Value()),
      failed_deliveries(vitals.failed_deliveries.Value()),
      order_seconds(vitals.request_seconds("POST", "/v1/orders").Collect().histogram),
      commit_seconds(vitals.commit_seconds.Collect().histogram),
      commit_events(vitals.commit_events.Collect().histogram),
      kinds(read_kinds(census)),
      readers(std::move(readers)) {
  for (std::size_t index = 0; index < subscriptions().size(); ++index) {
    reactions.push_back(vitals.reactions(index).Value());
  }
}

double Interval::per_second(double growth) const {
  const std::chrono::duration<double> length = end->moment - start->moment;
  return growth > 0 && length.count() > 0 ? growth / length.count() : 0;
}

// A kind may be new.
KindReading Interval::kind_at_start(std::size_t number) const {
  return number <= start->kinds.size() ? start->kinds[number - 1] : KindReading();
}

ServiceSample Interval::service() const {
  std::int64_t lag = 0;
  for (const ReaderProgress& reader : end->readers) lag = std::max(lag, reader.lag);
  return {
      .role = end->is_writer ? "writer" : "standby",
      .time = end->time,
      .orders = per_second(end->orders - start->orders),
      .rejections = per_second(end->rejections - start->rejections),
      .latency_p50_ms = quantile_ms(start->order_seconds, end->order_seconds, 0.5),
      .latency_p99_ms = quantile_ms(start->order_seconds, end->order_seconds, 0.99),
      .commits = per_second(end->commit_seconds.sample_count - start->commit_seconds.sample_count),
      .events_per_commit = mean(start->commit_events, end->commit_events, 1),
      .commit_ms = mean(start->commit_seconds, end->commit_seconds, 1000),
      .deliveries = per_second(end->deliveries - start->deliveries),
      .failed_deliveries = per_second(end->failed_deliveries - start->failed_deliveries),
      .reader_lag = lag};
}

std::vector<KindSample> Interval::kinds() const {
  static const std::string process = format_uuid(new_uuid());
  std::vector<KindSample> samples;
  for (const KindReading& now : end->kinds) {
    const KindReading then = kind_at_start(now.kind->number);
    samples.push_back({.kind = now.kind->name,
                       .time = end->time,
                       .process = process,
                       .actors = now.actors,
                       .rate = per_second(now.messages - then.messages),
                       .busy_share = per_second(now.busy_ns - then.busy_ns) / 1e9,
                       .mailbox = now.mailbox,
                       .restarts = now.restarts});
  }
  return samples;
}

double Interval::message_rate(std::size_t sender, std::size_t receiver) const {
  return per_second(end->kinds.at(receiver - 1).from.at(sender) -
                    kind_at_start(receiver).from.at(sender));
}

double Interval::reaction_rate(std::size_t subscription) const {
  return per_second(end->reactions.at(subscription) - start->reactions.at(subscription));
}

double Interval::reading_rate(const ReaderProgress& reader) const {
  const auto then = std::ranges::find(start->readers, reader.name, &ReaderProgress::name);
  return then == start->readers.end() ? 0 : per_second(reader.position - then->position);
}

}  // namespace ordercast
