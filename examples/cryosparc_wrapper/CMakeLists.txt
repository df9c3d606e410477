cmake_minimum_required(VERSION 3.20)
project(cryosparc_submit C)

find_package(sbgen 0.1 REQUIRED)
add_executable(cryosparc_submit cryosparc_submit.c)
# cryoSPARC sets its own LD_LIBRARY_PATH, so the wrapper is safest with no shared library at all.
target_link_libraries(cryosparc_submit PRIVATE sbgen::static -static)
