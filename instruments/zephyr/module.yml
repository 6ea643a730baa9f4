name: bringup_instruments
build:
  cmake: .
  kconfig: Kconfig
