reckon_library(doubles doubles reckon_base)
reckon_library(table table reckon_base ${CSV_LIBRARY} ${UTF8PROC_LIBRARY})
reckon_library(graph graph reckon_table)
reckon_library(term term reckon_base PkgConfig::gmp ${FLINT_LIBRARIES})
target_include_directories(reckon_term SYSTEM PUBLIC ${ARB_INCLUDE_DIR} ${CALCIUM_INCLUDE_DIR})
reckon_library(syntax syntax reckon_term)
reckon_library(arith arith reckon_term reckon_platform ${PARI_LIBRARY})
target_link_libraries(reckon_arith PUBLIC ${CMAKE_DL_LIBS})
set_source_files_properties(arith/z3.cpp PROPERTIES COMPILE_DEFINITIONS RECKON_Z3_FILE="${Z3_LOADED_FILE}")
target_include_directories(reckon_arith SYSTEM PRIVATE ${Z3_INCLUDE_DIR})
reckon_library(kernel kernel reckon_arith)
reckon_library(evidence evidence reckon_kernel)
reckon_library(oracles oracles reckon_evidence reckon_graph ${IGRAPH_LIBRARIES} ${GIAC_LIBRARY} ${DSDP_LIBRARIES})
target_include_directories(reckon_oracles SYSTEM PRIVATE ${igraph_INCLUDE_DIRS})
set_source_files_properties(oracles/giac_native.cpp PROPERTIES COMPILE_OPTIONS -std=c++17)
reckon_library(methods methods reckon_oracles)
reckon_library(asymptotics asymptotics reckon_methods)
reckon_library(quadrature quadrature reckon_asymptotics)
reckon_library(positivity positivity reckon_oracles)
reckon_library(language language reckon_methods reckon_syntax)
reckon_library(programs programs reckon_language)

add_library(reckon_areas INTERFACE)
# reckon_area(NAME [EARLIER AREA...])
function(reckon_area name)
  list(TRANSFORM ARGN PREPEND reckon_area_)
  reckon_library(area_${name} areas/${name} reckon_language reckon_quadrature ${ARGN})
  target_link_libraries(reckon_areas INTERFACE reckon_area_${name})
endfunction()

reckon_area(numbers)

reckon_area(integers)

reckon_area(linear_algebra)

reckon_area(solving)

reckon_area(algebra integers solving)

reckon_area(claims solving)
target_link_libraries(reckon_area_claims PUBLIC reckon_positivity)

reckon_area(derivatives solving)

reckon_area(limits)

reckon_area(antiderivatives solving)

reckon_area(integrals antiderivatives)

reckon_area(sums solving)

reckon_area(extrema claims)

reckon_area(function_equations antiderivatives sums)

reckon_area(statistics integrals linear_algebra)

reckon_area(graphs)

reckon_area(pictures graphs)
