find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(tomlplusplus REQUIRED)
find_package(SQLite3 3.35 REQUIRED GLOBAL)
find_package(cereal REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

hone_sources(sources .)
add_library(hone_core STATIC ${sources})
hone_compile_by_folder(hone_core)
target_include_directories(hone_core PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(hone_core PUBLIC HONE_VERSION="${PROJECT_VERSION}")
target_link_libraries(hone_core
    PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
    PRIVATE tomlplusplus::tomlplusplus SQLite::SQLite3 cereal::cereal PkgConfig::XXHASH
        Eigen3::Eigen simdjson::simdjson ZLIB::ZLIB)
