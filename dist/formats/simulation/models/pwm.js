"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.pwmModel = pwmModel;
const NS_PER_MS = 1e6;
function pwmModel({ names, lines }) {
    const channels = new Map();
    function signalOf(number, isInverted, quantity) {
        if (quantity === 'period')
            return { read: () => (channels.get(number)?.period ?? 0) / NS_PER_MS };
        if (quantity !== 'duty')
            return undefined;
        return {
            read() {
                const channel = channels.get(number);
                if (!channel?.period)
                    return 0;
                const { period, pulse } = channel;
                return (channel.isInverted === isInverted ? pulse : period - pulse) / period;
            },
        };
    }
    return {
        hear({ args: [number, period, pulse, isInverted] }) {
            channels.set(number, { period, pulse, isInverted: isInverted === 1 });
            return undefined;
        },
        traced: () => [...channels.keys()].map((number) => {
            const line = lines.find((each) => each.number === number);
            const duty = signalOf(number, line?.isInverted ?? false, 'duty')?.read?.() ?? 0;
            return [`${line?.names[0] ?? `${names[0]}.${number}`}.duty`, duty];
        }),
        restart() {
            for (const channel of channels.values())
                channel.period = 0;
        },
        signals: [
            ...lines.map((line) => ({
                names: line.names,
                find: (rest) => signalOf(line.number, line.isInverted, rest),
            })),
            {
                names,
                find(rest) {
                    const [, number, quantity] = /^(\d+)\.(\w+)$/.exec(rest) ?? [];
                    return signalOf(Number(number), false, quantity);
                },
            },
        ],
    };
}
