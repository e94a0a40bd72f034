file(READ page.html page_template)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.html)
configure_file(page_template.h.in generated/page_template.h @ONLY)

add_library(ftgc_lab STATIC
  answers.cc drawing.cc evaluator.cc frames.cc lab.cc layout.cc page.cc parse.cc picture.cc stage.cc
  tokens.cc)
target_include_directories(ftgc_lab PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(ftgc_lab PUBLIC ftgc_cli ftgc::biased)
ftgc_warnings(ftgc_lab)

add_executable(ftgc_lab_worker worker.cc)
target_link_libraries(ftgc_lab_worker PRIVATE ftgc_lab)
ftgc_worker(ftgc_lab_worker lab)

# Scenes are small, so the time to build matters more than speed.
target_compile_options(ftgc_lab PUBLIC $<$<NOT:$<CONFIG:Debug>>:-Og> -Wno-missing-field-initializers)
