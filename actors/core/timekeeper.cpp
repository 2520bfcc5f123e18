#include "actors/core/timekeeper.hpp"

namespace ordercast {

void Timekeeper::on(messages::Tick) {
  if (deadlines_under_way_ == 0) sweep();
  store_->delete_expired_keys(wiring_->clock(), limits::expired_keys_per_sweep);
}

void Timekeeper::on(messages::DeadlineHandled) {
  if (--deadlines_under_way_ == 0 && more_are_due_) sweep();
}

void Timekeeper::on(messages::ListKeys message) {
  tell(wiring_->front_desk,
       messages::KeysListed{store_->list_keys(message.after, limits::keys_per_listing)});
}

void Timekeeper::sweep() {
  messages::Route route;
  for (const AggregateRef& aggregate :
       store_->overdue(wiring_->clock(), limits::deadlines_per_sweep)) {
    Reply handled(
        [self = self_.handle()](const Result&) { tell(self, messages::DeadlineHandled{}); });
    route.steps.push_back(first_step(std::make_shared<Flow>(Request{
        .command = deadline_command(aggregate), .gives_way = true, .reply = std::move(handled)})));
    route.steps.back().cause = Cause{};
  }
  deadlines_under_way_ = route.steps.size();
  more_are_due_ = route.steps.size() >= limits::deadlines_per_sweep;
  if (!route.steps.empty()) tell(wiring_->directory, std::move(route));
}

}  // namespace ordercast
