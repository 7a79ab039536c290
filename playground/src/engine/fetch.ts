/** Fetches one of the site's own files. */
export async function fetchFile(name: string) {
  // WebKit uses what index.html has preloaded only for a request of this form, and would otherwise fetch the file twice.
  const response = await fetch(name, { mode: "no-cors", credentials: "include" });
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return response;
}

export const fetchJSON = async <T>(name: string) => (await (await fetchFile(name)).json()) as T;
