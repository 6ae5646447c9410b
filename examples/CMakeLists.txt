add_executable(commit_blob commit_blob.cpp)
target_link_libraries(commit_blob PRIVATE pointmill::pointmill pointmill_settings)
