import { Cancelled, Engine } from "../engine/engine";
import type { Measurement, Project, Scene } from "../engine/protocol";

/** These say how freely the subject may change, from least to most. A held one changes only if the effect needs other props. */
const framings = ["none", "hold", "if needed"] as const;
export type Framing = (typeof framings)[number];

interface Job {
  project: Project;
  scene: Scene;
  framing: Framing;
}

interface Listener {
  framed(subject: string, suits: boolean, held: boolean): void;
  measured(measurement: Measurement): void;
  failed(error: unknown): void;
  idle(): void;
}

/** The surveyor runs an effect ahead, to frame it and to plot it. That is slow, so it has its own worker. */
export class Surveyor {
  readonly engine = new Engine();
  private job: Job | undefined;
  private waiting = 0;

  constructor(private readonly listener: Listener) {}

  get busy() {
    return this.job !== undefined;
  }

  get framing() {
    return !!this.job && this.job.framing !== "none";
  }

  /** Replaces any survey that isn't finished. */
  ask(project: Project, scene: Scene, framing: Framing, delay: number) {
    const owed = this.job?.framing ?? "none";
    const job = { project, scene, framing: framings.indexOf(owed) > framings.indexOf(framing) ? owed : framing };
    this.cancel();
    this.job = job;
    this.waiting = window.setTimeout(() => void this.run(job), delay);
  }

  cancel() {
    this.job = undefined;
    clearTimeout(this.waiting);
    this.engine.overtake();
  }

  private async run(job: Job) {
    try {
      if (job.framing !== "none") {
        const hold = job.framing === "hold";
        const { subject, suits } = await this.engine.ask(job.project, "frame", { ...job.scene, hold });
        if (this.job !== job) return;
        Object.assign(job, { scene: { ...job.scene, subject }, framing: "none" });
        this.listener.framed(subject, suits, hold);
      }
      const measurement = await this.engine.ask(job.project, "measure", job.scene);
      if (this.job === job) this.listener.measured(measurement);
    } catch (error) {
      if (this.job === job && !(error instanceof Cancelled)) this.listener.failed(error);
    }
    if (this.job !== job) return;
    this.job = undefined;
    this.listener.idle();
  }
}
