"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.listStations = listStations;
const failure_1 = require("../../system/failure");
const budget_1 = require("../../tool/budget");
const booking_record_1 = require("../booking-record");
const capabilities_1 = require("../capabilities");
const config_1 = require("../config");
const lease_1 = require("../lease");
const booking_1 = require("./booking");
const queue_1 = require("./queue");
const MOST_SHOWN = 150;
const PLACES_SHOWN = 8;
function heldBy(station, { owner, id }) {
    if (owner)
        return 'run';
    return (0, lease_1.isBusy)(station, id) ? 'call' : undefined;
}
async function listStations({ offset }, context) {
    const { stations, problems } = (0, config_1.readStations)(context);
    if (problems[0] && stations.length === 0)
        throw problems[0];
    const leaseOf = (station) => {
        try {
            return (0, lease_1.currentLease)(station);
        }
        catch (error) {
            problems.push((0, failure_1.toFailure)(error));
            return undefined;
        }
    };
    const placesOf = async (station) => {
        try {
            await (0, booking_1.sweepBooking)(station);
            const places = await (0, capabilities_1.poolOf)(station)?.places();
            return places
                ?.sort((a, b) => Number(a.holder !== null) - Number(b.holder !== null))
                .slice(0, PLACES_SHOWN);
        }
        catch (error) {
            const { code, message } = (0, failure_1.toFailure)(error);
            problems.push(new failure_1.Failure(code, `Station ${station.name}: ${message}`));
            return undefined;
        }
    };
    const shown = stations.slice(offset, offset + MOST_SHOWN);
    const placesOfEach = await Promise.all(shown.map(placesOf));
    const rows = shown.map((station, index) => {
        const [lease, places] = [leaseOf(station), placesOfEach[index]];
        return {
            name: station.name,
            description: station.description,
            driver: station.driver,
            source: station.source,
            board: station.board ?? null,
            capabilities: (0, capabilities_1.capabilitiesOf)(station),
            locked_by: lease?.session_id ?? places?.[0]?.holder ?? null,
            caller: lease?.caller,
            expires_at: lease?.expires_at ?? null,
            held_by: lease && heldBy(station, lease),
            waiting: (0, queue_1.waitingFor)(station),
            place: lease && (0, booking_record_1.currentHold)(station)?.place,
            places,
        };
    });
    const messages = problems.map(({ message }) => message);
    const { page, ...position } = (0, budget_1.pageOf)(rows, offset, stations.length, messages.length > 0 ? 0.75 : 1);
    return {
        stations: page,
        ...position,
        problems: messages.length > 0 ? (0, budget_1.fitInAnswer)(messages, 0.25) : undefined,
    };
}
