cmake_minimum_required(VERSION 3.20.0)
find_package(Zephyr REQUIRED HINTS $ENV{ZEPHYR_BASE})
project(logger)

target_sources(app PRIVATE src/button.c src/link.c src/main.c src/measure.c)
