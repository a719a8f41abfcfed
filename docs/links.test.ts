import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "@/lib/config/package-root";
import { pageAt, pages } from "./testing/pages";

const links = pages.flatMap(({ path, links }) =>
  links
    .filter((link) => !URL.canParse(link))
    .map((link) => {
      const [file, anchor] = link.split("#");
      return { from: path, to: file ? posix.join(posix.dirname(path), file) : path, anchor };
    }),
);

test("every relative link leads to a file", () => {
  expect(links.filter(({ to }) => !existsSync(join(packageRoot, to)))).toEqual([]);
});

test("every anchor is a heading of its page", () => {
  expect(links.filter(({ to, anchor }) => anchor && !pageAt(to)?.anchors.includes(anchor))).toEqual([]);
});

test("every page is linked from another", () => {
  const unlinked = pages.filter(({ path }) => !links.some(({ from, to }) => to === path && from !== path));
  expect(unlinked.map(({ path }) => path)).toEqual(["README.md"]);
});
