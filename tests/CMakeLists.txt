pointmill_require(Catch2)
pointmill_require(nlohmann_json)
add_subdirectory(support)
foreach(folder types kernels timing gls254 formats fuzz scheduler jobs prove structure queue simulator c_api cli
               ternary vectors tooling)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
