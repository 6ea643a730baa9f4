"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Replay = exports.replaySetting = exports.invalidUpdate = void 0;
const document_1 = require("../formats/json/document");
const failure_1 = require("../system/failure");
const records_1 = require("../system/records");
const fields_1 = require("./fields");
const gatekeeper_1 = require("./gatekeeper");
const journal_1 = require("./journal");
const record_folder_1 = require("./record-folder");
const workflow_1 = require("./workflow");
const REFUSALS = ['NOT_FOUND', 'INVALID_TRANSITION', 'GATE_CLOSED', 'INVALID_UPDATE'];
const invalidUpdate = (reason) => new failure_1.Failure('INVALID_UPDATE', `The update ${reason}. Send it again with a tool.`);
exports.invalidUpdate = invalidUpdate;
const replaySetting = (workflow, project, root, gates) => ({
    workflow,
    folder: new record_folder_1.RecordFolder(root, workflow),
    gates,
    journal: new journal_1.Journal(project, root),
});
exports.replaySetting = replaySetting;
class Replay {
    setting;
    id;
    stored;
    applied = [];
    rejected = [];
    latest = 0;
    workflow;
    constructor(setting, id, stored) {
        this.setting = setting;
        this.id = id;
        this.stored = stored;
        this.workflow = setting.workflow;
    }
    play(queued) {
        const before = this.stored?.document.value;
        const taken = (0, workflow_1.appliedKeys)(before);
        const undone = (before ? this.setting.journal.racingWithHook(this.workflow, this.id, before) : []).filter(({ key }) => !taken.has(key));
        const waiting = queued.slice(queued.findLastIndex(({ key }) => taken.has(key)) + 1);
        for (const entry of [...undone, ...waiting]) {
            if (taken.has(entry.key))
                continue;
            try {
                this.take(entry);
                taken.add(entry.key);
            }
            catch (failure) {
                if (!(failure instanceof failure_1.Failure && REFUSALS.includes(failure.code)))
                    throw failure;
                this.rejected.push({ entry, failure });
            }
        }
        if (this.stored && this.applied.length > 0)
            this.stamp(this.stored.document.value);
        return this;
    }
    stamp(record) {
        const time = Math.max(this.latest, (0, fields_1.timeIn)(record, 'updated_at') ?? 0);
        (0, fields_1.setTime)(record, 'updated_at', time);
        record.updatedAt = new Date(time).toISOString();
        if ((0, fields_1.objectsIn)(record.applied_updates)[0]?.action === 'start')
            Object.assign(record, { createdAt: record.created_at }, this.workflow.pluginSpellings(record));
    }
    openRecord() {
        if (!this.stored)
            throw new failure_1.Failure('NOT_FOUND', `There is no ${this.workflow.noun} ${(0, fields_1.quoteValue)(this.id)}.`);
        if (this.stored.archived)
            throw (0, workflow_1.refuseMove)(`The ${this.workflow.noun} is archived in ${this.stored.file}.`, []);
        return this.stored.document.value;
    }
    take(entry) {
        const { key, fields } = entry;
        const time = (0, fields_1.timeOf)(fields.timestamp);
        if (time === undefined)
            throw (0, exports.invalidUpdate)('has no timestamp');
        const update = { fields, time, confirmed: fields.format === records_1.FORMAT && (0, fields_1.isGiven)(fields.from_phase) };
        const starts = fields.action === 'start';
        const record = starts ? this.start(update) : this.openRecord();
        const from = this.workflow.position(record).phase;
        if (!starts)
            this.move(record, update, from);
        const { timestamp, action, phase, status, notes } = fields;
        (0, fields_1.append)(record, 'applied_updates', { id: key, timestamp, from_phase: from, action, phase, status, notes });
        this.applied.push(entry);
        this.latest = Math.max(this.latest, time);
    }
    start(update) {
        const { id } = this;
        const { folder } = this.setting;
        if (!(0, record_folder_1.isFileName)(id))
            throw (0, exports.invalidUpdate)(`has the id ${(0, fields_1.quoteValue)(id)}, which cannot name a file`);
        if (this.stored || folder.read(folder.fileFor(id)))
            throw (0, exports.invalidUpdate)(`starts ${(0, fields_1.quoteValue)(id)}, which exists`);
        const document = (0, document_1.newDocument)({
            ...this.workflow.create(id, update),
            ...(0, workflow_1.subjectIn)(update.fields),
        });
        this.stored = { id, file: folder.fileFor(id), document, archived: false };
        return document.value;
    }
    move(record, update, from) {
        const { fields } = update;
        const finished = this.workflow.check(record, update);
        const madeIn = (0, fields_1.textOf)(fields.from_phase) ?? from;
        if ((finished.length > 0 || fields.action === 'fail_phase') && (0, fields_1.phaseKey)(madeIn) !== (0, fields_1.phaseKey)(from)) {
            throw new failure_1.Failure('INVALID_TRANSITION', `The update was made in ${madeIn}, but the ${this.workflow.noun} is now in ${from}. Send it again if it still holds.`);
        }
        for (const phase of finished)
            this.requireEvidence(record, update, phase);
        this.workflow.apply(record, update, this.setting.gates);
    }
    requireEvidence(record, { fields, confirmed }, phase) {
        const demands = this.setting.gates(phase, (0, workflow_1.subjectIn)(record));
        if (demands.length === 0)
            return;
        const carried = confirmed ? [fields, this.workflow.position(record).fields].flatMap(workflow_1.evidenceIn) : [];
        const unmet = demands.find((demand) => !carried.some((job) => (0, gatekeeper_1.suits)(job, demand)));
        if (unmet)
            throw new failure_1.Failure('GATE_CLOSED', `Leaving ${phase} needs a ${unmet} job as evidence, and this update was queued with none checked. Send it through bringup with evidence.`);
    }
}
exports.Replay = Replay;
