import { type Engine, explain } from "../engine/engine";
import type { Measurement, Program, Project, Scene, Setup, Status, Vec2 } from "../engine/protocol";
import { box, button, part, setText } from "../ui/dom";
import { Controls } from "./controls";
import { steerCamera, steerTarget } from "./gestures";
import { Player } from "./player";
import { Surveyor } from "./surveyor";
import { Timeline } from "./timeline";

/** This is how long the stage stays empty before a finished effect plays again, in milliseconds. */
const restBetween = 400;
/** Edits must pause for this many milliseconds before the effect is framed and plotted again. */
const surveyDelay = 350;
/** An effect waits this many milliseconds to be framed. After that it is shown through a camera that may not suit it. */
const framingWait = 2500;

/** The stage is the picture and all that controls it. */
export class Stage {
  measurement: Measurement | undefined;
  readonly canvas = part("canvas", HTMLCanvasElement);
  readonly player: Player;
  /** Resolves once the stage has first had something to show or to say. */
  readonly started: Promise<void>;
  private start = () => {};
  private readonly surveyor = new Surveyor({
    framed: (subject) => this.framed(subject),
    measured: (measurement) => this.plot(measurement),
    failed: (error) => this.unsurveyed(error),
    idle: () => this.showBusy(),
  });
  private readonly timeline = new Timeline((tick) => this.step(tick - this.player.tick));
  private readonly controls = new Controls((change) => this.set(change));
  private readonly placeMarker: (point: Vec2 | undefined) => void;
  private surveyed: Project | undefined;
  private broken = false;
  private fault = "";
  private endedAt = 0;
  private unveiling = 0;

