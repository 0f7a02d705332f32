// What lets a test that was written for a server run on the static site.

/** A document of the site's origin that runs nothing. */
export const BLANK = {
  name: "blank.html",
  html: '<!DOCTYPE html><html data-root="./"><link rel="icon" href="data:,"><title>Blank</title>',
};
/** The API's paths that the workers know by another name. */
const JOBS = { "/games": "/table/open", "/games/*/hint": "/table/hint" };
/** The job that each of the counts in a server's `/healthz` stands for. */
const COUNTED = { searches: "/analysis", design_tests: "/balance" };

let taps = 0;

/** Has the methods of `Server`, for one browser context. */
export class StaticSite {
  unreachable = "Part of the site cannot be fetched: check the connection, and reload the page.";
  #context;
  #files;
  #referee;
  #clerk;

  constructor(context, files, referee) {
    this.url = files.url;
    this.#context = context;
    this.#files = files;
    this.#referee = referee;
  }

  start = () => this.#files.start();
  kill = () => this.#files.kill();

  /** Where the folder has what a server has at `path`. Any other address is left as it is. */
  link(path) {
    const isServers = path.startsWith("/") && !path.startsWith(`${this.#files.subPath}/`);
    return isServers ? new URL(this.url).origin + this.href(path) : path;
  }

  href(path) {
    const inFolder = path.startsWith("/assets/")
      ? path.replace("/assets", `$&/${this.#files.version}`)
      : path.replace(/^\/game\/(\w+)(#seat=.*)?/, "/game?id=$1").replace(/^\/\w+/, "$&/");
    return this.#files.subPath + inFolder;
  }

  /** Games are reached through another tab. The rules are asked of the native program, which the pages must match. */
  async api(path, body) {
    if (!path.startsWith("/games")) return this.#referee.api(path, body);
    this.#clerk ??= this.#hireClerk();
    return (await this.#clerk).evaluate(
      async ({ module, path, body }) => (await import(module)).request(path, { body }),
      { module: this.link("/assets/js/api.js"), path, body: body ?? undefined },
    );
  }

  async #hireClerk() {
    const tab = await this.#context.newPage();
    await tab.goto(`${this.url}/${BLANK.name}`);
    return tab;
  }

  /** Stands between a page and its workers. The handler gets as much of Playwright's `Route` as makes sense there. */
  async route(page, path, handler, { times = Number.POSITIVE_INFINITY } = {}) {
    const tap = { name: `tap${++taps}`, path: JOBS[path] ?? path };
    let left = times;
    await page.exposeFunction(tap.name, (body) => {
      if (left-- <= 0) return { body };
      return new Promise((decide) =>
        handler({
          request: () => ({ postDataJSON: () => JSON.parse(body) }),
          abort: () => decide({ isLost: true }),
          continue: ({ postData } = {}) => decide({ body: postData ? JSON.stringify(postData) : body }),
          fulfill: ({ status = 200, json, body = JSON.stringify(json) }) =>
            decide(status === 200 ? { answer: body } : { refusal: json }),
        }),
      );
    });
    await page.addInitScript(tapWorkers, tap);
    await page.evaluate(tapWorkers, tap);
  }

  /** Counts the workers that were given such a job and have not been ended. */
  async counter(page, name) {
    await page.addInitScript((path) => {
      const { postMessage, terminate } = Worker.prototype;
      window.working = new Set();
      Object.assign(Worker.prototype, {
        postMessage(job, ports) {
          if (job.path === path) working.add(this);
          postMessage.call(this, job, ports);
        },
        terminate() {
          working.delete(this);
          terminate.call(this);
        },
      });
    }, COUNTED[name]);
    return () => page.evaluate(() => working.size);
  }
}

/** Runs in the page, and speaks for a worker as `js/workers/worker.js` does. */
function tapWorkers({ name, path }) {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = async function (job, [port]) {
    const { body, isLost, answer, refusal } = job.path === path ? await window[name](job.body) : job;
    if (isLost) return this.dispatchEvent(new Event("error"));
    if (body) return postMessage.call(this, { ...job, body }, [port]);
    port.postMessage(refusal ? { refusal } : { part: new TextEncoder().encode(answer) });
    port.postMessage({ done: true });
  };
}
