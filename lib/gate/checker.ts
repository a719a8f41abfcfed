import { VERSION } from "@/lib/base/version";

/** Recorded with each verdict, since another release may judge the same facts differently. */
export const CHECKER = `ninelink@${VERSION}`;
