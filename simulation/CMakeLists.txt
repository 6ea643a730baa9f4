# Stand-in drivers for the nodes of a real board's devicetree, on native_sim.
# SIMULATED_BOARD_DIR holds the header that says which node is of which kind.

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  ${SIMULATED_BOARD_DIR}/zephyr.dts.pre ${SIMULATED_DEFCONFIGS}
)

# As on ARM, RISC-V and Xtensa.
zephyr_compile_options(-funsigned-char)

zephyr_library()
zephyr_library_include_directories(host ${SIMULATED_BOARD_DIR})
zephyr_library_sources(src/parts.c src/polling.c src/reset.c src/timer.c)
target_sources(native_simulator INTERFACE
  ${CMAKE_CURRENT_LIST_DIR}/host/clock.c
  ${CMAKE_CURRENT_LIST_DIR}/host/console.c
  ${CMAKE_CURRENT_LIST_DIR}/host/wire.c
)
zephyr_link_libraries(-Wl,--wrap=arch_cpu_idle,--wrap=z_impl_k_yield,--wrap=z_impl_k_uptime_ticks)

function(stand_in kind subsystem)
  string(TOUPPER ${kind} symbol)
  if(CONFIG_SIMULATED_${symbol} AND CONFIG_${subsystem})
    zephyr_library_sources(src/${kind}.c)
  endif()
endfunction()

stand_in(adc ADC)
stand_in(bluetooth BT_HCI)
stand_in(counter COUNTER)
stand_in(display DISPLAY)
stand_in(eeprom EEPROM)
stand_in(entropy ENTROPY_GENERATOR)
stand_in(flash FLASH)
stand_in(gpio GPIO)
stand_in(i2c I2C)
stand_in(pwm PWM)
stand_in(rtc RTC)
stand_in(sensor SENSOR)
stand_in(spi SPI)
stand_in(uart SERIAL)
stand_in(watchdog WATCHDOG)

get_property(libraries GLOBAL PROPERTY ZEPHYR_LIBS)
list(FILTER libraries INCLUDE REGEX "^drivers__")
set_target_properties(${libraries} PROPERTIES ALLOW_EMPTY TRUE)

# Kconfig cannot turn off native_sim's timer, and the sensors keep their options since apps test
# them. So those drivers lose their sources. The ones that only scale an ADC's reading stay.
list(FILTER libraries INCLUDE REGEX "^drivers__(timer$|sensor__)")
list(FILTER libraries EXCLUDE REGEX "__(voltage_divider|current_amp|current_shunt)$")
foreach(library ${libraries})
  get_property(sources TARGET ${library} PROPERTY SOURCES)
  list(FILTER sources INCLUDE REGEX "sys_clock_init")
  set_target_properties(${library} PROPERTIES SOURCES "${sources}")
endforeach()
