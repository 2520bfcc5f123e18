#pragma once

#include <utility>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/awaitable.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/use_awaitable.hpp>

// Asio's types on the event loop's own executor, which is cheaper than the type-erased default.
namespace ordercast {

using Executor = boost::asio::io_context::executor_type;
using Socket = boost::asio::ip::tcp::socket::rebind_executor<Executor>::other;

template <class Value = void>
using Task = boost::asio::awaitable<Value, Executor>;

constexpr boost::asio::use_awaitable_t<Executor> or_throw;
constexpr auto or_error = boost::asio::as_tuple(or_throw);

}  // namespace ordercast
