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

  messages::FrontDeskActor front_desk() const {
    const std::lock_guard lock(mutex_);
    return front_desk_;
  }

 private:
  void run(const std::stop_token& stop) {
    Database database(settings_.database_url);
    while (!stop.stop_requested()) {
      try {
        database.forget_if_closed();
        if (auto store = JournalStore::try_become_writer(database)) {
          lead(std::move(*store), stop);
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

  void lead(JournalStore store, const std::stop_token& stop) {
    // Shared, because an actor's last act may come after this object has gone.
    const auto wake = [signal = signal_] { signal->notify_all(); };
    const Term term(runtime_.system(), settings_, std::move(store), tail_, wake);
    bool is_open = false;
    while (!stop.stop_requested() && !term.has_failed()) {
      if (!is_open && term.has_recovered()) {
        is_open = true;
        open_to(term.front_desk());
        announce("this process is the writer");
      }
      term.tick();
      pause(stop, [&] { return term.has_failed() || is_open != term.has_recovered(); });
    }
    open_to({});
    status_.clear();
  }

  void open_to(messages::FrontDeskActor front_desk) {
    {
      const std::lock_guard lock(mutex_);
      front_desk_ = std::move(front_desk);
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
  messages::FrontDeskActor front_desk_;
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
  const messages::FrontDeskActor front_desk = supervisor_->front_desk();
  if (!front_desk) return request.reply.send({Result::Ending::unavailable});
  if (std::size_t(ticket_.use_count()) > limits::requests_in_flight) {
    return request.reply.send({Result::Ending::overloaded});
  }
  auto flow = std::make_shared<Flow>(std::move(request));
  flow->ticket = ticket_;
  tell(front_desk, messages::Submit{std::move(flow)});
}

bool Core::is_writer() const {
  return bool(supervisor_->front_desk());
}

}  // namespace ordercast
