import { defineConfig } from "@playwright/test";
import site from "../../playwright.config.js";
import { DOMAIN, HOST } from "./network.js";

const { projects, ...common } = site;
const { launchOptions } = site.use;

export default defineConfig(common, {
  testDir: ".",
  // There is one network, with the addresses and ports of the manual.
  workers: 1,
  use: {
    ignoreHTTPSErrors: true,
    launchOptions: {
      ...launchOptions,
      args: [...launchOptions.args, "--no-proxy-server", `--host-resolver-rules=MAP ${DOMAIN} ${HOST}`],
    },
  },
});
