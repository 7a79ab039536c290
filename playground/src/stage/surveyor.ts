import { Cancelled, Engine } from "../engine/engine";
import type { Measurement, Project, Scene } from "../engine/protocol";

interface Job {
  project: Project;
  scene: Scene;
  reframe: boolean;
}

interface Listener {
  framed(subject: string): void;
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

  /** Replaces any survey that isn't finished. */
  ask(project: Project, scene: Scene, reframe: boolean, delay: number) {
    const job = { project, scene, reframe: reframe || !!this.job?.reframe };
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
      if (job.reframe) {
        const subject = await this.engine.ask(job.project, "frame", job.scene);
        if (this.job !== job) return;
        Object.assign(job, { scene: { ...job.scene, subject }, reframe: false });
        this.listener.framed(subject);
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
