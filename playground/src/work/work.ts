import type { Project, Scene } from "../engine/protocol";
import { defaultSetup } from "./setup";

/** This is the most characters that a script may have. */
export const maxSource = 256 * 1024;
/** This is the most bytes that a work's images and meshes may have together, and so also the limit for one dropped file. */
export const maxAssets = 64 * 1024 * 1024;
export const maxName = 80;

/** A work is a script with its files and its stage. An example or a link is a draft until it is changed. */
export interface Work extends Project, Scene {
  /** The id is empty for a draft. */
  id: string;
  name: string;
  /** This is the tutorial's step that the work began as, counted from 1, or 0 if it began otherwise. */
  lesson: number;
  /** This is a small picture of the effect, as a data URL. */
  picture: string;
  changed: number;
  /** Counts the saves of its text and files, to notice another tab's. */
  revision: number;
}

export function draft(fields: Pick<Work, "name" | "source"> & Partial<Work>): Work {
  return { id: "", assets: [], setup: defaultSetup, subject: "", lesson: 0, picture: "", changed: 0, revision: 0, ...fields };
}

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Returns a name that suits any file system. */
export const plainName = (work: Work) => work.name.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-").replace(/^-|-$/g, "") || "effect";
export const fileName = (work: Work, extension: string) => `${plainName(work)}.${extension}`;
