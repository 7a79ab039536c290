import { Engine, noProject } from "../engine/engine";
import type { FilmRequest, Project } from "../engine/protocol";
import { tickRate } from "../stage/timeline";

/** A film crew draws pictures in one engine and encodes them in another. Both are its own, so that cancelling ends a film at once. */
export class FilmCrew {
  private readonly camera = new Engine("engine", () => document.createElement("canvas"));
  private readonly encoder = new Engine("tools");

  /** Returns the film's file, and for a sheet the fields that play it. */
  async shoot(project: Project, request: FilmRequest, format: "gif" | "sheet", onProgress: (done: number, total: number) => void) {
    try {
      const total = await this.camera.ask(project, "startFilm", request);
      for (let done = 0, over = false; !over; ) {
        onProgress(done, total);
        const { result, files } = await this.camera.call(project, "nextPicture", null);
        if (files[0]) done = (await this.encoder.call(noProject, "addPicture", { side: request.side }, files[0])).result;
        over = result;
      }
      onProgress(total, total);
      const { result, files } = await this.encoder.call(noProject, "encodeFilm", {
        format,
        milliseconds: (1000 * request.every) / tickRate,
      });
      return { file: files[0], fields: result };
    } finally {
      this.cancel();
    }
  }

  cancel() {
    this.camera.cancel();
    this.encoder.cancel();
  }
}
