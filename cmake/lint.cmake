# Most of clang-tidy's time goes on library headers. So deploy/lint takes each folder as one unit,
# and this target, which is never built, gives those units their compile commands.
file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/lint)
set(units)
foreach(folder IN LISTS layers ITEMS fuzz tests)
  file(GLOB_RECURSE sources RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*.cpp)
  list(TRANSFORM sources REPLACE "(.+)"
       "#include \"sixhop/\\1\"  // NOLINT(bugprone-suspicious-include)\n")
  file(WRITE ${PROJECT_BINARY_DIR}/lint/${folder}.cpp ${sources})
  list(APPEND units ${PROJECT_BINARY_DIR}/lint/${folder}.cpp)
endforeach()

add_library(sixhop_lint OBJECT EXCLUDE_FROM_ALL ${units})
get_target_property(libraries sixhop LINK_LIBRARIES)
target_link_libraries(sixhop_lint PRIVATE sixhop ${libraries})
target_compile_definitions(sixhop_lint PRIVATE SIXHOP_VERSION="")
