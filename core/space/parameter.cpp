#include "core/space/parameter.h"

namespace hone {

void bindValues(std::span<const Parameter> parameters, const Configuration& configuration,
                Scope& scope) {
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        scope[parameters[at].name] = parameters[at].values[configuration[at]];
    }
}

std::string describe(std::span<const Parameter> parameters, const Configuration& configuration) {
    std::string text;
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        if (at > 0) text += ", ";
        text += parameters[at].name + "=" + parameters[at].values[configuration[at]].text();
    }
    return text;
}

}  // namespace hone
