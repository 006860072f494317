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
# The worker holds DSDP, whose licence asks that its notice go with each copy.
install(FILES /usr/share/doc/libdsdp-dev/copyright TYPE DOC RENAME copyright.dsdp OPTIONAL)
# So does that of utf8proc.
install(FILES /usr/share/doc/libutf8proc-dev/copyright TYPE DOC RENAME copyright.utf8proc OPTIONAL)
# So does that of GLPK.
install(FILES /usr/share/doc/libglpk-dev/copyright TYPE DOC RENAME copyright.glpk OPTIONAL)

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
