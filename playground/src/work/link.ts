// A link's fragment is gzipped JSON in base64url. A fragment never reaches a server, and gzip has a checksum.

import { grouped } from "../ui/dom";
import { checkedScene, type Untrusted } from "./setup";
import { draft, maxName, maxSource, type Work } from "./work";

const maxLink = 64 * 1024;
/** JSON takes up to six bytes for a character. */
const maxUnpacked = 8 * maxSource;

/** The subject goes too, because the walls and the target's path are part of it. */
export async function encodeLink({ name, source, setup, subject }: Work) {
  const json = new Blob([JSON.stringify({ name, source, setup, subject })]);
  const packed = new Uint8Array(await new Response(json.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer());
  const text = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  if (text.length > maxLink) {
    throw new Error(`This script is too long for a link, which holds ${grouped(maxLink)} characters. Export it as a file instead.`);
  }
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

class TooLarge extends Error {
  override message = "This link is too large to open.";
}

export async function decodeLink(text: string): Promise<Work> {
  try {
    if (text.length > maxLink) throw new TooLarge();
    const { name, source, ...scene } = JSON.parse(await unpack(text)) as Untrusted<Work>;
    if (typeof source !== "string") throw new TypeError("no source");
    if (source.length > maxSource) throw new TooLarge();
    return draft({ name: (typeof name === "string" && name.slice(0, maxName)) || "shared", source, ...checkedScene(scene) });
  } catch (error) {
    throw error instanceof TooLarge ? error : new Error("This link is damaged or cut short. Ask for the whole of it again.");
  }
}

function unpack(text: string) {
  // Mail wraps a long link, and one that ends a sentence is often copied with its punctuation.
  const [digits = ""] = text.replace(/%(0A|0D|20)/gi, "").split(/[^\w-]/, 1);
  const base64 = digits.replaceAll("-", "+").replaceAll("_", "/");
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      size += chunk.length;
      if (size > maxUnpacked) throw new TooLarge();
      out.enqueue(chunk);
    },
  });
  const packed = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit)).text().catch((error) => {
    throw size > maxUnpacked ? new TooLarge() : error;
  });
}
