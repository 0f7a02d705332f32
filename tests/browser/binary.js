import { join } from "node:path";

export const target = process.env.CARGO_TARGET_DIR ?? "target";
export const binary = process.env.HPCHESS ?? join(target, "debug", "hpchess");
