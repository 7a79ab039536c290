/** Fetches one of the files that site/ writes. */
export async function fetchJSON<T>(name: string) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return (await response.json()) as T;
}
