include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS reckon reckon-worker)
install(DIRECTORY include/reckon TYPE INCLUDE)
install(FILES packaging/reckon.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/reckon.service DESTINATION lib/systemd/user)
# Not into /etc/apparmor.d, where the parser of Debian 12 would refuse it.
install(FILES packaging/reckon.apparmor DESTINATION ${CMAKE_INSTALL_DATADIR}/reckon)
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
# The worker holds these libraries, whose licences ask that their notices go with each copy.
foreach(library arpack2 blas dsdp giac glpk gsl lapack mpfi pari png utf8proc)
  install(FILES /usr/share/doc/lib${library}-dev/copyright TYPE DOC RENAME copyright.${library} OPTIONAL)
endforeach()

# Only reckon::reckon is public. The others are the archives that it is made of.
set_property(TARGET reckon_library PROPERTY EXPORT_NAME reckon)
install(TARGETS reckon_library reckon_builtin_tools reckon_builtin_engine reckon_cells reckon_doubles reckon_mcp reckon_platform
                reckon_warden reckon_proc reckon_storage reckon_wire reckon_base
        EXPORT reckonTargets ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/reckon INCLUDES DESTINATION include)
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/reckon)
file(RELATIVE_PATH to_programs ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/reckon ${CMAKE_INSTALL_FULL_BINDIR})
install(EXPORT reckonTargets NAMESPACE reckon:: DESTINATION ${package_directory})
configure_package_config_file(cmake/reckonConfig.cmake.in reckonConfig.cmake INSTALL_DESTINATION ${package_directory})
write_basic_package_version_file(reckonConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/reckonConfig.cmake ${PROJECT_BINARY_DIR}/reckonConfigVersion.cmake
        DESTINATION ${package_directory})
