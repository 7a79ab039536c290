// These are the requests that the web page makes of the Go programs in wasm/, and their answers. The Go code in internal/ has the
// same types.

export type Bytes = Uint8Array<ArrayBuffer>;
export type Vec2 = [number, number];
export type Vec3 = [number, number, number];

export interface Asset {
  name: string;
  data: Bytes;
}

/** A project is the script and the files that every request is about. Neither is ever changed in place. */
export interface Project {
  source: string;
  assets: readonly Asset[];
}

/** A parameter's value is one number, a vector's three, or a colour's four, in which 128 means 1.0. */
export interface Param {
  name: string;
  value: number[];
}

export const backdrops = ["dusk", "bricks", "day", "black"] as const;
export type Backdrop = (typeof backdrops)[number];

/** A setup is what the user has set on the stage. */
export interface Setup {
  /** If there is no animation of this name, the first that no other starts plays. */
  effect: string;
  seed: number;
  /** Those that are left out follow the script's defaults. */
  params: Param[];
  /** The target drifts until it is placed. */
  target: Vec3 | null;
  /** This is in units a second. The stage's own breeze blows until it is set. */
  wind: Vec3 | null;
  /** These choose the 2D or the 3D stage. With neither, an effect that keeps to one plane has the 2D one. */
  flat: boolean;
  deep: boolean;
  backdrop: Backdrop;
  /** These two are from 0 to 1. */
  sun: number;
  fog: number;
}

/** A scene is a setup and its subject: the space that the camera and the room are fitted to. Only the engine reads the subject. */
export interface Scene {
  setup: Setup;
  subject: string;
}

export interface Camera {
  yaw: number;
  pitch: number;
  zoom: number;
  offset: Vec3;
}

export interface Declaration {
  name: string;
  default: number[];
  min: number;
  max: number;
}

/** A bound of -1 is no bound. */
export interface Program {
  names: string[];
  effect: string;
  /** These are the parameters and the signals that the effect reads. */
  params: Declaration[];
  signals: string[];
  /** This is the stage's own wind, if the effect drifts with the wind. */
  breeze: Vec3 | null;
  /** These name the effect's animation and those of its descendants. */
  parts: string[];
  /** This is about how far the effect spreads, in its own units. */
  reach: number;
  minLife: number;
  maxLife: number;
  maxSprites: number;
}

export interface DrawRequest {
  setup: Setup;
  width: number;
  height: number;
  /** This is from 0 to 1. It scales the picture's sides, and the amount of overdraw that is allowed. */
  quality: number;
  /** Null puts the camera at its resting angle and zoom. */
  camera: Camera | null;
  orbit: Vec2;
  /** This is in shares of the picture's sides. */
  pan: Vec2;
  zoom: number;
  paused: boolean;
  milliseconds: number;
  seek: number | null;
  /** This forgets what the user did during play, so that the seek plays with the present setup from the start. */
  afresh: boolean;
  signals: string[];
  /** This is where the target is being dragged to, from 0,0 at the picture's top left to 1,1. */
  drag: Vec2 | null;
}

export interface Status {
  tick: number;
  /** The engine has yet to reach the tick that was asked for, and has drawn nothing. */
  behind: boolean;
  over: boolean;
  live: number;
  /** These count the live sprites of each of the program's parts. */
  parts: number[] | null;
  flat: boolean;
  /** This is how many milliseconds were spent on ticks, as opposed to drawing. */
  simulated: number;
  camera: Camera;
  /** The point of a target that isn't visible is on the edge that lies toward it. */
  target: { place: Vec3; point: Vec2; visible: boolean } | null;
  /** This says why the effect isn't shown as it was written, or is empty. */
  warning: string;
  /** The graphics context is lost. */
  lost: boolean;
}

export interface Measurement {
  /** These count the live sprites after each tick from 0. They may stop short of length. */
  counts: number[];
  length: number;
  /** If the effect outlasts the timeline, playing jumps back to this tick. */
  loop: number;
  /** The effect was still alive after the last tick that was counted. */
  outlasts: boolean;
}

export interface FilmRequest extends Scene {
  camera: Camera | null;
  transparent: boolean;
  side: number;
  from: number;
  ticks: number;
  every: number;
}

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Edit {
  range: Range;
  text: string;
}

export interface Color {
  red: number;
  green: number;
  blue: number;
  alpha: number;
}

export interface NumberLimits {
  min: number;
  max: number;
  step: number;
  decimals: number;
}

/** A curve's range is from its opening brace to its closing one. A gradient's keys have colours, and a curve's have values. */
export interface Curve {
  name: string;
  gradient: boolean;
  span: "" | "smooth" | "steps";
  range: Range;
  keys: { range: Range; time: number; value: number; color: Color }[] | null;
}

export interface Markup {
  curves: Curve[] | null;
  /** These are the strings of the tex fields, with their quotes. */
  textures: Range[] | null;
  tokens: { range: Range; kind: string; declares?: boolean }[] | null;
  colors: { range: Range; color: Color }[] | null;
  numbers: (NumberLimits & { range: Range })[] | null;
}

export interface Help {
  range: Range;
  code: string;
  lines: string[] | null;
}

export interface Methods {
  /** The program is null if the script has errors or is empty. The last version that had neither fault then goes on playing. */
  play(request: Scene & { tick: number; exact: boolean; solo: string }): { program: Program | null; empty: boolean };
  draw(request: DrawRequest): Status;
  /** Returns the subject given if that still suits. With hold, it does so even if the effect has outgrown it. */
  frame(request: Scene & { hold: boolean }): { subject: string; suits: boolean };
  measure(request: Scene): Measurement;
  /** Returns how many pictures the film has, unless the effect ends first. */
  startFilm(request: FilmRequest): number;
  /** Returns whether the film is over. If a picture was reached, its pixels come with the answer. */
  nextPicture(request: null): boolean;
  bundle(request: null): null;
  goLines(request: Scene & { file: string }): string;
  /** Reads the file that comes with the request. The assets' contents come with the answer, followed by any source's. */
  unpack(request: { name: string }): { hasSource: boolean; assets: string[] };
  markup(request: null): Markup;
  diagnose(request: null): { range: Range; severity: "error" | "warning"; message: string }[] | null;
  complete(request: Position): { label: string; kind: string; detail?: string; doc?: string; edit: Edit }[] | null;
  hover(request: Position): Help | null;
  signature(request: Position): Help | null;
  format(request: null): Edit[] | null;
  recolor(request: { at: Position; color: Color }): Edit | null;

  // These are the methods of wasm/tools.
  addPicture(request: { side: number }): number;
  /** Returns the fields that play a sprite sheet. The film's file is sent along with them. */
  encodeFilm(request: { format: "gif" | "sheet"; milliseconds: number }): string;
  /** Converts the file that comes with the request, and finds its images among the assets. Those that it uses come with the answer. */
  importEffect(request: { name: string; dropped: string[] }): { source: string; assets: string[]; warnings: string[] | null };
}

export type Method = keyof Methods;
export type Request<M extends Method> = Parameters<Methods[M]>[0];
export type Result<M extends Method> = ReturnType<Methods[M]>;

export interface Call {
  method: Method;
  json: string;
  file: Bytes | undefined;
  /** Each of these is sent only when it has changed. */
  source: string | undefined;
  assets: readonly Asset[] | undefined;
}

export interface Answer {
  json: string;
  files: Bytes[];
}

export type ToWorker = { module: WebAssembly.Module } | { canvas: OffscreenCanvas } | Call;
export type Reply = Answer | { alive: true } | { refusal: string } | { crash: string };
