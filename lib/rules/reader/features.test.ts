import { describe, expect, it } from "vitest";
import { forEachFeature } from "./features";

function featuresOf(text: string, start = 0, end = text.length): number[] {
  const features: number[] = [];
  forEachFeature(text, start, end, (feature) => features.push(feature));
  return features;
}

describe("forEachFeature", () => {
  it.each([
    ["I can't find it", "i CAN’T  find\nit"],
    ["Summary unavailable", "**Summary** _unavailable_"],
    ["Tried 3 times at https://a.example/x", "Tried 250 times at http://b.example"],
  ])("reads %j as %j", (one, other) => expect(featuresOf(other)).toEqual(featuresOf(one)));

  it("tells zero and an HTTP failure from other numbers", () => {
    expect(featuresOf("It gave 403")).toEqual(featuresOf("It gave 529"));
    expect(featuresOf("It gave 403")).not.toEqual(featuresOf("It gave 4030"));
    expect(featuresOf("0 failed")).not.toEqual(featuresOf("4 failed"));
  });

  it("reads only its range", () => {
    expect(featuresOf("Before. It failed’s after", 8, 17)).toEqual(featuresOf("It failed"));
  });

  it("does not take quoted words for the writer's own", () => {
    const [failed] = featuresOf("failed");
    expect(featuresOf("It said failed")).toContain(failed);
    expect(featuresOf("It said “failed”")).not.toContain(failed);
  });
});
