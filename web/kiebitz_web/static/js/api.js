// Calls to the server. A refusal becomes an ApiError, with the field at fault where there is one.

export class ApiError extends Error {
  constructor(message, field = null) {
    super(message);
    this.field = field;
  }
}

/** GET without a body; POST with a file, or with fields as JSON. The answer is an object, or a file. */
export async function call(path, body, signal) {
  const headers = { "Kiebitz-Errors": "200" };
  const post = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  let answer;
  try {
    const response = await fetch(`/api/${path}`, { headers, signal, ...post });
    answer = await (response.headers.has("Content-Disposition") ? response.blob() : response.json());
  } catch {
    signal?.throwIfAborted();
    throw new ApiError("The server does not answer. Is kiebitz serve still running?");
  }
  signal?.throwIfAborted();
  if (answer.error) throw new ApiError(answer.error, answer.field);
  return answer;
}

/** One job at a time: a new one abandons the last, and the server then stops working on that. */
export class Latest {
  #controller;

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
      await job((path, body) => call(path, body, signal));
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      this.onError(error);
    }
  }
}
