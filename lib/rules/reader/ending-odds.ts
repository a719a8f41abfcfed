import LEARNED from "@/weights/endings.json" with { type: "json" };
import { endingFeatures } from "./ending-features";
import { oddsOf, type FirstStage } from "./first-stage";

const MODEL: FirstStage = { ...LEARNED, weights: new Int8Array(Buffer.from(LEARNED.weights, "base64")) };

/** The log odds, by its last words alone, that a text with no full stop breaks off and does not simply end. */
export const endingOdds = (text: string): number => oddsOf(MODEL, (visit) => endingFeatures(text).forEach(visit));
