#include "core/base/error.h"

#include <fmt/core.h>

#include <cerrno>
#include <system_error>

namespace hone {

std::string Location::prefix() const {
    if (file.empty()) return {};
    return line > 0 ? fmt::format("{}:{}: ", file, line) : file + ": ";
}

InputError::InputError(Location location, const std::string& cause)
    : Error(location.prefix() + cause), m_location(std::move(location)), m_cause(cause) {}

Error systemError(std::string_view action) {
    return Error{fmt::format("{}: {}", action, std::generic_category().message(errno))};
}

}  // namespace hone
