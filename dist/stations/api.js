"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.describePlace = exports.checkHardware = exports.isOwnCode = exports.takeStationForRun = exports.mayBeOwn = exports.currentLease = exports.startKeeperAhead = exports.firmwareAt = exports.examineStation = exports.planOf = exports.describeMiss = exports.findStation = exports.unlistedStationFor = exports.stationsForSimulation = exports.stationsForImage = exports.stationsForBoard = exports.stationsFor = exports.runsPrograms = exports.isSimulated = exports.abilitiesOf = exports.isSameBoard = void 0;
exports.checkStationConfig = checkStationConfig;
const failure_1 = require("../system/failure");
const config_1 = require("./config");
const all_1 = require("./drivers/all");
var board_name_1 = require("./board-name");
Object.defineProperty(exports, "isSameBoard", { enumerable: true, get: function () { return board_name_1.isSameBoard; } });
var capabilities_1 = require("./capabilities");
Object.defineProperty(exports, "abilitiesOf", { enumerable: true, get: function () { return capabilities_1.abilitiesOf; } });
Object.defineProperty(exports, "isSimulated", { enumerable: true, get: function () { return capabilities_1.isSimulated; } });
Object.defineProperty(exports, "runsPrograms", { enumerable: true, get: function () { return capabilities_1.runsPrograms; } });
var choose_1 = require("./choose");
Object.defineProperty(exports, "stationsFor", { enumerable: true, get: function () { return choose_1.stationsFor; } });
Object.defineProperty(exports, "stationsForBoard", { enumerable: true, get: function () { return choose_1.stationsForBoard; } });
Object.defineProperty(exports, "stationsForImage", { enumerable: true, get: function () { return choose_1.stationsForImage; } });
Object.defineProperty(exports, "stationsForSimulation", { enumerable: true, get: function () { return choose_1.stationsForSimulation; } });
Object.defineProperty(exports, "unlistedStationFor", { enumerable: true, get: function () { return choose_1.unlistedStationFor; } });
var config_2 = require("./config");
Object.defineProperty(exports, "findStation", { enumerable: true, get: function () { return config_2.findStation; } });
var goal_1 = require("./debugger/goal");
Object.defineProperty(exports, "describeMiss", { enumerable: true, get: function () { return goal_1.describeMiss; } });
var plan_1 = require("./debugger/plan");
Object.defineProperty(exports, "planOf", { enumerable: true, get: function () { return plan_1.planOf; } });
var examine_1 = require("./examine");
Object.defineProperty(exports, "examineStation", { enumerable: true, get: function () { return examine_1.examineStation; } });
var image_1 = require("./images/image");
Object.defineProperty(exports, "firmwareAt", { enumerable: true, get: function () { return image_1.firmwareAt; } });
var spawn_1 = require("./keeper/spawn");
Object.defineProperty(exports, "startKeeperAhead", { enumerable: true, get: function () { return spawn_1.startKeeperAhead; } });
var lease_1 = require("./lease");
Object.defineProperty(exports, "currentLease", { enumerable: true, get: function () { return lease_1.currentLease; } });
Object.defineProperty(exports, "mayBeOwn", { enumerable: true, get: function () { return lease_1.mayBeOwn; } });
var take_for_run_1 = require("./take-for-run");
Object.defineProperty(exports, "takeStationForRun", { enumerable: true, get: function () { return take_for_run_1.takeStationForRun; } });
var own_code_1 = require("./target/own-code");
Object.defineProperty(exports, "isOwnCode", { enumerable: true, get: function () { return own_code_1.isOwnCode; } });
function checkStationConfig(project) {
    const problems = [];
    const attempt = (read) => {
        try {
            return read(project);
        }
        catch (error) {
            const failure = (0, failure_1.toFailure)(error);
            if (!problems.some(({ message }) => message === failure.message))
                problems.push(failure);
            return undefined;
        }
    };
    const read = attempt(() => (0, config_1.readStations)({ project }));
    attempt(config_1.readLocking);
    attempt(config_1.readAudit);
    return { stations: read?.stations ?? [], problems: [...(read?.problems ?? []), ...problems] };
}
const checkHardware = (project) => all_1.DRIVERS.flatMap(({ checks }) => checks?.(project) ?? []);
exports.checkHardware = checkHardware;
var place_1 = require("./diagnosis/place");
Object.defineProperty(exports, "describePlace", { enumerable: true, get: function () { return place_1.describePlace; } });
