#include "actors/core/core.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

#include "actors/core/term.hpp"
#include "persistence/outbox/outbox.hpp"

namespace ordercast {

// Starts a term whenever the writer's lock is free, and ends it when one of its actors fails.
class Core::Supervisor {
 public:
  Supervisor(ActorRuntime& runtime, OutboxTail& tail, CoreSettings settings)
      : runtime_(runtime), tail_(tail), settings_(std::move(settings)) {
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    has_tried_.wait(false);
  }

  // None unless this process is the writer.
  std::optional<Term::Door> door() const {
    const std::lock_guard lock(mutex_);
    return door_ && door_->is_leased() ? door_ : std::nullopt;
  }

 private:
  void run(const std::stop_token& stop) {
    Database database(settings_.database_url);
    while (!stop.stop_requested()) {
      try {
        database.forget_if_closed();
        database.set_patience(limits::writer_patience);
        if (auto store = try_become_writer(database)) {
          lead(std::move(store), stop);
        } else {
          tail_.skip_to(outbox_head(database));
          announce("standing by: another process is the writer");
        }
      } catch (const std::exception& error) {
        announce(std::string("cannot write: ") + error.what());
      }
      open_to({});
      pause(stop, [] { return false; });
    }
  }

  void lead(std::unique_ptr<JournalStore> store, const std::stop_token& stop) {
    // Shared, because an actor's last act may come after this object has gone.
    const auto wake = [signal = signal_] { signal->notify_all(); };
    const Term term(runtime_.system(), settings_, std::move(store), tail_, wake);
    bool is_open = false;
    while (!stop.stop_requested() && !term.has_failed()) {
      if (!is_open && term.has_recovered()) {
        is_open = true;
        open_to(term.door());
        announce("this process is the writer");
      }
      term.tick();
      pause(stop, [&] { return term.has_failed() || is_open != term.has_recovered(); });
    }
    open_to({});
    status_.clear();
  }

  void open_to(std::optional<Term::Door> door) {
    {
      const std::lock_guard lock(mutex_);
      door_ = std::move(door);
    }
    has_tried_ = true;
    has_tried_.notify_all();
  }

  // A wake-up that is missed only costs the rest of the tick.
  void pause(const std::stop_token& stop, const std::function<bool()>& until) {
    std::unique_lock lock(mutex_);
    signal_->wait_for(lock, stop, limits::tick, until);
  }

  void announce(const std::string& status) {
    if (std::exchange(status_, status) != status) spdlog::info("{}", status);
  }

  ActorRuntime& runtime_;
  OutboxTail& tail_;
  CoreSettings settings_;
  mutable std::mutex mutex_;
  std::optional<Term::Door> door_;
  std::shared_ptr<std::condition_variable_any> signal_ =
      std::make_shared<std::condition_variable_any>();
  std::atomic<bool> has_tried_ = false;
  std::string status_;
  std::jthread thread_;
};

Core::Core(ActorRuntime& runtime, OutboxTail& tail, CoreSettings settings)
    : supervisor_(std::make_unique<Supervisor>(runtime, tail, std::move(settings))) {}

Core::~Core() = default;

void Core::submit(Request request) {
  const auto door = supervisor_->door();
  if (!door) return request.reply.send({Result::Ending::unavailable});
  Budget::Share ticket = in_flight_.take(weight_of(request.command));
  if (!ticket) return request.reply.send({Result::Ending::overloaded});
  auto flow = std::make_shared<Flow>(std::move(request));
  flow->ticket = std::move(ticket);
  tell(door->front_desk, messages::Submit{std::move(flow)});
}

bool Core::is_writer() const {
  return supervisor_->door().has_value();
}

std::optional<Attendance> Core::attend(const AggregateRef& aggregate, Errand errand) {
  const auto door = supervisor_->door();
  if (!door) return std::nullopt;
  // Kept here too, so that a message which is dropped shows as a time-out.
  const auto done = std::make_shared<std::promise<Attendance>>();
  std::future<Attendance> attendance = done->get_future();
  tell(door->directory, messages::Attend{aggregate, errand, done});
  if (attendance.wait_for(limits::writer_lease) != std::future_status::ready) return std::nullopt;
  return attendance.get();
}

}  // namespace ordercast
