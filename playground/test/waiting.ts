import assert from "node:assert/strict";

/** Tests wait for what they expect, and never for a fixed time. This limit only ends a test that has already failed. */
export const patience = Number(process.env.PATIENCE ?? 120_000);

export async function until<T>(read: () => Promise<T>, expected: T | RegExp) {
  const deadline = Date.now() + patience;
  for (;;) {
    const value = await read();
    try {
      return expected instanceof RegExp ? assert.match(`${value}`, expected) : assert.deepEqual(value, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, 40));
  }
}
