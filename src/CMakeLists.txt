# Each folder is a target that links only folders listed before it, and the test `layers` holds its #includes to that.
# reckon_library(NAME FOLDER LIBRARY...) takes the sources of one folder, without its subfolders.
function(reckon_library name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(reckon_${name} STATIC ${sources})
  target_include_directories(reckon_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
                                                   $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(reckon_${name} PUBLIC ${ARGN})
  reckon_compile_as_one(reckon_${name})
endfunction()

reckon_library(base base Boost::json fmt::fmt Threads::Threads)
file(GLOB_RECURSE texts RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.py *.wl *.words *.html)
reckon_embed(reckon_base ${texts} ../packaging/reckon.apparmor)
reckon_library(proc platform/proc reckon_base)
reckon_library(warden platform/warden reckon_proc PkgConfig::seccomp)
reckon_library(platform platform reckon_proc reckon_warden PkgConfig::seccomp)
reckon_library(wire wire reckon_base)

add_subdirectory(math)
reckon_library(worker worker reckon_areas reckon_programs reckon_doubles reckon_wire)
add_executable(reckon-worker worker/main.cpp)
# The loader asks each library in turn for each of 11,000 symbols, so those that define the most come first.
target_link_libraries(reckon-worker PRIVATE -Wl,--push-state,--no-as-needed ${FLINT_LIBRARY} ${FLINT_LIBRARIES} ${NTL_LIBRARY} gmp stdc++ c m
                      -Wl,--pop-state reckon_worker)

add_subdirectory(server)
reckon_library(editing cli/editing reckon_base tomlplusplus::tomlplusplus)
reckon_library(cli cli reckon_auth reckon_editing reckon_tools late_edit)
add_executable(reckon cli/main.cpp)
target_link_libraries(reckon PRIVATE reckon_cli CLI11::CLI11)
target_compile_definitions(reckon PRIVATE RECKON_VERSION="${PROJECT_VERSION}")

add_custom_target(product DEPENDS reckon reckon-worker reckon_library)  # All that is installed.
