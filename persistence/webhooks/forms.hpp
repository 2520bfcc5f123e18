#pragma once

#include <boost/describe.hpp>

#include "domain/webhooks/endpoint.hpp"

namespace ordercast {

BOOST_DESCRIBE_ENUM(EndpointStatus, active, paused, disabled)
BOOST_DESCRIBE_STRUCT(CustomHeader, (), (name, value))
BOOST_DESCRIBE_STRUCT(MajorPin, (), (type, major))
BOOST_DESCRIBE_STRUCT(EndpointSettings, (),
                      (url, description, event_types, retry_schedule_seconds, concurrency,
                       rate_limit_per_second, batch_size, timeout_seconds, headers, fields, pins))

}  // namespace ordercast
