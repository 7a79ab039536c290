import { type Engine, explain } from "../engine/engine";
import type { Measurement, Program, Project, Scene, Setup, Status } from "../engine/protocol";
import { box, button, el, part, setText } from "../ui/dom";
import { Controls } from "./controls";
import { steerCamera } from "./gestures";
import { Inputs } from "./inputs";
import { Marker } from "./marker";
import { Parts } from "./parts";
import { Player } from "./player";
import { type Framing, Surveyor } from "./surveyor";
import { Timeline } from "./timeline";
import { bindTransport, showOutgrown, showPaused } from "./transport";

// These are in milliseconds.
/** This is how long the stage stays empty before a finished effect plays again. */
const restBetween = 400;
/** Edits must pause for this long before the effect is framed and plotted again. */
const surveyDelay = 350;
/** An effect waits this long to be framed. After that it is shown through a camera that may not suit it. */
const framingWait = 2500;
/** A seek that takes longer than this says so. */
const slowSeek = 400;

const thumbnailSide = 198;

/** A change to one of these changes how the effect runs. The rest of a setup only chooses what is seen, and how. */
const tunings: (keyof Setup)[] = ["seed", "params", "target", "wind"];

/** The stage is the picture and all that controls it. */
export class Stage {
  measurement: Measurement | undefined;
  /** The script has errors, or is empty. */
  broken = false;
  readonly player: Player;
  /** Resolves once the stage has first had something to show or to say. */
  readonly started: Promise<void>;
  private start = () => {};
  private readonly surveyor = new Surveyor({
    framed: (subject, suits, held) => this.framed(subject, suits, held),
    measured: (measurement) => this.plot(measurement),
    failed: (error) => this.unsurveyed(error),
    idle: () => this.showBusy(),
  });
  private readonly timeline = new Timeline((tick) => this.step(tick - this.player.tick));
  private readonly controls = new Controls((change) => this.set(change));
  private readonly inputs = new Inputs(
    (change) => this.set(change),
    (name) => this.signal(name),
  );
  private readonly parts = new Parts((name) => this.solo(name));
  private readonly marker: Marker;
  private program: Program | undefined;
  private status: Status | undefined;
  private surveyed: Project | undefined;
  /** This is set when another script or animation has taken the place of the one that the camera was fitted to. */
  private replaced = false;
  private fault = "";
  private endedAt = 0;
  private behindSince = 0;
  private unveiling = 0;

  /** onScene is told whether the user has tuned the effect's run, as opposed to looking at it in another way. */
  constructor(
    engine: Engine,
    private readonly onScene: (scene: Scene, tuned: boolean) => void,
  ) {
    this.player = new Player(engine, box("view"), {
      loaded: (program, empty) => this.loaded(program, empty),
      drawn: (status, dragged) => this.drawn(status, dragged),
      halted: (cause) => this.halted(cause),
      busyChanged: () => this.showBusy(),
    });
    this.started = new Promise((resolve) => {
      this.start = resolve;
    });
    this.marker = new Marker(box("view"), this.player);
    steerCamera(box("view"), this.player, () => !!this.status?.flat);
    bindTransport({
      play: () => this.pause(!this.player.paused),
      back: () => this.step(-1),
      forward: () => this.step(1),
      rewind: () => this.player.rerun(0),
      fit: () => this.fit(),
    });
    button("retry").onclick = () => {
      this.player.engine.cancel();
      this.player.replay();
    };
  }

  open(project: Project, { setup, subject }: Scene) {
    this.clear();
    this.replaced = false;
    this.showSetup(setup);
    this.say("", "loading");
    this.veil(!subject);
    if (!subject) this.surveyor.engine.start();
    this.player.open(project, { setup, subject });
    this.pause(false);
  }

  /** Plays a new version of the project. The camera holds still, unless most of the script was replaced at once. */
  edit(project: Project, replaced: boolean) {
    // The effect has ended, so it restarts. Otherwise the edit would show nothing.
    if (this.endedAt && !this.player.paused) this.player.tick = 0;
    this.replaced ||= replaced;
    this.player.edit(project);
    this.showBusy();
  }

  pause(paused: boolean) {
    this.player.paused = paused;
    showPaused(paused);
    this.player.redraw();
    this.showBusy();
  }

  /** Resolves once the scene's subject is that of the latest edit, or after a wait if the effect is too heavy for that. */
  async framingDone() {
    const pending = () => this.player.outdated || this.player.good !== this.surveyed || this.surveyor.framing;
    for (const deadline = Date.now() + 4 * framingWait; pending() && Date.now() < deadline; ) await new Promise(requestAnimationFrame);
  }

  /** Returns a small square picture of the stage as a data URL, if it shows anything. */
  thumbnail() {
    if (box("stage").dataset.state !== "showing") return undefined;
    const [canvas, small] = [part("canvas", HTMLCanvasElement), el("canvas", { width: thumbnailSide, height: thumbnailSide })];
    const side = Math.min(canvas.width, canvas.height);
    const [left, top] = [(canvas.width - side) / 2, (canvas.height - side) / 2];
    small.getContext("2d")?.drawImage(canvas, left, top, side, side, 0, 0, thumbnailSide, thumbnailSide);
    return small.toDataURL("image/jpeg", 0.8);
  }

  /** Takes away all that was shown of the last effect. */
  private clear() {
    this.surveyor.cancel();
    Object.assign(this, { surveyed: undefined, fault: "", endedAt: 0, behindSince: 0 });
    this.showProgram(undefined);
    this.plot(undefined);
    this.timeline.show(0, 0);
    this.marker.show(null);
    showOutgrown(false);
  }

