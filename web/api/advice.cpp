#include "web/api/advice.hpp"

#include <map>

namespace ordercast {
namespace {

const std::map<std::string, std::string_view> advice_by_kind{
    {"payment_unknown",
     "The provider has not answered, and is being asked again. Check that it "
     "can be reached and accepts the key."},
    {"dispute_open", "The customer disputes this payment. Answer it at the provider."},
    {"authorization_lapsing",
     "The authorisation lapses within a day. Ship the order or capture it."},
    {"authorization_lapsed",
     "The authorisation has lapsed. Have the order paid again, and dismiss this."},
    {"capture_failed",
     "The capture was refused, and goods may have shipped. Have the order paid "
     "again, and dismiss this."},
    {"refund_failed",
     "A refund did not reach the customer. Repay it another way, and dismiss this."},
    {"stock_shortfall", "Fewer units are on hand than are held. Restock, transfer or cancel."},
    {"reaction_parked", "A step keeps failing. Remove the cause, and retry it."},
    {"dead_letter",
     "An event was never delivered, and holds back later ones. Replay or discard it."},
    {"inbound_event_refused",
     "An event from outside could not be applied. Settle it, and delete it."},
};

}  // namespace

std::string_view advice_on(const std::string& kind) {
  return advice_by_kind.at(kind);
}

}  // namespace ordercast
