"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.showsOtherCore = exports.NORDIC_KITS = void 0;
exports.consolePortOf = consolePortOf;
exports.NORDIC_KITS = [
    { number: 'PCA10028', board: 'nrf51dk', serials: /^681\d{6}$/ },
    { number: 'PCA10040', board: 'nrf52dk', serials: /^682\d{6}$/ },
    { number: 'PCA10056', board: 'nrf52840dk', serials: /^683\d{6}$/ },
    { number: 'PCA10090', board: 'nrf9160dk' },
    { number: 'PCA10095', board: 'nrf5340dk' },
    { number: 'PCA10100', board: 'nrf52833dk', serials: /^685\d{6}$/ },
    { number: 'PCA10112', board: 'nrf21540dk' },
    { number: 'PCA10121', board: 'nrf5340_audio_dk' },
    { number: 'PCA10143', board: 'nrf7002dk' },
    { number: 'PCA10153', board: 'nrf9161dk' },
    { number: 'PCA10156', board: 'nrf54l15dk' },
    { number: 'PCA10171', board: 'nrf9151dk' },
];
const CONSOLE_PORTS = [
    { target: /^nrf(5340|7002)dk[/_].*cpuapp/, uart: 'uart0', port: -1 },
    { target: /^nrf54l\w+dk\//, uart: 'uart20', port: 1 },
    { target: /^nrf9160dk[/_]nrf52840/, uart: 'uart0', port: 1 },
];
const ESP32_SECOND_CORE = /\/esp32\w*\/(appcpu|lpcore)|^esp32\w*_(net|appcpu)\//;
const SECOND_CORES = [
    { target: /^(nucleo_h7|stm32h745i).*[/_]m4/, uart: 'usart3' },
    { target: /^stm32h747i.*[/_]m4/, uart: 'usart1' },
    { target: /\/nrf(54h20|9280)\/cpu(rad|ppr|flpr)/, uart: 'uart136' },
    { target: /^(?!nrf(5340|7002|54l\w+)dk).*(\/nrf5(340|4l\w+)\/cpu(net|flpr)|_cpunet\/)/ },
    { target: /\/mcxn\d+\/cpu1/, uart: 'flexcomm4_lpuart4' },
    { target: /\/mimxrt1189\/cm7/, uart: 'lpuart1' },
    { target: /\/mimxrt798s\/(cm33_cpu1|hifi1)/, uart: 'flexcomm0_lpuart0' },
    { target: /55s69[/_]cpu1|54114[/_]m0|\/mimxrt595s\/f1/, uart: 'flexcomm0' },
    { target: /\/r7ka8p1\w+\/cm33/, uart: 'uart8' },
    { target: ESP32_SECOND_CORE, uart: 'uart0' },
    { target: /^cy8ckit_062_/ },
];
const withoutRevision = ({ target = '' }) => target.replace(/@[^/]*/, '');
function consolePortOf(facts) {
    const [target, { console }] = [withoutRevision(facts), facts];
    if (console.kind !== 'uart')
        return undefined;
    const isOn = (uart = '') => console.labels?.includes(uart) === true;
    if (SECOND_CORES.some((row) => row.target.test(target) && !isOn(row.uart)))
        return 'unknown';
    return CONSOLE_PORTS.find((row) => row.target.test(target) && isOn(row.uart))?.port;
}
const OTHER_CORE = {
    openocd: [
        ESP32_SECOND_CORE,
        /\/cy8c6\w+\/m4|^cy8c\w+_m4/,
        /\/cyble_4/,
        /\/fu[57]40\/u[57]4/,
        /\/nrf54l\w+\/cpuflpr/,
        /\/pse84\w+\/m55/,
        /\/r8a77951\/a57/,
        /\/xmc7200\w+\/m7/,
    ],
    pyocd: [/(55s69|mcxn\d+)[/_]cpu1/, /\/r7ka8\w+\/cm33/, /\/cy(8c6|ble_4)\w+$/],
    jlink: [
        /\/stm32h7[45]5xx\/m4|_m4\/stm32h7[45]5/,
        /\/mcxw727c\/cpu1/,
        /\/mimxrt595s\/f1/,
        /\/rp2350\w\/hazard3/,
        /^phyboard_nash\/mimx9352\/a55/,
    ],
};
const showsOtherCore = (server, facts) => OTHER_CORE[server]?.some((pattern) => pattern.test(withoutRevision(facts))) ?? false;
exports.showsOtherCore = showsOtherCore;