  private step(ticks: number) {
    this.player.seek(Math.max(this.player.tick + ticks, 0));
    this.pause(true);
  }

  private signal(name: string) {
    this.player.signal(name);
    this.endedAt = 0;
  }

  private solo(name: string) {
    this.player.solo = name === this.player.solo ? "" : name;
    this.player.replay();
  }

  private fit() {
    this.player.camera = null;
    this.player.redraw();
    this.survey("anew", 0);
  }

  private set(change: Partial<Setup>) {
    const { player } = this;
    const tuned = tunings.some((key) => key in change) && !("effect" in change);
    player.scene = { ...player.scene, setup: { ...player.scene.setup, ...change } };
    this.showSetup(player.scene.setup);
    this.onScene(player.scene, tuned);
    if ("effect" in change) {
      Object.assign(player, { tick: 0, camera: null, solo: "" });
      this.veil(true);
      this.pause(false);
    }
    if ("effect" in change || "seed" in change) player.replay();
    else player.redraw();
    if ("effect" in change || "flat" in change) this.survey("anew", 0);
    else if (tuned) this.survey("none", surveyDelay);
  }

  private survey(framing: Framing | "anew", delay: number) {
    const { good, scene } = this.player;
    if (framing === "anew" || (good !== this.surveyed && !scene.subject)) {
      if (good) this.surveyor.ask(good, { ...scene, subject: "" }, "if needed", delay);
    } else if (good) this.surveyor.ask(good, scene, good === this.surveyed ? framing : this.replaced ? "if needed" : "hold", delay);
    this.surveyed = good;
    // While the new script has errors, the one that plays is still the old one.
    this.replaced &&= this.broken || this.player.outdated;
    this.showBusy();
  }

  private showSetup(setup: Setup) {
    this.controls.showSetup(setup);
    this.controls.showFlat(setup, !!this.status?.flat);
    this.inputs.showSetup(setup);
  }

  private showProgram(program: Program | undefined) {
    this.program = program;
    if (!program?.parts.includes(this.player.solo)) this.player.solo = "";
    this.controls.showProgram(program);
    this.parts.list(program?.parts ?? [], this.player.solo);
    this.timeline.showBounds(program);
    this.inputs.showProgram(program);
  }

  private loaded(program: Program | null, empty: boolean) {
    const played = this.program?.effect ?? "";
    this.broken = !program;
    this.replaced ||= !!program && program.effect !== played && program.names.includes(played);
    if (program) this.showProgram(program);
    if (empty) {
      this.clear();
      this.say("There is no animation to play yet. The editor shows how to begin one.", "empty");
    } else if (!this.player.good) this.say("Nothing plays until the script has no errors.", "empty");
    else if (!this.player.scene.subject && this.player.good !== this.surveyed) this.survey("anew", 0);
    this.showBusy();
  }

  private framed(subject: string, suits: boolean, held: boolean) {
    const { player } = this;
    const changed = subject !== player.scene.subject;
    this.fault = "";
    if (this.unveiling && !player.paused) player.tick = 0;
    if (changed && !held && player.camera) player.camera = { ...player.camera, zoom: 1, offset: [0, 0, 0] };
    if (changed || this.unveiling) player.replay();
    player.scene = { ...player.scene, subject };
    if (changed) this.onScene(player.scene, false);
    showOutgrown(!suits);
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
    this.status = status;
    this.controls.showFlat(player.scene.setup, status.flat);
    if (dragged && status.target) this.set({ target: status.target.place });
    this.behindSince = status.behind ? this.behindSince || performance.now() : 0;
    if (status.behind) {
      if (performance.now() - this.behindSince > slowSeek) this.say(`Running to tick ${player.tick}: now at ${status.tick}…`);
      return;
    }
    if (status.lost)
      return this.halted("The browser has taken away the graphics context. The picture returns when it does, and your work is safe.");
    const lastGood = this.broken ? "The script has errors, so its last good version is playing." : "";
    const alone = player.solo && `Only ${player.solo} is shown.`;
    this.say(lastGood || status.warning || this.fault || alone, player.held ? "loading" : "showing");
    this.timeline.show(player.tick, status.live);
    this.parts.count(status.parts ?? []);
    this.marker.show(status.target);
    // The survey starts only after the first picture, which it would delay on a machine with few cores.
    if (player.good !== this.surveyed) this.survey("hold", surveyDelay);

    this.endedAt = status.over ? this.endedAt || performance.now() : 0;
    if (player.paused) return;
    if (status.over && performance.now() - this.endedAt > restBetween) player.rerun(0);
    else if (!status.over && measurement?.loop && player.tick >= measurement.length) this.loop(measurement);
  }

  /** Takes an endless effect back to the start of its steady state. One that hears signals plays on, since it would forget them. */
  private loop({ loop }: Measurement) {
    if (!this.program?.signals.length) this.player.rerun(loop);
  }

  private halted(cause: string) {
    this.say(cause, "halted");
    // The plot needs no picture.
    if (this.player.good !== this.surveyed) this.survey("hold", surveyDelay);
  }

  private say(text: string, state?: "loading" | "showing" | "empty" | "halted") {
    setText(box("notice-text"), text);
    box("notice").hidden = !text;
    if (state !== "loading") this.start();
    if (state && box("stage").dataset.state !== state) box("stage").dataset.state = state;
  }

  private showBusy() {
    const { player, surveyor } = this;
    box("stage").ariaBusy = `${surveyor.busy || (player.busy && player.paused)}`;
    this.timeline.showOutdated(player.outdated, player.outdated || surveyor.busy || player.good !== this.surveyed);
  }
}
