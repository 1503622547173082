find_package(GTest REQUIRED CONFIG)
set(SIXHOP_TEST_DATA "${PROJECT_SOURCE_DIR}/../shared/data" CACHE PATH
    "Public graphs and their known figures; tests that need them are skipped without")
# The system's own Python is the one that sees the system's networkx and h5py.
find_program(SIXHOP_PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(sixhop_tests ${test_sources})
target_link_libraries(sixhop_tests PRIVATE sixhop GTest::gmock absl::strings)
target_compile_options(sixhop_tests PRIVATE -O0)
compile_in_units(sixhop_tests)

set(environment
    SIXHOP_SOURCE=${PROJECT_SOURCE_DIR} SIXHOP_BUILD=${PROJECT_BINARY_DIR}
    SIXHOP_TEST_DATA=${SIXHOP_TEST_DATA} SIXHOP_MPIEXEC=${MPIEXEC_EXECUTABLE}
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
    OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_pml=ob1
    OMP_WAIT_POLICY=passive PYTHONDONTWRITEBYTECODE=1)

set(suite_seconds 600)
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
  set(suite_seconds 2400)
endif()

function(add_suite name ranks threads)
  add_test(NAME ${name} COMMAND ${MPIEXEC_EXECUTABLE} -n ${ranks} $<TARGET_FILE:sixhop_tests>
                                --gtest_brief=1 --gtest_color=no)
  set_tests_properties(${name} PROPERTIES TIMEOUT ${suite_seconds} PROCESSORS 2
                       ENVIRONMENT "${environment};OMP_NUM_THREADS=${threads};${ARGN}")
endfunction()

add_suite(1_rank 1 3)
add_suite(2_ranks 2 2 SIXHOP_BASELINE=1)
add_suite(3_ranks 3 1)
add_suite(7_ranks 7 1)

file(GLOB scripts CONFIGURE_DEPENDS end_to_end/test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  string(REPLACE test_ "" name ${name})
  add_test(NAME ${name} COMMAND ${SIXHOP_PYTHON} ${script} -v)
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT "${environment}"
                       PROCESSORS 2 SKIP_RETURN_CODE 77)
endforeach()
# It mostly waits, so under `ctest -j3` it runs beside the others.
set_tests_properties(cluster PROPERTIES PROCESSORS 1)
