#include "core/store/schema/schema.h"

namespace hone::sql {

const char* const timelineTables = R"(
)";

}  // namespace hone::sql
