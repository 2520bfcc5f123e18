#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "actors/outbox/outbox_tail.hpp"
#include "domain/webhooks/event_shape.hpp"
#include "domain/webhooks/limits.hpp"
#include "persistence/system/budget.hpp"
#include "web/http/route.hpp"
#include "web/net/event_loop.hpp"

namespace ordercast {

// Server-sent events. A stream is only a cursor: the next piece is read when the last one has been
// written, so a slow reader costs no memory. The loop must be stopped before this is destroyed.
class EventStreams {
 public:
  struct Cursor {
    std::vector<std::string> types;
    Position position;
    Scope scope;
    // As the contracts were when the stream was opened.
    EventShapes shapes;
  };

  EventStreams(EventLoop& loop, OutboxTail& tail, const std::string& database_url,
               std::string source);

  // Throws a 503 if limits::event_streams are open.
  HttpResponse open(Cursor cursor);

 private:
  struct Stream {
    Cursor cursor;
    Budget::Share ticket;
  };
  struct Pull {
    std::shared_ptr<Stream> stream;
    Respond respond;
  };

  void pull(Pull pull);
  void read(Database& database, const Pull& pull);
  std::vector<Pull> take_waiting();
  void beat();

  EventLoop& loop_;
  OutboxTail& tail_;
  std::string source_;
  Budget open_{limits::event_streams};
  std::mutex mutex_;
  // Streams that have caught up.
  std::vector<Pull> waiting_;
  bool is_beating_ = false;
  DatabasePool pool_;
  OutboxTail::Subscription growth_;
};

}  // namespace ordercast
