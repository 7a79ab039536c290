/** The reference lists the language's words and its built-in textures. site/ writes it. */
export interface Reference {
  topics: { title: string; entries: { usage: string; meaning: string }[] }[];
  textures: Builtin[];
}

export interface Builtin {
  name: string;
  columns: number;
  rows: number;
  frames: number;
}

export async function loadReference() {
  const response = await fetch("reference.json");
  if (!response.ok) throw new Error(`reference.json: ${response.status} ${response.statusText}`);
  return (await response.json()) as Reference;
}
