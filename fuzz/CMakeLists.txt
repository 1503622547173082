# Only the engine and the readers, as a few large units, since sanitizers make compiling slow.
add_executable(sixhop_fuzz EXCLUDE_FROM_ALL read_graph.cpp ${engine_sources} ${io_sources})
set_target_properties(sixhop_fuzz PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_features(sixhop_fuzz PRIVATE cxx_std_23)
target_compile_options(sixhop_fuzz PRIVATE -O1 -gline-tables-only ${sanitizers})
target_include_directories(sixhop_fuzz PRIVATE ${PROJECT_BINARY_DIR}/include)
get_target_property(libraries sixhop LINK_LIBRARIES)
target_link_libraries(sixhop_fuzz PRIVATE ${libraries} ${sanitizers})
