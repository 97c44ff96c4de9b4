find_package(Qt6 REQUIRED GLOBAL COMPONENTS Concurrent PrintSupport Svg Test Widgets)
find_package(QCustomPlotQt6 REQUIRED)
find_library(QSCINTILLA_LIBRARY qscintilla2_qt6 REQUIRED)

hone_sources(sources .)
add_library(hone_views STATIC ${sources})
set_target_properties(hone_views PROPERTIES AUTOMOC ON)
hone_compile_by_folder(hone_views)
target_compile_definitions(hone_views PRIVATE QCUSTOMPLOT_USE_LIBRARY)
target_link_libraries(hone_views
    PUBLIC hone_core Qt6::Widgets ${QSCINTILLA_LIBRARY}
    PRIVATE Qt6::Concurrent Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)
