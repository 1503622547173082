include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sixhop)
install(TARGETS sixhop EXPORT sixhopTargets)
install(TARGETS sixhop_program)
install(DIRECTORY ${layers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/sixhop
        FILES_MATCHING PATTERN *.hpp)
install(EXPORT sixhopTargets NAMESPACE sixhop:: DESTINATION ${package_folder})
write_basic_package_version_file(sixhopConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES deploy/package/sixhopConfig.cmake cmake/dependencies.cmake
              ${PROJECT_BINARY_DIR}/sixhopConfigVersion.cmake DESTINATION ${package_folder})

# A compiler from outside the system brings a newer C++ library than other hosts will have.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.so.6
                OUTPUT_VARIABLE cxx_library OUTPUT_STRIP_TRAILING_WHITESPACE)
file(REAL_PATH "${cxx_library}" cxx_library)
if(EXISTS "${cxx_library}" AND NOT cxx_library MATCHES "^(/usr)?/lib")
  install(FILES ${cxx_library} RENAME libstdc++.so.6 DESTINATION ${CMAKE_INSTALL_LIBDIR}/sixhop)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR}
             OUTPUT_VARIABLE libraries_from_program)
  set_property(TARGET sixhop_program APPEND PROPERTY INSTALL_RPATH
               "$ORIGIN/${libraries_from_program}/sixhop")
endif()

install(PROGRAMS deploy/cluster/sixhop-hosts deploy/cluster/sixhop-scale TYPE BIN)
install(FILES deploy/cluster/job.sbatch DESTINATION ${CMAKE_INSTALL_DATADIR}/sixhop)
install(FILES deploy/package/completion.bash RENAME sixhop
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY docs examples TYPE DOC)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)

# The program writes its own manual page, so that the page lists the options that it has.
add_custom_command(OUTPUT sixhop.1 DEPENDS sixhop_program
                   COMMAND sixhop_program --manual > sixhop.1.draft
                   COMMAND ${CMAKE_COMMAND} -E rename sixhop.1.draft sixhop.1)
add_custom_target(sixhop_manual ALL DEPENDS sixhop.1)
install(FILES ${PROJECT_BINARY_DIR}/sixhop.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The sixhop project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "distributed graph engine for the study of large networks")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS openmpi-bin)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3-matplotlib")
# A program of one's own needs the libraries that sixhop was built with.
file(READ deploy/setup.sh setup)
string(REGEX MATCH "build_packages=\\([^)]*" build_packages "${setup}")
string(REGEX MATCHALL "[a-z0-9-]+-dev" build_packages "${build_packages}")
list(JOIN build_packages ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
include(CPack)
