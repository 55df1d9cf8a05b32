// Calls to the server. A refusal becomes an ApiError, with its code and the field at fault.

import { readAddress } from "./address.js";
import { FIELDS, LANGUAGE, tr } from "./language.js";

/** A field's label; or its name, where the only place for it is the address. */
function titleOf(field) {
  const label = Object.values(FIELDS).find((fields) => Object.hasOwn(fields, field))?.[field].label;
  return label ?? (Object.hasOwn(readAddress(), field) && field);
}

export class ApiError extends Error {
  /** `reason` is the message without its field's name, and `facts` are its data, such as a `line`. */
  constructor({ error, code = null, field = null, reason = error, facts = {}, status = 400 }) {
    super(error !== reason && titleOf(field) ? `${titleOf(field)}: ${reason}` : reason);
    Object.assign(this, { code, field, reason, facts, status });
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return this.status === 429 || this.status >= 500;
  }
}

const UNREACHABLE = {
  error: tr("The server does not answer. Is kiebitz serve still running?"),
  code: "unreachable",
  status: 503,
};

/** GET without a body; POST with a file, or with fields as JSON. The answer is an object, or a file. */
export async function call(path, body, { signal, method = body ? "POST" : "GET" } = {}) {
  const headers = { "Kiebitz-Errors": "200", "Kiebitz-Names": "labels", "Kiebitz-Language": LANGUAGE };
  const sent = body && (body instanceof Blob ? body : JSON.stringify(body));
  let answer;
  try {
    const response = await fetch(`/api/${path}`, { method, headers, signal, body: sent });
    answer = await (response.headers.has("Content-Disposition") ? response.blob() : response.json());
  } catch {
    signal?.throwIfAborted();
    throw new ApiError(UNREACHABLE);
  }
  signal?.throwIfAborted();
  if (answer.error) throw new ApiError(answer);
  return answer;
}

/** One job at a time: a new one abandons the last, and the server then stops working on that. */
export class Latest {
  #controller;

  /** `onError` gets the error, and a function that runs the job again. */
  constructor(onError) {
    this.onError = onError;
  }

  cancel() {
    this.#controller?.abort();
  }

  /** `job` gets a function like `call`. */
  async run(job) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    try {
      await job((path, body, options) => call(path, body, { ...options, signal }));
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      this.onError(error, () => this.run(job));
    }
  }
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
