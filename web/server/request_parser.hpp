#pragma once

#include <boost/beast/http/basic_parser.hpp>

#include "web/http/message.hpp"

namespace ordercast {

// Beast's parser, filling in the handlers' plain struct.
class RequestParser final : public boost::beast::http::basic_parser<true> {
 public:
  HttpRequest request;

  // These outlast `request`, which is moved to its handler.
  std::string authorization;
  bool is_head = false;
  bool is_http_1_1 = false;

 private:
  using Text = boost::beast::string_view;
  using Error = boost::beast::error_code;
  using Field = boost::beast::http::field;
  using Verb = boost::beast::http::verb;

  void on_request_impl(Verb verb, Text method, Text target, int version, Error&) override {
    request.method = method;
    request.target = target;
    request.headers.reserve(8);
    is_head = verb == Verb::head;
    is_http_1_1 = version == 11;
  }

  void on_field_impl(Field field, Text name, Text value, Error&) override {
    // A trailer must not pass for a header.
    if (has_all_headers_) return;
    request.headers.emplace_back(name, value);
    if (field == Field::authorization && authorization.empty()) authorization = value;
  }

  void on_header_impl(Error&) override { has_all_headers_ = true; }

  void on_body_init_impl(const boost::optional<std::uint64_t>& length, Error&) override {
    request.body.reserve(length.value_or(0));
  }

  std::size_t on_body_impl(Text piece, Error&) override {
    request.body.append(piece.data(), piece.size());
    return piece.size();
  }

  std::size_t on_chunk_body_impl(std::uint64_t, Text piece, Error& error) override {
    return on_body_impl(piece, error);
  }

  void on_response_impl(int, Text, int, Error&) override {}
  void on_chunk_header_impl(std::uint64_t, Text, Error&) override {}
  void on_finish_impl(Error&) override {}

  bool has_all_headers_ = false;
};

}  // namespace ordercast
