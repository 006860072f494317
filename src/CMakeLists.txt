# Each folder is a target that links only folders listed before it, so the linker holds the layering.
function(reckon_library name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(reckon_${name} STATIC ${sources})
  target_include_directories(reckon_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                                   $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(reckon_${name} PUBLIC ${ARGN})
endfunction()

reckon_library(base base Boost::json fmt::fmt Threads::Threads)
file(GLOB_RECURSE texts RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.py *.wl *.words *.html)
reckon_embed(reckon_base ${texts} ../packaging/reckon.apparmor)
reckon_library(crypto crypto reckon_base OpenSSL::Crypto)
reckon_library(config config reckon_base tomlplusplus::tomlplusplus)
reckon_library(process process reckon_base PkgConfig::seccomp)
reckon_library(expr expr reckon_base PkgConfig::gmp)
reckon_library(doubles doubles reckon_base)
reckon_library(graphs graphs reckon_base)
reckon_library(math worker reckon_expr reckon_doubles reckon_graphs reckon_process ${IGRAPH_LIBRARIES}
               ${GIAC_LIBRARY} ${PARI_LIBRARY} ${FLINT_LIBRARIES})
target_include_directories(reckon_math SYSTEM PUBLIC ${ARB_INCLUDE_DIR} ${CALCIUM_INCLUDE_DIR} ${igraph_INCLUDE_DIRS})
# FLINT's clear functions are static, and are template arguments of our wrappers.
target_compile_options(reckon_math PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
set_property(SOURCE worker/bridges/giac_native.cpp PROPERTY COMPILE_OPTIONS -std=c++17)
reckon_library(mcp mcp reckon_base)
reckon_library(builtin engines/builtin reckon_process)
reckon_library(storage storage reckon_base SQLite::SQLite3)
reckon_library(cells cells reckon_storage)
reckon_library(adapters adapters reckon_builtin reckon_cells reckon_doubles reckon_mcp)
reckon_library(library library reckon_adapters)
target_compile_features(reckon_library PUBLIC cxx_std_20)
target_compile_definitions(reckon_library PUBLIC $<BUILD_INTERFACE:RECKON_WORKER_PATH="$<TARGET_FILE:reckon-worker>">)
reckon_library(jupyter engines/jupyter reckon_crypto reckon_process PkgConfig::zmq)
reckon_library(net net reckon_base Boost::url OpenSSL::SSL)
reckon_library(sage engines/sage reckon_config reckon_jupyter reckon_net)
reckon_library(wolfram_text wolfram_text reckon_base)
reckon_library(wolfram engines/wolfram reckon_config reckon_process reckon_wolfram_text)
reckon_library(tools tools reckon_adapters reckon_crypto reckon_sage reckon_wolfram)
reckon_library(auth auth reckon_config reckon_crypto reckon_mcp reckon_net reckon_storage)
reckon_library(editing editing reckon_base tomlplusplus::tomlplusplus)
reckon_library(cli cli reckon_auth reckon_editing reckon_tools PkgConfig::edit)
set_property(SOURCE tools/toolbox.cpp cli/main.cpp library/session_table.cpp
             PROPERTY COMPILE_DEFINITIONS RECKON_VERSION="${PROJECT_VERSION}")

add_executable(reckon-worker worker/main.cpp)
target_link_libraries(reckon-worker PRIVATE reckon_math)

add_executable(reckon cli/main.cpp)
add_dependencies(reckon reckon-worker)
target_link_libraries(reckon PRIVATE reckon_cli CLI11::CLI11)

add_custom_target(product DEPENDS reckon reckon_library)  # All that is installed.
