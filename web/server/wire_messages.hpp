#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include "web/http/message.hpp"

// Between Beast's messages and the handlers' plain structs.
namespace ordercast {

using WireResponse = boost::beast::http::response<boost::beast::http::string_body>;

HttpRequest request_from(const boost::beast::http::request_header<>& header);
WireResponse message_from(HttpResponse response, bool keep_alive);

}  // namespace ordercast
