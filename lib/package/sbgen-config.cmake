# find_package(sbgen) gives sbgen::sbgen, the shared library, and sbgen::static.
include(${CMAKE_CURRENT_LIST_DIR}/sbgen-targets.cmake)
