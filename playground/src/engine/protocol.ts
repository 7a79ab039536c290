// These are the requests that the web page makes of the Go program in wasm/, and its answers. The Go code in internal/ has the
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

export interface Param {
  name: string;
  value: number;
}

export const backdrops = ["dusk", "bricks", "day", "black"] as const;
export type Backdrop = (typeof backdrops)[number];

/** A setup is what the user has set on the stage. */
export interface Setup {
  /** The first animation plays if there is none of this name. */
  effect: string;
  seed: number;
  /** Those that are left out follow the script's defaults. */
  params: Param[];
  /** The target drifts until it is placed. */
  target: Vec3 | null;
  flat: boolean;
  backdrop: Backdrop;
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
}

export interface Program {
  names: string[];
  effect: string;
  /** These are the parameters that the effect reads, with their defaults. */
  params: Param[];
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
  zoom: number;
  paused: boolean;
  milliseconds: number;
  seek: number | null;
  /** This is where the target is being dragged to, from 0,0 at the picture's top left to 1,1. */
  drag: Vec2 | null;
}

export interface Status {
  tick: number;
  /** The engine has yet to reach the tick that was asked for, and has drawn nothing. */
  behind: boolean;
  over: boolean;
  live: number;
  /** This is how many milliseconds were spent on ticks, as opposed to drawing. */
  simulated: number;
  camera: Camera;
  target: { place: Vec3; point: Vec2 } | null;
  /** This says why the effect isn't shown as it was written, or is empty. */
  warning: string;
  /** The graphics context is lost. */
  lost: boolean;
}

/** A bound of -1 is no bound. */
export interface Measurement {
  minLife: number;
  maxLife: number;
  maxSprites: number;
  /** These count the live sprites after each tick from 0. They may stop short of length. */
  counts: number[];
  length: number;
  /** If the effect outlasts the timeline, playing jumps back to this tick. */
  loop: number;
}

export interface FilmRequest extends Scene {
  camera: Camera | null;
  format: "gif" | "sheet";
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

export interface Markup {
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
  /** Returns null if the project has errors. The last version that had none then goes on playing. */
  play(request: Scene & { tick: number; exact: boolean }): Program | null;
  draw(request: DrawRequest): Status;
  /** Returns the subject, which is the one given if that still suits. */
  frame(request: Scene): string;
  measure(request: Scene): Measurement;
  /** Returns the fields that play a sprite sheet. The film's file is sent along with them. */
  film(request: FilmRequest): string;
  bundle(request: null): null;
  goLines(request: Scene & { file: string }): string;
  /** Reads the file that comes with the request. The assets' contents come with the answer. */
  unpack(request: { name: string }): { source: string | null; assets: string[] };
  markup(request: null): Markup;
  diagnose(request: null): { range: Range; severity: "error" | "warning"; message: string }[] | null;
  complete(request: Position): { label: string; kind: string; detail?: string; doc?: string; filter?: string; edit: Edit }[] | null;
  hover(request: Position): Help | null;
  signature(request: Position): Help | null;
  format(request: null): Edit[] | null;
  recolor(request: { at: Position; color: Color }): Edit | null;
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

export interface Progress {
  done: number;
  total: number;
}

export interface Answer {
  json: string;
  files: Bytes[];
  picture?: ImageBitmap;
}

export type ToWorker = { module: WebAssembly.Module } | Call;
export type FromWorker = Answer | Progress | { refusal: string } | { crash: string };