  constructor(
    engine: Engine,
    private readonly onScene: (scene: Scene) => void,
  ) {
    this.player = new Player(engine, this.canvas, {
      loaded: (program) => this.loaded(program),
      drawn: (status, dragged) => this.drawn(status, dragged),
      halted: (cause) => this.halted(cause),
      busyChanged: () => this.showBusy(),
    });
    this.started = new Promise((resolve) => {
      this.start = resolve;
    });
    this.placeMarker = steerTarget(button("target"), this.canvas, this.player);
    steerCamera(this.canvas, this.player);
    const actions = {
      play: () => this.pause(!this.player.paused),
      back: () => this.step(-1),
      forward: () => this.step(1),
      rewind: () => this.player.seek(0),
      fit: () => this.fit(),
    };
    for (const [id, action] of Object.entries(actions)) button(id).onclick = action;
    button("retry").onclick = () => {
      this.player.engine.cancel();
      this.player.replay();
    };
    const keys: Partial<Record<string, () => void>> = {
      " ": actions.play,
      ",": actions.back,
      ".": actions.forward,
      r: actions.rewind,
      f: actions.fit,
    };
    box("theatre").onkeydown = (event) => {
      const action = keys[event.key];
      const taken = event.target instanceof Element && event.target.matches(event.key === " " ? "button, select" : "select, #seed");
      if (!action || taken || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    };
  }

  open(project: Project, { setup, subject }: Scene) {
    this.surveyor.cancel();
    this.surveyed = undefined;
    this.fault = "";
    this.plot(undefined);
    this.timeline.show(0, 0);
    this.controls.showProgram(undefined);
    this.controls.showSetup(setup);
    this.placeMarker(undefined);
    this.say("", "loading");
    this.veil(!subject);
    if (!subject) this.surveyor.engine.start();
    this.player.open(project, { setup, subject });
    this.pause(false);
  }

  edit(project: Project) {
    // The effect has ended, so it restarts. Otherwise the edit would show nothing.
    if (this.endedAt && !this.player.paused) this.player.tick = 0;
    this.player.edit(project);
  }

  pause(paused: boolean) {
    this.player.paused = paused;
    button("play").ariaLabel = button("play").title = paused ? "Play" : "Pause";
    button("play")
      .querySelector("use")
      ?.setAttribute("href", paused ? "#i-play" : "#i-pause");
    this.player.redraw();
    this.showBusy();
  }

  private step(ticks: number) {
    this.player.seek(Math.max(this.player.tick + ticks, 0));
    this.pause(true);
  }

  private fit() {
    this.player.camera = null;
    this.player.redraw();
    this.survey("anew", 0);
  }

  private set(change: Partial<Setup>) {
    const { player } = this;
    player.scene = { ...player.scene, setup: { ...player.scene.setup, ...change } };
    this.controls.showSetup(player.scene.setup);
    this.onScene(player.scene);
    if ("effect" in change) {
      Object.assign(player, { tick: 0, camera: null });
      this.veil(true);
      this.pause(false);
    }
    if ("effect" in change || "seed" in change) player.replay();
    else player.redraw();
    if ("effect" in change || "flat" in change) this.survey("anew", 0);
    else if (!("backdrop" in change)) this.survey("never", surveyDelay);
  }

  private survey(reframe: "never" | "if needed" | "anew", delay: number) {
    const { good, scene } = this.player;
    this.surveyed = good;
    if (good) this.surveyor.ask(good, reframe === "anew" ? { ...scene, subject: "" } : scene, reframe !== "never", delay);
    this.showBusy();
  }

  private loaded(program: Program | null) {
    this.broken = !program;
    if (program) this.controls.showProgram(program);
    if (!this.player.good) this.say("Nothing plays until the script has an animation and no errors.", "empty");
    else if (!this.player.scene.subject && this.player.good !== this.surveyed) this.survey("anew", 0);
  }

  private framed(subject: string) {
    const { player } = this;
    this.fault = "";
    if (this.unveiling && !player.paused) player.tick = 0;
    if (subject !== player.scene.subject || this.unveiling) player.replay();
    player.scene = { ...player.scene, subject };
    this.onScene(player.scene);
    this.veil(false);
  }

  private unsurveyed(error: unknown) {
    this.fault = `The effect wasn't measured. ${explain(error)}`;
    this.plot(undefined);
    this.veil(false);
  }

  private plot(measurement: Measurement | undefined) {
    this.measurement = measurement;
    this.timeline.plot(measurement);
  }

  /** Hides the picture while the effect is being framed. */
  private veil(veiled: boolean) {
    clearTimeout(this.unveiling);
    this.unveiling = veiled ? window.setTimeout(() => this.veil(false), framingWait) : 0;
    this.player.held = veiled;
    this.player.redraw();
  }

  private drawn(status: Status, dragged: boolean) {
    const { player, measurement } = this;
    if (dragged && status.target) this.set({ target: status.target.place });
    if (status.behind) return;
    if (status.lost)
      return this.halted("The browser has taken away the graphics context. The picture returns when it does, and your work is safe.");
    const lastGood = this.broken ? "The script has errors, so its last good version is playing." : "";
    this.say(lastGood || status.warning || this.fault, player.held ? "loading" : "showing");
    this.timeline.show(player.tick, status.live);
    this.placeMarker(status.target?.point);
    // The survey starts only after the first picture, which it would delay on a machine with few cores.
    if (player.good !== this.surveyed) this.survey("if needed", surveyDelay);

    this.endedAt = status.over ? this.endedAt || performance.now() : 0;
    if (player.paused) return;
    if (status.over && performance.now() - this.endedAt > restBetween) player.seek(0);
    else if (!status.over && measurement?.loop && player.tick >= measurement.length) player.seek(measurement.loop);
  }

  private halted(cause: string) {
    this.say(cause, "halted");
    // The bounds and the plot need no picture.
    if (this.player.good !== this.surveyed) this.survey("if needed", surveyDelay);
  }

  private say(text: string, state: "loading" | "showing" | "empty" | "halted") {
    setText(box("notice-text"), text);
    box("notice").hidden = !text;
    if (state !== "loading") this.start();
    if (box("stage").dataset.state !== state) box("stage").dataset.state = state;
  }

  private showBusy() {
    box("stage").ariaBusy = `${this.surveyor.busy || (this.player.busy && this.player.paused)}`;
  }
}
