// Serves the built site from a path of a plain file server, and opens it in Chromium.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

// The media type of wasm is left out, as it is on many servers.
const types: Partial<Record<string, string>> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export async function serve(folder: string, { gzip = false } = {}) {
  const prefix = "/some/deep path/";
  const bodies = new Map<string, Promise<Buffer>>();
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url ?? "", "http://localhost").pathname);
    const name = path.startsWith(prefix) ? path.slice(prefix.length) || "index.html" : "outside the site";
    const body = bodies.get(name) ?? readFile(join(folder, name)).then((data) => (gzip ? gzipSync(data) : data));
    bodies.set(name, body);
    const headers = { "content-type": types[extname(name)] ?? "application/octet-stream", "cache-control": "max-age=600" };
    await body.then(
      (data) => response.writeHead(200, gzip ? { ...headers, "content-encoding": "gzip" } : headers).end(data),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return encodeURI(`http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}`);
}

export const pack = (text: string) => `#link=${gzipSync(text).toString("base64url")}`;

export function launch(...args: string[]) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  // Software rendering on a loaded machine may take its time.
  return chromium.launch({ executablePath, args: ["--disable-quic", "--disable-gpu-watchdog", ...args] });
}
