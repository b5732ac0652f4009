cmake_minimum_required(VERSION 3.25)
project(seeds LANGUAGES CXX)

find_package(evochart 0.1 REQUIRED COMPONENTS app)

add_executable(seeds seeds.cpp)
target_link_libraries(seeds PRIVATE evochart::evolve)
