#include "domain/notification/templates.hpp"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "domain/values/invalid_value.hpp"

namespace ordercast {
namespace {

std::string trimmed(const std::string& text) {
  return boost::trim_copy(text, std::locale::classic());
}

Message fill_in(const std::string& source, const MessageFacts& facts) {
  const std::string filled = fmt::format(
      fmt::runtime(source), fmt::arg("order", facts.order), fmt::arg("order_id", facts.order_id),
      fmt::arg("name", facts.name), fmt::arg("amount", facts.amount),
      fmt::arg("carrier", facts.carrier), fmt::arg("tracking_number", facts.tracking_number));
  const std::size_t subject_end = std::min(filled.find('\n'), filled.size());
  return {trimmed(filled.substr(0, subject_end)), trimmed(filled.substr(subject_end))};
}

}  // namespace

MessageTemplates::MessageTemplates()
    : sources_{"Order {order} is confirmed\nThank you for your order {order} of {amount}.",
               "Order {order} has shipped\nYour order {order} is on its way. {carrier} "
               "{tracking_number}",
               "Order {order} was refunded\nWe have refunded {amount} for your order {order}."} {}

void MessageTemplates::replace(Topic topic, std::string source) {
  require_prose(source, limits::document_bytes);
  // As Windows editors save it.
  boost::replace_all(source, "\xEF\xBB\xBF", "");
  boost::replace_all(source, "\r\n", "\n");
  source = trimmed(source);
  if (!source.contains('\n')) {
    throw InvalidValue("must have a subject on its first line and the text below it");
  }
  try {
    fill_in(source, {});
  } catch (const fmt::format_error&) {
    throw InvalidValue(
        "may use only {order}, {order_id}, {name}, {amount}, {carrier} and {tracking_number}; "
        "write a plain brace twice");
  }
  sources_.at(std::size_t(topic)) = std::move(source);
}

Message MessageTemplates::render(Topic topic, MessageFacts facts) const {
  // The name is the one fact that may hold a line break, which would end an e-mail's subject.
  std::ranges::replace_if(facts.name, [](unsigned char byte) { return byte < ' '; }, ' ');
  return fill_in(sources_.at(std::size_t(topic)), facts);
}

}  // namespace ordercast
