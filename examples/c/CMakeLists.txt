cmake_minimum_required(VERSION 3.25)
project(check_file LANGUAGES C)

find_package(pointmill 0.1 REQUIRED)
add_executable(check_file check_file.c)
target_link_libraries(check_file PRIVATE pointmill::pointmill)
