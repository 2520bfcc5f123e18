#pragma once

#include <spdlog/spdlog.h>

// fmt 9 has this in its library but does not say so, and every unit that logs would compile it.
#if FMT_VERSION / 10'000 == 9
extern template void fmt::detail::vformat_to(fmt::detail::buffer<char>&, fmt::string_view,
                                             fmt::format_args, fmt::detail::locale_ref);
#endif
