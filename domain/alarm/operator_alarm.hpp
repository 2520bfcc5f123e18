#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "domain/decision.hpp"
#include "domain/values/text.hpp"
#include "domain/values/time.hpp"

namespace ordercast {

enum class AlarmKind { dead_letter, growing_lag, restart_loop };

// One for each kind and subject, so that the same trouble is the same alarm.
using AlarmId = Text<struct AlarmIdTag, require_name>;

struct RaiseAlarm {
  AlarmId alarm_id;
  AlarmKind kind;
  Label subject;
  Note detail;
};

struct ClearAlarm {
  AlarmId alarm_id;
};

struct AlarmRaised {
  AlarmId alarm_id;
  AlarmKind kind;
  Label subject;
  Note detail;
};

struct AlarmCleared {
  AlarmId alarm_id;
  AlarmKind kind;
  Label subject;
  Note detail;
};

// Trouble in the service itself. It is raised and cleared in turn, so however often the trouble is
// seen, and by whichever writer, subscribers hear of it once.
struct OperatorAlarm {
  using Command = std::variant<RaiseAlarm, ClearAlarm>;
  using Event = std::variant<AlarmRaised, AlarmCleared>;
  static constexpr std::string_view kind = "alarm";

  AlarmId id;
  AlarmKind trouble;
  Label subject;
  Note detail;
  // None once it is cleared.
  std::optional<Time> raised_at;

  static Decision<Event> decide(const OperatorAlarm* alarm, const Command& command, Time) {
    const bool is_raised = alarm != nullptr && alarm->raised_at;
    const auto* raise = std::get_if<RaiseAlarm>(&command);
    if (is_raised == (raise != nullptr)) return Refusal::superseded;
    if (is_raised) return AlarmCleared{alarm->id, alarm->trouble, alarm->subject, alarm->detail};
    return AlarmRaised{raise->alarm_id, raise->kind, raise->subject, raise->detail};
  }

  static void evolve(std::optional<OperatorAlarm>& alarm, const Event& event, Time at) {
    if (const auto* raised = std::get_if<AlarmRaised>(&event)) {
      alarm = {raised->alarm_id, raised->kind, raised->subject, raised->detail, at};
    } else {
      alarm->raised_at.reset();
    }
  }

  static std::string id_in(const auto& message) { return message.alarm_id.text(); }
  static std::string ordering_key_in(const auto& event) { return id_in(event); }
};

}  // namespace ordercast
