import { Failure } from '../system/failure';
import { type FailureMessage, frame, fromMessage, onMessages } from '../system/helper-process';
import type { Holder } from '../system/holder';
import { nodeProgram } from '../system/programs';
import type { Project } from '../system/project';
import type { Job } from './job';
import { type LikelyJob, takeSupervisor } from './supervisor-process';

export interface JobAssignment {
  project: Project;
  job: Job;
  runner: string;
  input: unknown;
  timeoutS: number;
}

/** One JSON line each, on the supervisor's stdin. */
export type SupervisorMessage = { likely: LikelyJob } | { enlist: Project } | JobAssignment | 'release';
/** One JSON line each, on its stdout. */
export type SupervisorAnswer = { holder: Holder } | FailureMessage;

/** The server's end of a new supervisor. Closing it before a `release` cancels the job. */
export class SupervisorLink {
  /** Settles when the supervisor is done or dead, with what kept it from storing a result. */
  readonly ended: Promise<Failure | undefined>;
  private readonly child = takeSupervisor();
  private onEnlisted: (holder: Holder) => void = () => {};

  constructor() {
    this.ended = new Promise((resolve) => {
      onMessages<SupervisorAnswer | undefined>(this.child.stdout, (answer) => {
        if (answer && 'holder' in answer) this.onEnlisted(answer.holder);
        else if (answer) resolve(fromMessage(answer));
      });
      this.child.stdout.on('close', () => resolve(undefined));
    });
  }

  /** Has the supervisor place its mark in the project. A job record written before that would read as a dead job. */
  async enlist(project: Project): Promise<Holder> {
    const enlisted = new Promise<Holder>((resolve) => {
      this.onEnlisted = resolve;
    });
    void this.tell({ enlist: project });
    const answer = await Promise.race([enlisted, this.ended]);
    if (answer instanceof Failure) throw answer;
    if (answer) return answer;
    throw new Failure(
      'SUPERVISOR_FAILED',
      this.child.pid === undefined
        ? `${nodeProgram()} could not be started. Put node on PATH.`
        : "The job's supervisor died as it started. Start the job again.",
    );
  }

  tell(message: SupervisorMessage): Promise<unknown> {
    return new Promise((resolve) => this.child.stdin?.write(frame(message), resolve));
  }

  close(): void {
    this.child.stdin?.end();
  }
}
