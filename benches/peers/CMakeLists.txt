cmake_minimum_required(VERSION 3.10)
project(peers)
set(CMAKE_BUILD_TYPE Release)
add_subdirectory(${KENLM} kenlm)

add_executable(kenlm-peer kenlm.cc)
target_compile_features(kenlm-peer PRIVATE cxx_std_17)
target_include_directories(kenlm-peer SYSTEM PRIVATE ${KENLM})
target_link_libraries(kenlm-peer kenlm)
