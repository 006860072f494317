reckon_library(doubles doubles reckon_base)
reckon_library(graph graph reckon_base)
reckon_library(areas term reckon_graph reckon_platform PkgConfig::gmp ${IGRAPH_LIBRARIES} ${GIAC_LIBRARY} ${PARI_LIBRARY}
               ${FLINT_LIBRARIES})
file(GLOB_RECURSE rest CONFIGURE_DEPENDS syntax/*.cpp arith/*.c* evidence/*.cpp oracles/*.cpp methods/*.cpp language/*.cpp
     areas/*.cpp)
target_sources(reckon_areas PRIVATE ${rest})
target_include_directories(reckon_areas SYSTEM PUBLIC ${ARB_INCLUDE_DIR} ${CALCIUM_INCLUDE_DIR} ${igraph_INCLUDE_DIRS})
# FLINT's clear functions are static, and are template arguments of our wrappers.
target_compile_options(reckon_areas PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
set_property(SOURCE oracles/giac_native.cpp PROPERTY COMPILE_OPTIONS -std=c++17)
