cmake_minimum_required(VERSION 4.4)
project(sixhop VERSION 0.1.0 LANGUAGES C CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "sixhop needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is "
                      "${CMAKE_CXX_COMPILER_VERSION}. Set CC and CXX, and use a new build folder.")
endif()
# There are no modules, and a file that is scanned for them cannot be part of a unit.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

option(SIXHOP_BUILD_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(SIXHOP_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_CXX_EXTENSIONS OFF)
  find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "")
  endif()
endif()

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/units.cmake)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  # A project that takes sixhop in and names no build type would get it unoptimised.
  add_compile_options(-O3)
endif()
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-missing-field-initializers
                    $<$<BOOL:${SIXHOP_WARNINGS_AS_ERRORS}>:-Werror>)

# Includes read "sixhop/engine/graph.hpp" in the tree, as they do once installed.
set(layers engine algorithms io cli)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/sixhop)
foreach(layer IN LISTS layers ITEMS fuzz tests)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${layer} ${PROJECT_BINARY_DIR}/include/sixhop/${layer}
       SYMBOLIC)
endforeach()

foreach(layer IN LISTS layers)
  file(GLOB_RECURSE ${layer}_sources CONFIGURE_DEPENDS ${layer}/*.cpp)
endforeach()
list(FILTER cli_sources EXCLUDE REGEX "/main\\.cpp$")
# Its matrices are small, and Eigen is slow to compile.
set_source_files_properties(algorithms/spectra/ritz.cpp PROPERTIES COMPILE_OPTIONS -O1)

add_library(sixhop STATIC ${engine_sources} ${algorithms_sources} ${io_sources} ${cli_sources})
add_library(sixhop::sixhop ALIAS sixhop)
compile_in_units(sixhop)
target_include_directories(sixhop PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
                                         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(sixhop PUBLIC cxx_std_23)
# Fused multiply-adds would make the last digits depend on the host. Without traps, loops that
# compare floats can run on vector instructions; no value changes.
target_compile_options(sixhop PUBLIC -ffp-contract=off -fno-trapping-math)
# Debian 12's Abseil includes <ciso646>, which has a #warning that no pragma can silence.
target_compile_options(sixhop PUBLIC -Wno-cpp)
set_source_files_properties(cli/version.cpp PROPERTIES
                            COMPILE_DEFINITIONS SIXHOP_VERSION="${PROJECT_VERSION}")
target_link_libraries(sixhop
  PUBLIC MPI::MPI_CXX fmt::fmt absl::function_ref absl::cleanup Boost::serialization
         nlohmann_json::nlohmann_json
  PRIVATE OpenMP::OpenMP_CXX HDF5::HDF5 absl::flat_hash_map absl::strings absl::time
          BZip2::BZip2 CLI11::CLI11 Eigen3::Eigen PkgConfig::containers PkgConfig::expat
          PkgConfig::graphviz PkgConfig::highway PkgConfig::isal PkgConfig::plplot
          PkgConfig::xxhash)

add_executable(sixhop_program cli/main.cpp)
set_target_properties(sixhop_program PROPERTIES OUTPUT_NAME sixhop)
target_link_libraries(sixhop_program PRIVATE sixhop)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_subdirectory(fuzz)
  endif()
endif()

if(SIXHOP_BUILD_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
  include(cmake/lint.cmake)
endif()
