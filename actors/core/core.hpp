#pragma once

#include <memory>
#include <string>

#include "actors/core/errand.hpp"
#include "actors/core/payment_gateway.hpp"
#include "actors/core/request.hpp"
#include "actors/outbox/outbox_tail.hpp"
#include "actors/runtime/actor_runtime.hpp"
#include "persistence/system/budget.hpp"
#include "persistence/system/clock.hpp"

namespace ordercast {

class Vitals;

struct CoreSettings {
  std::string database_url;
  Clock clock = system_time;
  PaymentGateways gateways;
  std::shared_ptr<Vitals> vitals;
};

// The order core as the rest of the process sees it. It becomes the writer whenever no other
// process is, and stands by otherwise. Safe to use from any thread.
class Core {
 public:
  // Returns once this process is the writer, or has found that it cannot be yet.
  Core(ActorRuntime& runtime, OutboxTail& tail, CoreSettings settings);
  ~Core();

  // The request's reply is called on some other thread, or at once if it is turned away.
  void submit(Request request);
  bool is_writer() const;
  // Blocks until the errand has been run. None if this process cannot run it.
  std::optional<Attendance> attend(const AggregateRef& aggregate, Errand errand);
  bool is_overloaded() const { return in_flight_.is_spent(); }

 private:
  class Supervisor;
  Budget in_flight_{limits::requests_in_flight};
  std::unique_ptr<Supervisor> supervisor_;
};

}  // namespace ordercast
