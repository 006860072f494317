find_package(PkgConfig REQUIRED)
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 REQUIRED COMPONENTS json url)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(SQLite3 REQUIRED)
# The shared SQLite binds all its symbols before the server can start a worker.
find_library(SQLITE_ARCHIVE NAMES libsqlite3.a sqlite3 REQUIRED)
set_property(TARGET SQLite::SQLite3 PROPERTY IMPORTED_LOCATION ${SQLITE_ARCHIVE})
find_package(Threads REQUIRED)
find_package(OpenSSL REQUIRED)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(gmp REQUIRED IMPORTED_TARGET gmpxx)

# The shared LAPACK and BLAS bind all their symbols at a worker's start. Their archives need the Fortran runtime.
find_library(LAPACK_ARCHIVE NAMES liblapack.a lapack PATH_SUFFIXES lapack REQUIRED)
find_library(BLAS_ARCHIVE NAMES libblas.a blas PATH_SUFFIXES blas REQUIRED)
find_library(FORTRAN_LIBRARY NAMES gfortran libgfortran.so.5 REQUIRED)
set(LAPACK_ARCHIVES ${LAPACK_ARCHIVE} ${BLAS_ARCHIVE} ${FORTRAN_LIBRARY})

# The shared igraph would load an XML parser and Unicode tables into every worker. The archive adds only what is used.
pkg_check_modules(igraph REQUIRED igraph)
find_library(IGRAPH_LIBRARY NAMES libigraph.a igraph REQUIRED)
find_library(ARPACK_ARCHIVE NAMES libarpack.a arpack REQUIRED)
set(IGRAPH_LIBRARIES ${IGRAPH_LIBRARY} ${ARPACK_ARCHIVE} ${LAPACK_ARCHIVES})

find_library(DSDP_LIBRARY NAMES libdsdp.a dsdp REQUIRED)
set(DSDP_LIBRARIES ${DSDP_LIBRARY} ${LAPACK_ARCHIVES})

# GLPK is an archive too. Its core refers to a loader of database drivers and to a reader of compressed files, which are
# never called.
find_library(GLPK_LIBRARY NAMES libglpk.a glpk REQUIRED)
find_library(LTDL_LIBRARY NAMES libltdl.a ltdl REQUIRED)
find_library(ZLIB_ARCHIVE NAMES libz.a z REQUIRED)
set(LINEAR_PROGRAM_LIBRARIES ${GLPK_LIBRARY} ${LTDL_LIBRARY} ${ZLIB_ARCHIVE})

# These are small, and as archives they too add nothing to a worker's start.
find_library(CSV_LIBRARY NAMES libcsv.a csv REQUIRED)
find_library(UTF8PROC_LIBRARY NAMES libutf8proc.a utf8proc REQUIRED)

# As a shared library, Giac would take half of a worker's start. So would its own libraries.
find_library(GIAC_ARCHIVE libgiac.a REQUIRED)
find_library(GSL_ARCHIVE NAMES libgsl.a gsl REQUIRED)
find_library(MPFI_ARCHIVE NAMES libmpfi.a mpfi REQUIRED)
find_library(PNG_ARCHIVE NAMES libpng.a png REQUIRED)
find_library(NTL_LIBRARY ntl REQUIRED) # FLINT loads it in any case.
find_library(PARI_ARCHIVE NAMES libpari.a pari REQUIRED)
find_library(MPFR_LIBRARY mpfr REQUIRED)
find_library(FLINT_LIBRARY flint REQUIRED)

# Giac's calls that start and close PARI go to the bridge. See arith/pari_native.h.
# PARI's names stay hidden, since FLINT has a mod64 too and must find its own.
set(PARI_LIBRARY ${PARI_ARCHIVE} -Wl,--wrap=pari_init_opts,--wrap=pari_close,--exclude-libs=libpari.a gmp)
set(GIAC_LIBRARIES ${GIAC_ARCHIVE} -Wl,-T,${CMAKE_CURRENT_LIST_DIR}/late_giac.ld ${NTL_LIBRARY} ${PARI_ARCHIVE}
                   ${GSL_ARCHIVE} ${LAPACK_ARCHIVES} ${MPFI_ARCHIVE} ${PNG_ARCHIVE} ${ZLIB_ARCHIVE} ${MPFR_LIBRARY} gmp)

# Z3, ZeroMQ and libedit are not linked. Each is loaded when it is needed, by the name that it has in every release.
function(reckon_late_library name header library)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${name}_LIBRARY ${library} REQUIRED)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${${name}_LIBRARY} OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "SONAME +([^\n]+)" line "${headers}")
  add_library(late_${library} INTERFACE IMPORTED)
  target_compile_definitions(late_${library} INTERFACE RECKON_${name}_FILE="${CMAKE_MATCH_1}")
  target_include_directories(late_${library} INTERFACE ${${name}_INCLUDE_DIR})
endfunction()
reckon_late_library(Z3 z3.h z3)
reckon_late_library(ZMQ zmq.h zmq)
reckon_late_library(EDIT editline/readline.h edit)

# FLINT 3 holds Arb and Calcium, with all headers under flint/. Before that they are libraries of their own.
find_path(ARB_INCLUDE_DIR acb.h PATH_SUFFIXES flint REQUIRED)
find_path(CALCIUM_INCLUDE_DIR qqbar.h PATH_SUFFIXES flint calcium REQUIRED)
set(FLINT_LIBRARIES ${FLINT_LIBRARY} ${MPFR_LIBRARY})
if(NOT ARB_INCLUDE_DIR MATCHES "/flint/?$")
  find_library(ARB_LIBRARY NAMES flint-arb arb REQUIRED)
  find_library(CALCIUM_LIBRARY calcium REQUIRED)
  list(PREPEND FLINT_LIBRARIES ${CALCIUM_LIBRARY} ${ARB_LIBRARY})
endif()
