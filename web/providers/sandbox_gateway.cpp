#include "web/providers/sandbox_gateway.hpp"

namespace ordercast {

void SandboxGateway::call(const ProviderCall& call, Done done) {
  const std::string& method = call.payment_method.value().text();
  const ProviderAnswer approved{.approved = true};
  if (method == "declined" && call.operation == ProviderOperation::charge) {
    done(ProviderAnswer{.approved = false, .decline_reason = Note("card_declined")});
  } else if (method == "lost_reply" && call.attempt == 1) {
    done(std::nullopt);
  } else if (method == "slow") {
    loop_.post_after(std::chrono::seconds(5), [=] { done(approved); });
  } else {
    done(approved);
  }
}

}  // namespace ordercast
