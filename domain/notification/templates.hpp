#pragma once

#include <array>
#include <string>

#include "domain/notification/notification.hpp"

namespace ordercast {

// What a template can say, each as {name}. What is unknown is empty.
struct MessageFacts {
  // The storefront's reference, or else the order's id.
  std::string order;
  std::string order_id;
  std::string name;
  // The total, or the refund, as in "19.99 USD".
  std::string amount;
  std::string carrier;
  std::string tracking_number;
};

struct Message {
  std::string subject;
  std::string text;
};

// For each topic, a subject line and then the text.
class MessageTemplates {
 public:
  MessageTemplates();

  // Throws InvalidValue for a template that could not be rendered.
  void replace(Topic topic, std::string source);
  Message render(Topic topic, MessageFacts facts) const;

 private:
  std::array<std::string, 3> sources_;
};

}  // namespace ordercast
