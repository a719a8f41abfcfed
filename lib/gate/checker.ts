import { version } from "@/package.json";

/** Recorded with each verdict, since another release may judge the same facts differently. */
export const CHECKER = `ninelink@${version}`;
