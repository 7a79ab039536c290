import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Asset } from "../engine/protocol";
import type { Work } from "./work";

export type Summary = Omit<Work, "assets">;

interface Schema extends DBSchema {
  works: { key: string; value: Summary };
  // Assets are stored apart from the text, so that a keystroke doesn't write the images again, and the text is saved even if
  // they don't fit.
  assets: { key: string; value: readonly Asset[] };
}

export type Database = IDBPDatabase<Schema>;

const open = async () =>
  openDB<Schema>("anime-playground", 1, {
    upgrade(database) {
      database.createObjectStore("works", { keyPath: "id" });
      database.createObjectStore("assets");
    },
  });

/** Runs a job on a connection of its own. The browser may close a connection at any time, so none is kept. */
export async function withDatabase<T>(job: (database: Database) => Promise<T>) {
  const database = await open();
  try {
    return await job(database);
  } finally {
    database.close();
  }
}
