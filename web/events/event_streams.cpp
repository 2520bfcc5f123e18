#include "web/events/event_streams.hpp"

#include <fmt/core.h>

#include "domain/webhooks/limits.hpp"
#include "web/events/cloud_event.hpp"
#include "web/http/problem.hpp"

namespace ordercast {

EventStreams::EventStreams(EventLoop& loop, OutboxTail& tail, const std::string& database_url,
                           std::string source)
    : loop_(loop), tail_(tail), source_(std::move(source)), pool_(database_url, 1) {
  growth_ = tail.on_growth([this] {
    for (Pull& waiting : take_waiting()) pull(std::move(waiting));
  });
}

HttpResponse EventStreams::open(Cursor cursor) {
  const auto stream = std::make_shared<Stream>(std::move(cursor), open_.take(1));
  if (!stream->ticket) throw overloaded();
  return {.body = fmt::format(": after {}\n\n", sequence_text(stream->cursor.position)),
          .headers = {{"Content-Type", "text/event-stream"},
                      {"Cache-Control", "no-store"},
                      // Tells nginx not to hold the stream back.
                      {"X-Accel-Buffering", "no"}},
          .next_piece = [this, stream](Respond respond) { pull({stream, std::move(respond)}); }};
}

void EventStreams::pull(Pull pull) {
  {
    // The head is read under the lock, so a commit either is seen here or finds this waiting.
    const std::lock_guard lock(mutex_);
    if (pull.stream->cursor.position >= tail_.head()) {
      if (!std::exchange(is_beating_, true))
        loop_.post_after(limits::stream_heartbeat, [this] { beat(); });
      return waiting_.push_back(std::move(pull));
    }
  }
  if (!pool_.post([this, pull](Database& database) { read(database, pull); })) pull.respond({503});
}

void EventStreams::read(Database& database, const Pull& pull) {
  constexpr std::size_t stretch_length = 256;
  Cursor& cursor = pull.stream->cursor;
  try {
    auto [events, through] =
        tail_.read_types(database, cursor.types, cursor.position, stretch_length);
    cursor.position = through;
    std::string piece;
    for (const SharedEvent& event : as_shown_to(cursor.scope, database, std::move(events))) {
      piece += fmt::format("id: {}\ndata: {}\n\n", sequence_text(event->position),
                           listed_event(*event, source_, cursor.shapes));
    }
    // A comment if all were filtered out, which also shows whether the client is still there.
    pull.respond({200, piece.empty() ? ":\n\n" : std::move(piece)});
  } catch (const std::exception&) {
    pull.respond(response_to_current_exception());
  }
}

std::vector<EventStreams::Pull> EventStreams::take_waiting() {
  const std::lock_guard lock(mutex_);
  return std::exchange(waiting_, {});
}

// Keeps proxies from closing a quiet stream, and finds the clients that have gone.
void EventStreams::beat() {
  {
    const std::lock_guard lock(mutex_);
    is_beating_ = false;
  }
  for (const Pull& waiting : take_waiting()) waiting.respond({200, ":\n\n"});
}

}  // namespace ordercast
