#pragma once

#include <string>

#include "actors/runtime/background_thread.hpp"
#include "actors/webhooks/transport.hpp"
#include "web/client/http_client.hpp"

namespace ordercast {

// Sends events as structured CloudEvents, signed as Standard Webhooks.
class HttpTransport : public WebhookTransport {
 public:
  // `source` is the CloudEvents source; the rest is the client's.
  HttpTransport(std::string source, AddressRule rule, const std::string& ca_file)
      : source_(std::move(source)), client_(std::move(rule), ca_file) {
    client_.loop().post(become_background_thread);
  }

  const AddressRule& rule() const { return client_.rule(); }

  void send(std::shared_ptr<const Endpoint> endpoint, SharedEvents events, Done done) override;
  // One event of the type webhook.test, which is in no outbox.
  void send_test(const Endpoint& endpoint, Done done);

 private:
  void post(const Endpoint& endpoint, const std::string& id, std::string events, Done done);

  std::string source_;
  HttpClient client_;
};

// The header's wait, given in seconds or as a date; none if it is neither.
std::optional<std::chrono::seconds> retry_after_in(const NamedValues& headers, Time now);

}  // namespace ordercast
