find_package(GTest REQUIRED)
find_package(Python3 REQUIRED)
include(GoogleTest)

reckon_describe_targets(${PROJECT_SOURCE_DIR}/src ${PROJECT_BINARY_DIR}/targets.tsv)
add_test(NAME layers COMMAND Python3::Interpreter scripts/layers.py src ${PROJECT_BINARY_DIR}/targets.tsv
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit-tests ${unit_sources})
target_link_libraries(unit-tests PRIVATE reckon_library reckon_net GTest::gtest_main)
reckon_compile_as_one(unit-tests)
add_dependencies(unit-tests reckon-worker)
gtest_discover_tests(unit-tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST)

file(GLOB_RECURSE math_sources CONFIGURE_DEPENDS math/*.cpp)
add_executable(math-tests ${math_sources})
target_include_directories(math-tests PRIVATE math)
target_link_libraries(math-tests PRIVATE reckon_worker GTest::gtest_main)
reckon_compile_as_one(math-tests)
gtest_discover_tests(math-tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST)

# The tests build it against an installed copy. Here it gets the warnings and the linter.
add_library(example OBJECT ../examples/loan.cpp)
target_link_libraries(example PRIVATE reckon_library)

add_executable(client-document system/client_document.cpp)
target_link_libraries(client-document PRIVATE reckon_auth)

add_executable(wolfram-symbols system/wolfram_symbols.cpp)
target_link_libraries(wolfram-symbols PRIVATE reckon_wolfram)

add_executable(conformance-fixture system/fixture.cpp)
target_link_libraries(conformance-fixture PRIVATE reckon_mcp)
