target_sources(ftgc_cli PRIVATE suite.cc)

foreach(variant IN LISTS FTGC_VARIANTS)
  add_executable(ftgc_policies_${variant}
    worker.cc checks/batch.cc checks/churn.cc checks/graph.cc checks/memory.cc checks/order.cc
    checks/random.cc checks/shapes.cc checks/verdict.cc checks/vertex.cc)
  target_link_libraries(ftgc_policies_${variant} PRIVATE ftgc_cli ftgc::${variant})
  ftgc_worker(ftgc_policies_${variant} policies-${variant})
endforeach()
