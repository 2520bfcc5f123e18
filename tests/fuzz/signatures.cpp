#include "persistence/system/crypto.hpp"
#include "tests/fuzz/target.hpp"
#include "web/webhooks/signature.hpp"

namespace ordercast::fuzz {
namespace {

const std::string signing_secret = "whsec_" + to_base64("twenty-four bytes of key");
const Time signing_time(std::chrono::seconds(1'800'000'000));

// Lines: a secret that a user might choose, the three headers, and then the body.
void verify_a_signature(std::string_view text) {
  const std::string chosen_secret = take_line(text);
  NamedValues sent{{"webhook-id", take_line(text)}};
  sent.emplace_back("webhook-timestamp", take_line(text));
  sent.emplace_back("webhook-signature", take_line(text));
  const std::string& id = sent[0].second;

  const std::string genuine = to_base64(
      hmac_sha256("twenty-four bytes of key", id + '.' + sent[1].second + '.' + std::string(text)));
  if (!signature_fault(signing_secret, sent, text, signing_time)) {
    check(sent[2].second.contains("v1," + genuine), "only the secret's holder signs");
    check(std::abs(std::stoll(sent[1].second) - 1'800'000'000) <= 300, "an old message is refused");
  }
  require_webhook_secret(chosen_secret);
  const NamedValues ours =
      signature_headers({signing_secret, chosen_secret}, id, signing_time, text);
  check(!signature_fault(chosen_secret, ours, text, signing_time), "our own signature verifies");
  check(signature_fault(chosen_secret, ours, std::string(text) + ' ', signing_time).has_value(),
        "another body does not");
}

const Target signatures(
    "signatures",
    {signing_secret + "\nm1\n1800000000\nv1a,other " +
         signature_headers({signing_secret}, "m1", signing_time, "{}")[2].second + "\n{}",
     "whsec_====\n\n-1\nv1,\n"},
    verify_a_signature);

}  // namespace
}  // namespace ordercast::fuzz
