#pragma once

#include <gmock/gmock.h>

#include "persistence/forms/event_catalogue.hpp"
#include "persistence/forms/stored_forms.hpp"

namespace ordercast::test {

inline const Time morning = parse_time("2027-01-01T09:00:00Z");
inline const OrderId an_order(Uuid{1});
inline const PaymentId a_payment(Uuid{2});
inline const Sku mug("mug");
inline const Currency usd("USD");

// given(commands).when(command).then(events): an aggregate's past, and what it decides next.
template <class Aggregate>
class Story {
 public:
  Story() = default;
  Story(std::initializer_list<typename Aggregate::Command> past) {
    for (const auto& command : past) given(command);
  }

  Story& given(const typename Aggregate::Command& command) {
    when(command);
    EXPECT_FALSE(decision_.refusal) << "a given was refused";
    return *this;
  }

  Story& after(std::chrono::microseconds time) {
    now_ += time;
    return *this;
  }

  Story& when(const typename Aggregate::Command& command) {
    Transition transition = execute(snapshot_, command, now_);
    decision_ = std::move(transition.decision);
    snapshot_ = std::move(transition.after);
    return *this;
  }

  Story& then(const std::vector<typename Aggregate::Event>& events) {
    EXPECT_FALSE(decision_.refusal);
    EXPECT_EQ(described(decision_.events), described({events.begin(), events.end()}));
    return *this;
  }

  Story& then_refused(Refusal refusal) {
    EXPECT_EQ(decision_.refusal, refusal);
    EXPECT_TRUE(decision_.events.empty());
    return *this;
  }

  const Aggregate& state() const { return std::get<Aggregate>(*snapshot_.state); }
  const Snapshot& snapshot() const { return snapshot_; }
  Standing standing() const { return decision_.standing; }

 private:
  static std::vector<std::string> described(const std::vector<Event>& events) {
    std::vector<std::string> lines;
    lines.reserve(events.size());
    for (const Event& event : events)
      lines.push_back(std::string(type_of(event).name) + encode_event(event));
    return lines;
  }

  Time now_ = morning;
  Snapshot snapshot_;
  Decision<Event> decision_;
};

}  // namespace ordercast::test
