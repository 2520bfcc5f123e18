#pragma once

#include <boost/describe.hpp>

#include "domain/alarm/operator_alarm.hpp"
#include "persistence/forms/event_type.hpp"

namespace ordercast {

// clang-format off
BOOST_DESCRIBE_ENUM(AlarmKind, dead_letter, growing_lag, restart_loop)
BOOST_DESCRIBE_STRUCT(OperatorAlarm, (), (id, trouble, subject, detail, raised_at))
BOOST_DESCRIBE_STRUCT(AlarmRaised, (), (alarm_id, kind, subject, detail))
BOOST_DESCRIBE_STRUCT(AlarmCleared, (), (alarm_id, kind, subject, detail))

template <> inline constexpr EventType event_type<AlarmRaised>{"alarm.raised", Audience::published};
template <> inline constexpr EventType event_type<AlarmCleared>{"alarm.cleared", Audience::published};
// clang-format on

}  // namespace ordercast
