# Takes the place of the devicetree's preprocessor in a simulated build, and gives what the real
# one gave for the real board. So the firmware is compiled against that very devicetree.

foreach(index RANGE ${CMAKE_ARGC})
  math(EXPR next "${index} + 1")
  if(CMAKE_ARGV${index} STREQUAL "-o")
    configure_file(${FROM}/zephyr.dts.pre ${CMAKE_ARGV${next}} COPYONLY)
  elseif(CMAKE_ARGV${index} STREQUAL "-MF")
    configure_file(${FROM}/zephyr.dts.d ${CMAKE_ARGV${next}} COPYONLY)
  endif()
endforeach()
