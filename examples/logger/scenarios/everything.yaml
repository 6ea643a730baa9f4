board: nrf52840dk/nrf52840
simulate: true
reject: ["<err>"]
steps:
  - set: { adc.0: 3000, bme280.ambient_temp: 21.5 }
  - expect: boot 1
  - match: 'temp=2150 batt=(?<mv>\d+)'
    range: { mv: [2995, 3005] }
  - send_hex: a5 01
    uart: link
  - expect_hex: a5 81 66 08
    uart: link
    within: 10ms

  # A low battery blinks.
  - check: { led0: false }
  - set: { adc.0: 2000 }
  - pulses: led0
    period: [249ms, 251ms]

  # The count of boots outlives a reset, and a silent sensor starves the watchdog.
  - reset: true
  - expect: boot 2
  - set: { bme280.answers: false }
  - expect_reset: true
    within: 2100ms
  - set: { bme280.answers: true, adc.0: 3000 }
  - expect: boot 3, after the watchdog

  # Only a long press clears the count.
  - press: sw0
  - wait: 1h
  - press: sw0
    for: 1500ms
  - expect: factory reset
    not_before: 1s
  - expect_reset: true
  - expect: boot 1
