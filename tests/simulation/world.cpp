#include "tests/simulation/world.hpp"

namespace ordercast::test {

using namespace std::chrono_literals;

World::World(ActorRuntime& runtime, std::shared_ptr<Vitals> vitals, Fate& fate)
    : runtime_(runtime),
      scheduler_(static_cast<caf::scheduler::test_coordinator&>(runtime.system().scheduler())),
      fate_(fate),
      settings_{
          "", [&fate] { return fate.now; }, {{Provider::sandbox, provider_}}, std::move(vitals)} {
  database_.on_commit = [this](const StoredEvent& event) {
    model_.follow(event);
    clients_.follow(event);
  };
  endpoints_.add({.retry_schedule_seconds = {1}, .concurrency = 4});
  endpoints_.add({.event_types = {"order.*"}, .retry_schedule_seconds = {1, 5}, .batch_size = 3});
  for (auto& process : processes_) start(process);
}

World::~World() {
  for (auto& process : processes_) crash(process);
  scheduler_.clock().cancel_all();
  scheduler_.run();
}

void World::start(std::optional<SimulatedProcess>& process) {
  process.emplace();
  supervise(*process);
  process->relay.emplace(runtime_, process->tail, endpoints_.connect(process->life), receivers_,
                         *settings_.vitals, settings_.clock);
}

void World::crash(std::optional<SimulatedProcess>& process) {
  *process->life = false;
  process.reset();
}

// What Core's thread does at each tick.
void World::supervise(SimulatedProcess& process) {
  if (process.term && process.term->has_failed()) process.term.reset();
  if (process.term) return process.term->tick();
  if (auto store = database_.try_become_writer(process.life)) {
    process.term.emplace(runtime_.system(), settings_, std::move(store), process.tail, [] {});
  } else {
    process.tail.skip_to(database_.head());
  }
}

// To any process that takes itself for the writer. A request that is dropped hears `unavailable`.
void World::submit(std::optional<Request> request) {
  const std::size_t first = fate_.below(processes_.size());
  for (std::size_t i = 0; request && i < processes_.size(); ++i) {
    const std::optional<Term>& term = processes_.at((first + i) % processes_.size())->term;
    if (!term || !term->has_recovered()) continue;
    return tell(term->door().front_desk,
                messages::Submit{std::make_shared<Flow>(std::move(*request))});
  }
}

void World::pass_time(std::chrono::milliseconds time) {
  fate_.now += time;
  scheduler_.advance_time(time);
  const std::size_t first = fate_.below(2);
  supervise(*processes_.at(first));
  supervise(*processes_.at(1 - first));
}

void World::run_an_actor() {
  caf::resumable*& job = fate_.any_of(scheduler_.jobs);
  if (dynamic_cast<caf::scheduled_actor&>(*job).name() == sluggard_ && !fate_.one_in(15)) return;
  std::swap(job, scheduler_.jobs.front());
  scheduler_.run_once();
}

// False if nothing is left to do until time passes.
bool World::take_a_step() {
  const bool is_idle = !scheduler_.has_job();
  if (!provider_->is_idle() && (is_idle || fate_.one_in(30))) {
    provider_->answer_one();
  } else if (!receivers_.is_idle() && (is_idle || fate_.one_in(10))) {
    receivers_.answer_one();
  } else if (is_idle) {
    return false;
  } else {
    run_an_actor();
  }
  return true;
}

void World::meddle() {
  static constexpr std::array names{"",          "",           "aggregate", "committer",
                                    "directory", "front_desk", "journal",   "loader"};
  if (fate_.one_in(150)) sluggard_ = fate_.any_of(names);
  if (fate_.strikes("crash", 500)) {
    std::optional<SimulatedProcess>& process = fate_.any_of(processes_);
    crash(process);
    start(process);
  }
  if (fate_.strikes("lost writer's lease", 700)) database_.locked_by = -1;
  if (!endpoints_.workers.empty() && fate_.strikes("lost relay's lease", 500)) {
    endpoints_.bury(fate_.any_of(endpoints_.workers));
  }
  if (fate_.strikes("duplicate request", 60)) submit(clients_.duplicate());
  if (fate_.strikes("long silence", 1'500)) pass_time(limits::aggregate_idle_time + 1s);
  if (fate_.one_in(300)) endpoints_.replay_dead_letters();
  if (!paused_.empty() && fate_.one_in(40)) fate_.draw(paused_)->pause_until({});
  if (!database_.aggregates.empty()) meddle_with_an_aggregate();
}

void World::meddle_with_an_aggregate() {
  const bool stops = fate_.strikes("stopped actor", 15);
  const bool reloads = !stops && fate_.strikes("reloaded actor", 100);
  const bool pauses = !stops && !reloads && fate_.strikes("paused actor", 200);
  if (!stops && !reloads && !pauses) return;
  const auto& [kind, id] = fate_.any_of(database_.aggregates).first;
  if (pauses) {
    // Both processes may have an actor of this id.
    runtime_.census().find_kind(name_of(kind))->for_each([&, &id = id](const SharedProbe& probe) {
      if (probe->id == id) paused_.push_back(probe);
    });
    std::ranges::for_each(paused_,
                          [](const SharedProbe& probe) { probe->pause_until(Moment::max()); });
    return;
  }
  for (const auto& process : processes_) {
    if (!process->term) continue;
    tell(process->term->door().directory,
         messages::Attend{{kind, id},
                          stops ? Errand::stop : Errand::reload,
                          std::make_shared<std::promise<Attendance>>()});
  }
}

void World::live_through_faults() {
  const std::size_t wishes = 10 + fate_.below(30);
  const std::size_t steps_per_wish = 10 + fate_.below(140);
  while (clients_.wish_count() < wishes && fate_.breaches.empty()) {
    const bool is_busy = take_a_step();
    if (fate_.one_in(is_busy ? steps_per_wish : 2)) submit(clients_.new_wish());
    if (fate_.one_in(is_busy ? 20 : 2)) submit(clients_.retry());
    if (fate_.one_in(is_busy ? 150 : 4)) pass_time(std::chrono::milliseconds(fate_.below(1'500)));
    meddle();
  }
}

// Empty once all is at rest.
std::string World::unfinished_business() {
  if (!clients_.are_all_answered()) return "a wish has no answer";
  if (database_.checkpoint < database_.head()) return "reactions are outstanding";
  for (const auto& [id, order] : model_.orders) {
    if (!order.is_at_rest()) return "the order " + id + " has not ended";
  }
  for (const auto& [key, row] : database_.aggregates) {
    // An authorisation that waits for its shipment is due only when it is about to lapse.
    if (row.due_at && *row.due_at < fate_.now + 24h) return key.second + " still has a deadline";
  }
  for (const auto& [id, row] : endpoints_.rows) {
    if (!receivers_.has_all(row.stored.endpoint)) return "an endpoint lacks events";
  }
  return "";
}

void World::settle() {
  fate_.has_faults = false;
  sluggard_ = "";
  while (!paused_.empty()) fate_.draw(paused_)->pause_until({});
  constexpr int most_steps = 100'000;
  int steps = 0;
  for (int round = 0; round < 40 && fate_.breaches.empty(); ++round) {
    for (std::size_t i = 0; i < clients_.wish_count(); ++i) submit(clients_.retry());
    endpoints_.replay_dead_letters();
    while (take_a_step() && steps < most_steps) ++steps;
    if (unfinished_business().empty()) return check_the_money();
    pass_time(round < 3 ? 1s : 5min);
    while (take_a_step() && steps < most_steps) ++steps;
  }
  fate_.require(!fate_.breaches.empty(), "it never settled: {}", unfinished_business());
}

void World::check_the_money() {
  for (const auto& [id, order] : model_.orders) {
    const auto [authorized, kept] = provider_->account_of(id);
    const std::int64_t due = order.owes_nothing() ? 0 : order.total - clients_.goodwill_for(id);
    const bool awaits_shipment =
        order.stage == Stage::confirmed && order.funds == Funds::authorized;
    fate_.require(awaits_shipment ? authorized == due && kept == 0 : kept == due && authorized == 0,
                  "the order {} costs {}, but the provider keeps {} and holds {}", id, due, kept,
                  authorized);
  }
}

}  // namespace ordercast::test
