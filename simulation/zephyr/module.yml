name: bringup_simulation
build:
  cmake: .
  kconfig: Kconfig
