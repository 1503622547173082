foreach(example pagerank bfs walk)
  add_executable(my-${example} ${example}.cpp)
  target_link_libraries(my-${example} PRIVATE sixhop::sixhop)
endforeach()
