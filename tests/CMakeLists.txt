pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
# Debian's python3-* packages, which referee some tests, belong to the system's interpreter.
find_program(Python3_EXECUTABLE python3 HINTS /usr/bin REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/lib)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC sbgen_internal PkgConfig::CMOCKA)

# A test is found by its file name: unit/base/str_test.c is the test unit.base.str.
file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.c *_test.py)
foreach(test ${tests})
  string(REGEX REPLACE "_test\\.(c|py)$" "" name ${test})
  string(REPLACE "/" "." name ${name})
  if(test MATCHES "\\.c$")
    add_executable(${name} ${test})
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name})
  else()
    add_test(NAME ${name} COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/${test})
  endif()
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1200 ENVIRONMENT
    "SBGEN=$<TARGET_FILE:sbgen>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support")
endforeach()

add_executable(api_loop benchmark/api_loop.c)
target_link_libraries(api_loop PRIVATE sbgen_shared)
