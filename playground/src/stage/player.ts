import { announce, Cancelled, type Engine, Stopped } from "../engine/engine";
import type { Camera, DrawRequest, Program, Project, Scene, Status, Vec2 } from "../engine/protocol";
import { defaultSetup } from "../work/setup";
import { Quality } from "./quality";

/** More pixels than this add cost, and little that shows. */
const mostPixels = 2_500_000;
/** After a frame that takes more milliseconds than this, the player rests for as long again. */
const hogging = 1000;

interface Listener {
  /** The program is null if the script has errors, or is empty. */
  loaded(program: Program | null, empty: boolean): void;
  drawn(status: Status, dragged: boolean): void;
  halted(cause: string): void;
  busyChanged(): void;
}

type Input = Pick<DrawRequest, "orbit" | "pan" | "zoom" | "seek" | "afresh" | "signals" | "drag">;
const sum = (a: Vec2, b: Vec2): Vec2 => [a[0] + b[0], a[1] + b[1]];
const noInput = (): Input => ({ orbit: [0, 0], pan: [0, 0], zoom: 0, seek: null, afresh: false, signals: [], drag: null });

/** The player asks its engine for one picture at a time, and holds all that a new engine needs to carry on. */
export class Player {
  scene: Scene = { setup: defaultSetup, subject: "" };
  camera: Camera | null = null;
  /** This is the last project that had no errors, which is the one that plays. */
  good: Project | undefined;
  tick = 0;
  paused = false;
  /** This is set while the effect waits, unseen, for the camera to be fitted to it. */
  held = false;
  busy = false;
  /** This names the one part that is shown, or is empty. */
  solo = "";

  private project: Project = { source: "", assets: [] };
  private input = noInput();
  private readonly quality = new Quality();
  /** This is set while the engine has yet to be given the project. If restart is set, it needs the scene too. */
  private stale = false;
  private restart = false;
  private loading = false;
  private dirty = false;
  private halted = false;
  private shown: Project | undefined;
  private lastFrame = 0;
  /** Counts the works that have been opened, to drop answers about an earlier one. */
  private epoch = 0;
  private hurry = () => {};

  constructor(
    readonly engine: Engine,
    private readonly view: HTMLElement,
    private readonly listener: Listener,
  ) {
    new ResizeObserver(() => this.redraw()).observe(view);
  }

  open(project: Project, scene: Scene) {
    Object.assign(this, { scene, camera: null, good: undefined, tick: 0, solo: "", input: noInput(), epoch: this.epoch + 1 });
    this.edit(project);
  }

  edit({ source, assets }: Project) {
    this.project = { source, assets };
    if (this.loading) this.engine.overtake();
    this.refresh();
  }

  /** This is set while the engine has yet to answer about the latest edit. */
  get outdated() {
    return this.stale || this.loading;
  }

  /** Plays the project and the scene as they now are, from the start up to the present tick. */
  replay() {
    this.restart = true;
    this.refresh();
  }

  private refresh() {
    this.stale = true;
    this.halted = false;
    this.redraw();
  }

  seek(tick: number) {
    this.input.seek = this.tick = tick;
    this.redraw();
  }

  /** Goes to a tick of a new run, which has the present setup from its start. */
  rerun(tick: number) {
    this.input.afresh = true;
    this.seek(tick);
  }

  signal(name: string) {
    this.input.signals.push(name);
    this.redraw();
  }

  move({ orbit = [0, 0], pan = [0, 0], zoom = 0 }: Partial<Pick<Input, "orbit" | "pan" | "zoom">>) {
    const { input } = this;
    Object.assign(input, { orbit: sum(input.orbit, orbit), pan: sum(input.pan, pan), zoom: input.zoom + zoom });
    this.redraw();
  }

  drag(point: Vec2) {
    this.input.drag = point;
    this.redraw();
  }

  redraw() {
    this.dirty = true;
    this.hurry();
    if (!this.busy) void this.run();
  }

  private async run() {
    this.busy = true;
    this.listener.busyChanged();
    this.lastFrame = performance.now();
    await Promise.resolve(); // Waiting lets the caller finish its other changes first.
    let sharp = true;
    while (!this.halted && (this.stale || (this.good && (this.dirty || (!this.held && (!this.paused || !sharp)))))) {
      const { epoch } = this;
      const frame = new Promise(requestAnimationFrame);
      try {
        if (this.stale) await this.load();
        if (!this.good || epoch !== this.epoch) continue;
        const quality = this.dirty || !this.paused ? this.quality.value : 1;
        const status = await this.draw(quality);
        sharp = quality === 1;
        this.dirty ||= status.behind || status.lost;
        if (this.stale || status.behind) continue;
        const took = performance.now() - this.lastFrame;
        // If a picture stays still for a moment, it is drawn again at full resolution.
        if (status.lost || (this.paused && !sharp && !this.dirty)) await this.rest(300);
        // A slow frame is followed by a rest, because the rest of the web page needs the GPU too.
        else if (took > hogging && !this.paused && !this.dirty && !this.held) await this.rest(took);
        else await frame;
      } catch (error) {
        // Whichever call was cut short, the new engine has to be given the project and the scene again.
        this.restart = true;
        if (error instanceof Cancelled || epoch !== this.epoch || (error instanceof Stopped && this.stale)) this.stale = true;
        else this.halt(announce(error));
      }
    }
    this.busy = false;
    this.listener.busyChanged();
  }

  private rest(milliseconds: number) {
    return new Promise<void>((resolve) => {
      this.hurry = resolve;
      setTimeout(resolve, milliseconds);
    });
  }

  private halt(cause: string) {
    this.halted = true;
    this.listener.halted(cause);
  }

  private async load() {
    const { project, epoch, restart } = this;
    const play = (project: Project) =>
      this.engine.ask(project, "play", { ...this.scene, tick: this.tick, exact: this.paused, solo: this.solo });
    this.stale = this.restart = false;
    this.loading = true;
    try {
      const { program, empty } = await play(project);
      if (epoch !== this.epoch) return;
      if (program) this.good = project;
      else if (empty) this.good = undefined;
      else if (this.good && restart) await play(this.good);
      this.loading = false;
      this.listener.loaded(program, empty);
    } finally {
      this.loading = false;
    }
  }

  private async draw(quality: number) {
    const { view, input, epoch, camera, paused, held } = this;
    const [width, height] = [Math.max(view.clientWidth, 1), Math.max(view.clientHeight, 1)];
    const density = Math.min(devicePixelRatio, Math.sqrt(mostPixels / (width * height)));
    const size = { width: Math.round(width * density), height: Math.round(height * density) };
    const [project, began] = [this.good ?? this.project, performance.now()];
    const request = { ...input, ...size, quality, camera, paused, setup: this.scene.setup, milliseconds: began - this.lastFrame };
    Object.assign(this, { input: noInput(), dirty: false, lastFrame: began });

    const status = await this.engine.ask(project, "draw", request);
    if (epoch !== this.epoch) return status;
    if (this.camera === camera) this.camera = status.camera;
    if (this.input.seek === null && !status.behind) this.tick = status.tick;
    if (!status.behind && !status.lost) {
      if (quality === this.quality.value) this.quality.record(performance.now() - began - status.simulated);
      if (project !== this.shown && !held) {
        performance.mark("shown");
        this.shown = project;
      }
    }
    this.listener.drawn(status, input.drag !== null);
    return status;
  }
}
