# For find_package(sixhop). It gives the target sixhop::sixhop.
enable_language(C)  # to find MPI and HDF5
include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/sixhopTargets.cmake")
