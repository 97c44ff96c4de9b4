#include "core/store/schema/schema.h"

namespace hone::sql {

const char* const profileTables = R"(
)";

}  // namespace hone::sql
