/** The token moves from the address to this tab's storage, so that it is not left on show. */
function takeToken(): string {
  const given = new URLSearchParams(location.search).get("token");
  if (given) {
    sessionStorage.setItem("token", given);
    history.replaceState(null, "", location.pathname);
  }
  return sessionStorage.getItem("token") ?? "";
}

const token = takeToken();

/** An answer other than success. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export interface Options {
  method?: string;
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export async function request(path: string, { method, body, headers, signal }: Options = {}): Promise<Response> {
  const response = await fetch(`/api/${path}`, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: { Authorization: `Bearer ${token}`, ...headers },
    body: body === undefined ? undefined : JSON.stringify(body),
    signal,
  });
  if (!response.ok) {
    const said = (await response.json().catch(() => null)) as { error?: unknown } | null;
    throw new Refusal(
      typeof said?.error === "string" ? said.error : `the answer was ${response.status} ${response.statusText}`,
      response.status,
    );
  }
  return response;
}

export async function ask<T>(path: string, body?: unknown): Promise<T> {
  return (await (await request(path, { body })).json()) as T;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
